package answer

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// ConcealProblems returns the problems of the real texts in the words that the texts with placeholders get.
func (q Question) ConcealProblems(truth, told []report.Problem) []report.Problem {
	type spot struct {
		code   string
		source report.Source
		line   int
	}
	counterparts := map[spot][]report.Problem{}
	for _, problem := range told {
		at := spot{problem.Code, problem.Source, problem.Line}
		counterparts[at] = append(counterparts[at], problem)
	}
	concealed := make([]report.Problem, len(truth))
	for i, problem := range truth {
		at := spot{problem.Code, problem.Source, problem.Line}
		if len(counterparts[at]) == 0 {
			concealed[i] = q.withoutWords(problem)
			continue
		}
		concealed[i] = counterparts[at][0]
		counterparts[at] = counterparts[at][1:]
		// An edit that was worked out among placeholders may not fit the file.
		if !reflect.DeepEqual(concealed[i].Fixes, problem.Fixes) {
			concealed[i].Fixes = nil
		}
	}
	return concealed
}

func (q Question) withoutWords(problem report.Problem) report.Problem {
	if slices.Contains(q.Withheld, problem.Source) {
		problem.Message = withoutQuotations(problem.Message, q.Real.Scenario.Text(problem.Source))
	} else {
		problem.Message = "The message rests on a secret, " + howToSee
	}
	problem.Finding = ""
	problem.Fixes = nil
	return problem
}

// withoutQuotations is for a message about a text that was not read, and so can only be quoted as it is written.
func withoutQuotations(message, text string) string {
	written := squeezed(text)
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	for _, span := range term.Spans(message) {
		if span.IsCode && strings.ContainsFunc(span.Text, isWord) && strings.Contains(written, squeezed(span.Text)) {
			message = strings.ReplaceAll(message, span.Text, "…")
		}
	}
	return message
}

func squeezed(words string) string {
	return strings.Join(strings.FieldsFunc(words, func(r rune) bool { return unicode.IsSpace(r) || r == '…' }), "")
}
