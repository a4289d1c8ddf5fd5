package sorting

import "whymatch/engine/internal/base/yamlnode"

// TextOf returns a document as it is written, with its last line break, and its first line.
func TextOf(object *yamlnode.Node) (text string, line int) { return textOf(object) }
