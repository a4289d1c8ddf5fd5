// Package sketch turns the short notation of drills and lessons into complete policies and requests.
// Drills have links, so the text that an existing sketch gives must never change.
package sketch

import (
	"bytes"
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
	switch {
	case value.Style == yaml.LiteralStyle:
		return key + ": |-\n" + indent(strings.TrimSuffix(value.Value, "\n")+"\n")
	case fitsOneLine(value):
		return key + ": " + flow(value) + "\n"
	case value.Kind == yaml.MappingNode:
		return key + ":\n" + indent(fields(value))
	}
	var items strings.Builder
	for _, entry := range value.Content {
		items.WriteString(item(fields(entry)))
	}
	return key + ":\n" + items.String()
}

func fields(mapping *yaml.Node) string {
	var text strings.Builder
	for key, value := range pairs(mapping) {
		text.WriteString(field(key, value))
	}
	return text.String()
}

func fitsOneLine(node *yaml.Node) bool {
	return len(node.Content) == 0 || node.Kind == yaml.SequenceNode && node.Content[0].Kind == yaml.ScalarNode
}

// flow writes a node on one line. A scalar that was quoted stays quoted.
func flow(node *yaml.Node) string {
	var parts []string
	switch {
	case node.Kind == yaml.MappingNode:
		for key, value := range pairs(node) {
			parts = append(parts, key+": "+flow(value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case node.Kind == yaml.SequenceNode:
		for _, entry := range node.Content {
			parts = append(parts, flow(entry))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case node.Style == 0:
		return node.Value
	case node.Style == yaml.SingleQuotedStyle:
		return "'" + strings.ReplaceAll(node.Value, "'", "''") + "'"
	}
	return strconv.Quote(node.Value)
}

func pairs(mapping *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if !yield(flow(pair[0]), pair[1]) {
				return
			}
		}
	}
}

// indent moves whole lines one level in.
func indent(lines string) string {
	var text strings.Builder
	for line := range strings.Lines(lines) {
		text.WriteString("  " + line)
	}
	return text.String()
}

// item makes whole lines one item of a list.
func item(lines string) string { return "-" + indent(lines)[1:] }

// line writes one key and its value, or nothing when there is no value.
func line(key, value string) string {
	if value == "" {
		return ""
	}
	return key + ": " + value + "\n"
}
