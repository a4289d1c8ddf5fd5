package yamlnode

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The longest list of scalars, in bytes, that YAML keeps on one line.
const longestInlineList = 72

// YAML writes a value (see From) laid out by indentation, with no final line break.
func YAML(value any) string {
	return encode(toYAML(From(value), false))
}

// Inline writes a value (see From) on one line, in a form that is safe anywhere in a document.
func Inline(value any) string {
	// Inside a list the encoder also quotes what is special between brackets.
	text := encode(toYAML(From([]*Node{From(value)}), true))
	return text[1 : len(text)-1]
}

func encode(node *yaml.Node) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(node); err != nil {
		panic(err) // toYAML makes only nodes that can be written
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func toYAML(n *Node, inline bool) *yaml.Node {
	out := &yaml.Node{Kind: yaml.ScalarNode}
	switch n.Kind() {
	case Null:
		out.Value = "null"
	case Bool, Number:
		out.Value = fmt.Sprint(n.value)
	case String:
		out.Tag = "!!str"
		out.Value = strings.ToValidUTF8(n.Str(), "\uFFFD")
		if needsQuotes(out.Value) {
			out.Style = yaml.DoubleQuotedStyle
		}
	case List:
		out.Kind = yaml.SequenceNode
		inline = inline || fitsOnOneLine(n)
		for _, item := range n.items {
			out.Content = append(out.Content, toYAML(item, inline))
		}
	case Map:
		out.Kind = yaml.MappingNode
		for _, field := range n.fields {
			out.Content = append(out.Content, toYAML(From(field.Name), inline), toYAML(field.Value, inline))
		}
	}
	if inline && out.Kind != yaml.ScalarNode {
		out.Style = yaml.FlowStyle
	}
	return out
}

// needsQuotes covers what the encoder, which follows YAML 1.2, would leave for kubectl to misread.
func needsQuotes(text string) bool {
	return text == "<<" || strings.ContainsAny(text, "\n\r") || strings.HasPrefix(text, "*") || strings.HasPrefix(text, "{{") ||
		slices.Contains([]string{"y", "n", "yes", "no", "on", "off"}, strings.ToLower(text))
}

func fitsOnOneLine(list *Node) bool {
	length := 0
	for _, item := range list.Items() {
		if item.Len() > 0 {
			return false
		}
		length += len(item.Str()) + len(", ")
	}
	return length <= longestInlineList
}

// JSON writes a value with its keys sorted, so that equal values give the same text.
func JSON(n *Node) string {
	text, _ := json.Marshal(n.Value()) // a node holds only JSON values
	return string(text)
}
