package doc

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/report"
)

// CodeSyntax is the code of the problem for a text that is not YAML.
const CodeSyntax = "yaml-syntax"

// parse reads one document. Its problems count lines from the document's own start.
func parse(source report.Source, text string, used size) *Document {
	d := newDocument(source, text)
	shape := outline{text: text}
	if shape.scan() {
		end := int32(utf8.RuneCountInString(text[:min(shape.at, len(text))]))
		d.problems = []report.Problem{tooDeep(d.rangeOf(end-1, end))}
		return d
	}
	if d.size.nodes = shape.nodes; used.plus(d.size).exceedsLimit() {
		return d
	}
	root, err := compose(text)
	if err != nil {
		d.problems = []report.Problem{explain(d, text, err)}
		return d
	}
	b := newBuilder(d, used)
	d.Root = b.document(root)
	if d.size = b.size; b.failure != nil {
		d.Root, d.problems = nil, []report.Problem{*b.failure}
	}
	return d
}

var errLeftOver = errors.New("text after the end of the document")

func compose(text string) (*yaml.Node, error) {
	var root, next yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(maskSurrogates(text)))
	if err := decoder.Decode(&root); err != nil {
		if errors.Is(err, io.EOF) {
			return nil, nil
		}
		return nil, err
	}
	// The parser ends a document early at a line that is indented less than its first one.
	switch err := decoder.Decode(&next); {
	case errors.Is(err, io.EOF):
		return root.Content[0], nil
	case err != nil:
		return nil, err
	}
	return nil, errLeftOver
}

// maskSurrogates hides JSON's \uD83D\uDE00 escapes, which YAML forbids, behind others of the same
// length. The builder reads such a string again as JSON.
func maskSurrogates(text string) string {
	if !strings.HasPrefix(strings.TrimLeft(text, " \t\r\n"+byteOrderMark), "{") || !strings.Contains(text, `\u`) {
		return text
	}
	return strings.NewReplacer(`\\`, `\\`, `\ud`, `\ue`, `\uD`, `\ue`).Replace(text)
}
