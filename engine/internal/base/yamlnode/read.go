package yamlnode

import (
	"strings"

	"whymatch/engine/report"
)

// Text is what one of a scenario's texts holds.
type Text struct {
	// Objects are the roots of the documents that are not empty, with each `kind: List` opened.
	Objects []*Node
	// Written are the same roots, with no list opened.
	Written  []*Node
	Problems []report.Problem
	// Unreadable is set if the text is not YAML or is past a limit. Then there are no Objects.
	Unreadable bool
}

// Reader reads one text again and again, and parses only the documents that have changed.
type Reader struct {
	Source report.Source
	// AnySize lifts the limit on a text's length, for the command. What aliases add stays limited.
	AnySize bool
	// Documents of the last text that could be read stay while a later one is broken, and those
	// of the text before it stay so that trying a change and going back costs nothing.
	recent, older map[string][]*Document
}

// Read parses a text once.
func Read(source report.Source, text string) Text {
	return (&Reader{Source: source}).Read(text)
}

// Read parses text. An unchanged document gives the same nodes as before, moved to its new lines.
func (r *Reader) Read(text string) Text {
	if len(text) > MaxTextBytes && !r.AnySize {
		return Text{Problems: []report.Problem{tooLong(r.Source)}, Unreadable: true}
	}
	chunks, problems := split(r.Source, withoutLoneReturns(text))
	read := Text{Problems: problems}
	current := make(map[string][]*Document, len(chunks))
	var total size
	if r.AnySize {
		total = allowanceFor(text)
	}
	for _, chunk := range chunks {
		document := r.document(chunk.text, len(current[chunk.text]), total)
		current[chunk.text] = append(current[chunk.text], document)
		document.LinesAbove = chunk.linesAbove
		read.Problems = append(read.Problems, report.Moved(document.problems, r.Source, chunk.linesAbove)...)
		total = total.plus(document.size)
		if total.exceedsLimit() {
			read.Problems = append(read.Problems, tooBig(document))
			return Text{Problems: read.Problems, Unreadable: true}
		}
		read.Unreadable = read.Unreadable || report.HasError(document.problems)
		read.Objects = appendObjects(read.Objects, document.Root)
		if !isBlank(document.Root) {
			read.Written = append(read.Written, document.Root)
		}
	}
	if read.Unreadable {
		read.Objects = nil
		read.Written = nil
	} else {
		r.recent, r.older = current, r.recent
	}
	return read
}

// document returns the document for the nth chunk with this text. Equal chunks cannot share one,
// because each has its own lines.
func (r *Reader) document(text string, nth int, used size) *Document {
	for _, kept := range [...][]*Document{r.recent[text], r.older[text]} {
		if nth < len(kept) {
			return kept[nth]
		}
	}
	return parse(r.Source, text, used)
}

func appendObjects(objects []*Node, root *Node) []*Node {
	if strings.HasSuffix(root.Get("kind").Str(), "List") && (root.Get("items").Kind() == List || root.Get("kind").Str() == "List") {
		for _, item := range root.Get("items").Items() {
			objects = appendObjects(objects, item)
		}
		return objects
	}
	if isBlank(root) {
		return objects
	}
	return append(objects, root)
}

func isBlank(root *Node) bool { return root.IsNull() || (root.Kind() == Map && root.Len() == 0) }

// withoutLoneReturns turns a carriage return that ends a line by itself into a line feed.
func withoutLoneReturns(text string) string {
	if strings.Count(text, "\r") == strings.Count(text, "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}
