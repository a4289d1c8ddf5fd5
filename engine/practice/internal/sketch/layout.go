// Package sketch turns the short notation of drills and lessons into complete policies and requests.
// Drills have links, so the text that an existing sketch gives must never change.
package sketch

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Decode reads YAML into a struct and refuses fields that the struct lacks.
func Decode(text []byte, into any) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	return decoder.Decode(into)
}

// field lays out one key as guides do: blocks throughout, but a list of scalars on one line.
// It is not the library's encoder, whose layout may change with its version.
func field(key string, value *yaml.Node) string {
	value = resolved(value)
	switch {
	case isBlockText(value):
		return key + ": " + blockText(value)
	case fitsOneLine(value):
		return strings.TrimSuffix(key+": "+flow(value), " ") + "\n"
	case value.Kind == yaml.MappingNode:
		return key + ":\n" + indent(fields(value))
	}
	return key + ":\n" + items(value)
}

func fields(mapping *yaml.Node) string {
	var text strings.Builder
	for key, value := range pairs(mapping) {
		text.WriteString(field(key, value))
	}
	return text.String()
}

func items(list *yaml.Node) string {
	var text strings.Builder
	for _, entry := range list.Content {
		entry = resolved(entry)
		switch {
		case isBlockText(entry):
			text.WriteString("- " + blockText(entry))
		case fitsOneLine(entry):
			text.WriteString(item(flow(entry) + "\n"))
		case entry.Kind == yaml.MappingNode:
			text.WriteString(item(fields(entry)))
		default:
			text.WriteString(item(items(entry)))
		}
	}
	return text.String()
}

// resolved is what an alias stands for, or else the node itself.
func resolved(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

func fitsOneLine(node *yaml.Node) bool {
	if node.Kind == yaml.MappingNode {
		return len(node.Content) == 0
	}
	return !slices.ContainsFunc(node.Content, func(entry *yaml.Node) bool {
		return resolved(entry).Kind != yaml.ScalarNode || isBlockText(resolved(entry))
	})
}

func isBlockText(node *yaml.Node) bool {
	return node.Style == yaml.LiteralStyle || node.Style == yaml.FoldedStyle
}

// blockText writes a `|` or `>` text without its last line break.
func blockText(node *yaml.Node) string {
	text := strings.TrimSuffix(node.Value, "\n")
	if node.Style == yaml.FoldedStyle && text == strings.Join(strings.Fields(text), " ") {
		return ">-\n" + indent(folded(text))
	}
	return "|-\n" + indent(text+"\n")
}

// foldWidth lets an indented line fit an editor that has half of the page.
const foldWidth = 56

// folded breaks words into lines. The parser does not keep the author's own breaks.
func folded(text string) string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < foldWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// flow writes a node on one line. A scalar that was quoted stays quoted.
func flow(node *yaml.Node) string {
	node = resolved(node)
	var parts []string
	switch {
	case node.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			parts = append(parts, inBrackets(pair[0])+": "+inBrackets(pair[1]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case node.Kind == yaml.SequenceNode:
		for _, entry := range node.Content {
			parts = append(parts, inBrackets(entry))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case node.Style == 0:
		return node.Value
	case node.Style == yaml.SingleQuotedStyle:
		return "'" + strings.ReplaceAll(node.Value, "'", "''") + "'"
	}
	return strconv.Quote(node.Value)
}

// inBrackets also quotes a scalar that can be bare only in a block.
func inBrackets(node *yaml.Node) string {
	node = resolved(node)
	if node.Style == 0 && strings.ContainsAny(node.Value, ",?[]{}") {
		return strconv.Quote(node.Value)
	}
	return cmp.Or(flow(node), "null")
}

func pairs(mapping *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		for pair := range slices.Chunk(resolved(mapping).Content, 2) {
			if !yield(flow(pair[0]), resolved(pair[1])) {
				return
			}
		}
	}
}

// indent moves whole lines one level in.
func indent(lines string) string {
	var text strings.Builder
	for line := range strings.Lines(lines) {
		if line != "\n" {
			text.WriteString("  ")
		}
		text.WriteString(line)
	}
	return text.String()
}

// item makes whole lines one item of a list.
func item(lines string) string { return "- " + strings.TrimPrefix(indent(lines), "  ") }

// line writes one key and its value, or nothing when there is no value.
func line(key, value string) string {
	if value == "" {
		return ""
	}
	return key + ": " + value + "\n"
}
