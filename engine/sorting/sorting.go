// Package sorting makes scenarios out of what people bring (files, links from Kyverno's own
// playground). It moves text, so comments and layout survive.
package sorting

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

// joined puts YAML texts in one, and leaves out those that are blank.
func joined(texts ...string) string {
	var all string
	for _, text := range texts {
		if strings.TrimSpace(text) == "" {
			continue
		}
		if all != "" {
			all = strings.TrimSuffix(all, "\n") + "\n---\n"
		}
		all += text
	}
	return all
}

// widestIndent keeps the items of a list on one line, as minified JSON is, from each growing as long as the file.
const widestIndent = 200

// writtenBlock is a node's text, with its first line indented as its other lines are.
func writtenBlock(n *yamlnode.Node) string {
	indent := n.Range().Column - 1
	if n.IsFlow() && indent > widestIndent {
		indent = 0
	}
	return strings.Repeat(" ", indent) + n.Written() + "\n"
}

// prefixed starts each line that is not empty with prefix.
func prefixed(prefix, text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if strings.Trim(line, "\r\n") != "" {
			out.WriteString(prefix)
		}
		out.WriteString(line)
	}
	return out.String()
}
