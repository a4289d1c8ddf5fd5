package suite

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
)

const clusterText = report.SourceCluster

// assembly puts documents together to the three texts, and remembers where each is from.
type assembly struct {
	parts  map[report.Source][]string
	lines  map[report.Source]int
	pieces []sorting.Piece
}

func newAssembly() *assembly {
	return &assembly{parts: map[report.Source][]string{}, lines: map[report.Source]int{}}
}

// add takes documents as they are written.
func (a *assembly) add(to report.Source, documents ...document) {
	for _, d := range documents {
		text, line := sorting.TextOf(d.node)
		a.write(to, "", text, Place{d.file, line}, strings.Count(text, "\n"))
	}
}

// addPart makes a document of the cluster text out of a header and some fields.
func (a *assembly) addPart(d document, header *yamlnode.Node) {
	body := d.node.Without("apiVersion").Without("kind")
	if body.Len() == 0 {
		return
	}
	first := body.Fields()[0].Value
	a.addRewritten(header, body, d.placeOf(first), d.node.Range().EndLine)
}

// addField makes a Test out of one field of the manifest.
func (a *assembly) addField(file, name string, value *yamlnode.Node) {
	a.addRewritten(cliHeader("Test"), yamlnode.Object(name, value), Place{file, value.HeadRange().Line}, value.Range().EndLine)
}

func (a *assembly) addRewritten(header, body *yamlnode.Node, from Place, lastLine int) {
	text := yamlnode.YAML(body) + "\n"
	a.write(clusterText, yamlnode.YAML(header)+"\n", text, from, min(strings.Count(text, "\n"), lastLine-from.Line+1))
}

// write adds a document whose text, after a header of ours, starts with some lines of a file.
func (a *assembly) write(to report.Source, header, text string, from Place, lines int) {
	atLine := a.lines[to] + strings.Count(header, "\n") + 1
	a.pieces = append(a.pieces, sorting.Piece{File: from.File, Line: from.Line, Source: to, AtLine: atLine, Lines: lines})
	a.parts[to] = append(a.parts[to], header+text)
	a.lines[to] = atLine + strings.Count(text, "\n") // the separator is the last of these
}

// caseFor gives the operation as a last Values document, which counts over all others.
func (a *assembly) caseFor(operation string) Case {
	c := Case{Pieces: a.pieces, Operation: operation}
	for _, source := range report.Sources {
		parts := a.parts[source]
		if source == clusterText && operation != "" {
			values := cliHeader("Values").With("globalValues", yamlnode.Object("request.operation", operation))
			parts = append(slices.Clip(parts), yamlnode.YAML(values)+"\n")
		}
		c.Scenario = c.Scenario.WithText(source, strings.Join(parts, "---\n"))
	}
	return c
}
