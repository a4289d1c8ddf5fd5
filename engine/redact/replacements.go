package redact

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Replacement says where a placeholder stands.
type Replacement struct {
	Source report.Source `json:"source"`
	Line   int           `json:"line"`
	// Field is a path, "spec.containers[0].env[1].value". It is empty for a comment or a repeated key.
	Field string `json:"field"`
}

// replacements names the places of placeholders, which start at these offsets in a redacted text.
// Paths come from that text, so that they hold no secret either. It returns nil if the text cannot be read.
func replacements(source report.Source, text string, offsets []int) []Replacement {
	lines := newPositions(text)
	all := collect.Map(offsets, func(offset int) Replacement { return Replacement{Source: source, Line: lines.lineAt(offset)} })
	var name func(n *yamlnode.Node, path string)
	name = func(n *yamlnode.Node, path string) {
		at := lines.spanOf(n)
		first, _ := slices.BinarySearch(offsets, at.start)
		end, _ := slices.BinarySearch(offsets, at.end)
		if first == end {
			return
		}
		for i := first; i < end && n.Kind() == yamlnode.String; i++ {
			all[i].Field = strings.TrimPrefix(path, ".")
		}
		for _, field := range n.Fields() {
			name(field.Value, path+"."+field.Name)
		}
		for i, item := range n.Items() {
			name(item, path+"["+strconv.Itoa(i)+"]")
		}
	}
	for read := range yamlnode.Documents(source, text) {
		if read.Unreadable {
			return nil
		}
		for _, root := range rootsOf(read) {
			name(root, "")
		}
	}
	return slices.Compact(all)
}
