package edit

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

// flowText writes a value between brackets or braces, in the place of a node or beside it.
func flowText(place *yamlnode.Node, value any) string {
	if !isJSON(place) {
		return yamlnode.Inline(value)
	}
	text := spacingOf(place).text(yamlnode.From(value))
	if !standsAlone(place) {
		return text
	}
	var pretty bytes.Buffer
	if err := json.Indent(&pretty, []byte(text), margin(place, place.FieldRange().Line), indentStep(place)); err != nil {
		panic(err) // text is JSON
	}
	return pretty.String()
}

// separator goes between an entry of a flow collection and a new one beside it.
func separator(beside *yamlnode.Node) string {
	if isJSON(beside) && standsAlone(beside) {
		return ",\n" + margin(beside, beside.FieldRange().Line)
	}
	return spacingOf(beside).comma
}

// isJSON goes by the first key of n's document. Reading all of it for each fix would be slow, and
// JSON is valid in a document that only starts like JSON.
func isJSON(n *yamlnode.Node) bool {
	first := firstEntry(n)
	for first.Parent().IsFlow() && first.Key() == nil && first.Len() > 0 {
		first = first.Child(firstStep(first))
	}
	return first.Parent().IsFlow() && n.Document().Root.IsFlow() && strings.HasPrefix(first.Key().Written(), `"`)
}

func firstStep(collection *yamlnode.Node) any {
	if fields := collection.Fields(); len(fields) > 0 {
		return fields[0].Name
	}
	return 0
}

// firstEntry returns the first value in the root of n's document.
func firstEntry(n *yamlnode.Node) *yamlnode.Node {
	if !n.IsWritten() {
		return nil
	}
	root := n.Document().Root
	return root.Child(firstStep(root))
}

// standsAlone reports whether a node of a JSON document has its own line, as a pretty-printer gives it.
func standsAlone(n *yamlnode.Node) bool {
	root := n.Document().Root
	return firstEntry(n).FieldRange().Line > root.Range().Line && (n.Parent() == nil || startsLine(n, n.FieldRange()))
}

// indentStep is what each level of a pretty JSON document is indented by.
func indentStep(n *yamlnode.Node) string {
	return strings.TrimPrefix(margin(n, firstEntry(n).FieldRange().Line), margin(n, n.Document().Root.Range().Line))
}

// spacing is how a flow collection on one line separates its parts.
type spacing struct{ colon, comma string }

var (
	compactJSON = spacing{":", ","}
	spaced      = spacing{": ", ", "}
)

func spacingOf(n *yamlnode.Node) spacing {
	if first := firstEntry(n); isJSON(n) && first.Range().Column == first.Key().Range().EndColumn+len(":") {
		return compactJSON
	}
	return spaced
}

// text writes JSON with each map's fields in their order, which encoding/json would sort.
func (s spacing) text(n *yamlnode.Node) string {
	var parts []string
	switch n.Kind() {
	case yamlnode.List:
		for _, item := range n.Items() {
			parts = append(parts, s.text(item))
		}
		return "[" + strings.Join(parts, s.comma) + "]"
	case yamlnode.Map:
		for _, field := range n.Fields() {
			parts = append(parts, s.text(yamlnode.From(field.Name))+s.colon+s.text(field.Value))
		}
		return "{" + strings.Join(parts, s.comma) + "}"
	}
	var scalar strings.Builder
	encoder := json.NewEncoder(&scalar)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(n.Value()); err != nil {
		panic(err) // a node holds only JSON values
	}
	return strings.TrimSuffix(scalar.String(), "\n")
}

// isJSONStream reports whether a text is JSON objects and nothing else, as jq or a log writes them.
func isJSONStream(text string) bool {
	decoder := json.NewDecoder(strings.NewReader(text))
	for {
		var object struct{}
		if err := decoder.Decode(&object); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}
