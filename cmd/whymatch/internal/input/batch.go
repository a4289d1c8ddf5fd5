package input

import (
	"slices"
	"strings"

	"whymatch/engine/report"
	"whymatch/engine/sorting"
)

// Batches cuts the requests between documents. Each batch has the whole policy and cluster texts, and there is at least one.
// The cuts go by lines, so an input with placeholders for its secrets is cut at the same places.
func (in Input) Batches() (batches []Input) {
	groups := groupsOf(in.piecesOf(report.SourceRequest))
	if len(groups) < 2 {
		return []Input{in}
	}
	shared := in.piecesWithout(report.SourceRequest)
	rest := in.Scenario.Request
	for _, pieces := range groups {
		batch := in
		batch.requestLinesAbove = pieces[0].AtLine - 1
		for i := range pieces {
			pieces[i].AtLine -= batch.requestLinesAbove
		}
		last := pieces[len(pieces)-1]
		batch.Scenario.Request, rest = cutLines(rest, last.AtLine-1+last.Lines)
		_, rest = cutLines(rest, 1) // the separator
		batch.Pieces = slices.Concat(shared, pieces)
		batches = append(batches, batch)
	}
	return batches
}

// Requests counts the documents of the request text, as far as sorting has seen them.
func (in Input) Requests() (count int) {
	for _, piece := range in.piecesOf(report.SourceRequest) {
		count += piece.Documents
	}
	return count
}

func groupsOf(pieces []sorting.Piece) (groups [][]sorting.Piece) {
	documents := 0
	for _, piece := range pieces {
		if groups == nil || documents+piece.Documents > sorting.Batch {
			groups = append(groups, nil)
			documents = 0
		}
		documents += piece.Documents
		groups[len(groups)-1] = append(groups[len(groups)-1], piece)
	}
	return groups
}

func cutLines(text string, count int) (first, rest string) {
	rest = text
	for range count {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return text[:len(text)-len(rest)], rest
}
