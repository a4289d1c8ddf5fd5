// Package input makes a scenario of files, and finds a place in it again in those files.
package input

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/cmd/whymatch/internal/files"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
)

// Input is a scenario, with the files that its lines come from.
type Input struct {
	sorting.Sorted
	// requestLinesAbove is set for a batch: the lines of the requests before it.
	requestLinesAbove int
}

// Of is a scenario that no file holds as it is, such as an embed's.
func Of(scenario report.Scenario, pieces ...sorting.Piece) Input {
	return Input{Sorted: sorting.Sorted{Scenario: scenario, Pieces: pieces, LeftOut: []string{}}}
}

// SortByKind puts each document in the text that its kind belongs in.
func SortByKind(all ...files.File) Input { return Input{Sorted: sorting.Sort(all, "")} }

// PlacedAs marks files as one text of the scenario, whose documents are not to fill another.
func PlacedAs(into report.Source, all []files.File) []files.File {
	all = slices.Clone(all)
	for i := range all {
		all[i].Into = into
		all[i].Placed = true
	}
	return all
}

// AsOneText takes a file as one text, whatever it holds.
func AsOneText(file files.File, source report.Source) Input {
	return Of(report.Scenario{}.WithText(source, file.Text), wholePiece(file.Name, 1, source, file.Text))
}

func wholePiece(file string, line int, source report.Source, text string) sorting.Piece {
	return sorting.Piece{File: file, Line: line, Source: source, AtLine: 1, Lines: strings.Count(text, "\n") + 1}
}

// WithText returns the input with one text taken from another.
func (in Input) WithText(source report.Source, from Input) Input {
	in.Scenario = in.Scenario.WithText(source, from.Scenario.Text(source))
	in.Pieces = append(in.piecesWithout(source), from.piecesOf(source)...)
	return in
}

func (in Input) piecesOf(source report.Source) []sorting.Piece {
	return slices.DeleteFunc(slices.Clone(in.Pieces), func(p sorting.Piece) bool { return p.Source != source })
}

func (in Input) piecesWithout(source report.Source) []sorting.Piece {
	return slices.DeleteFunc(slices.Clone(in.Pieces), func(p sorting.Piece) bool { return p.Source == source })
}

// Location is a line of a file.
type Location struct {
	File string `json:"file,omitempty"`
	Line int    `json:"fileLine,omitempty"`
}

// String is "policy.yaml:17", or nothing for what no file holds.
func (l Location) String() string {
	if l.File == "" {
		return ""
	}
	return l.File + ":" + strconv.Itoa(l.Line)
}

// Locate finds where a range starts. The location is zero if no file holds it.
func (in Input) Locate(at report.Range) Location {
	for i := len(in.Pieces) - 1; i >= 0 && !at.IsZero(); i-- {
		if piece := &in.Pieces[i]; piece.AtLine <= at.Line && piece.Source == at.Source {
			return Location{piece.File, piece.Line + at.Line - piece.AtLine}
		}
	}
	return Location{}
}

// PolicyFiles let the engine's sentences name a file and its line.
func (in Input) PolicyFiles() report.Files {
	return sorting.PolicyFiles(in.Pieces)
}
