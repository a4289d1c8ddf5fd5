package yamlnode

import (
	"encoding/json"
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
	d.size.nodes = shape.nodes
	if used.plus(d.size).exceedsLimit() {
		return d
	}
	root, err := compose(text)
	if err != nil {
		d.problems = []report.Problem{explain(d, text, err)}
		return d
	}
	b := newBuilder(d, used)
	d.Root = b.document(root)
	d.size = b.size
	if b.failure != nil {
		d.Root = nil
		d.problems = []report.Problem{*b.failure}
	}
	typeItems(d.Root)
	return d
}

var errLeftOver = errors.New("text after the end of the document")

func compose(text string) (*yaml.Node, error) {
	var root, next yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(maskEscapes(text)))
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

// maskEscapes hides the escapes that JSON has and the parser refuses, `\/` and \uD83D\uDE00, behind
// others of the same length. The builder reads such a string again as JSON.
func maskEscapes(text string) string {
	hasEscape := strings.Contains(text, `\/`) || strings.Contains(text, `\ud`) || strings.Contains(text, `\uD`)
	if !hasEscape {
		return text
	}
	start := 0
	for line := range strings.Lines(text) {
		if content := strings.TrimLeft(line, " \t\r\n"+byteOrderMark); content != "" && content[0] != '#' {
			start += len(line) - len(content)
			break
		}
		start += len(line)
	}
	var value json.RawMessage
	if json.NewDecoder(strings.NewReader(text[start:])).Decode(&value) != nil || value[0] == '"' {
		return text
	}
	masked := strings.NewReplacer(`\\`, `\\`, `\/`, `\0`, `\ud`, `\ue`, `\uD`, `\ue`).Replace(string(value))
	return text[:start] + masked + text[start+len(value):]
}

// mayBeMasked looks for the first byte of what either mask stands for.
func mayBeMasked(value string) bool {
	return strings.IndexByte(value, 0) >= 0 || strings.IndexByte(value, 0xee) >= 0
}

// typeItems gives the items of a typed list their kind, which the API server leaves out.
func typeItems(list *Node) {
	kind, isList := strings.CutSuffix(list.Get("kind").Str(), "List")
	if !isList {
		return
	}
	for _, item := range list.Get("items").Items() {
		if kind != "" && item.Kind() == Map && item.Get("kind") == nil {
			if item.Get("apiVersion") == nil {
				item.set(Field{Name: "apiVersion", Value: From(list.Get("apiVersion").Str())})
			}
			item.set(Field{Name: "kind", Value: From(kind)})
		}
		typeItems(item)
	}
}
