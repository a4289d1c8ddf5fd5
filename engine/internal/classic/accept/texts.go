package accept

import (
	"strconv"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

// eachText visits every string and every key below a node.
func eachText(n *yamlnode.Node, visit func(text *yamlnode.Node)) {
	if n.Kind() == yamlnode.String {
		visit(n)
	}
	for _, item := range n.Items() {
		eachText(item, visit)
	}
	for _, field := range n.Fields() {
		if key := field.Value.Key(); field.Key != nil {
			visit(field.Key)
		} else if key.Str() == field.Name {
			visit(key)
		}
		eachText(field.Value, visit)
	}
}

// eachTextWith visits the strings and keys that hold a marker, each with its path as Kyverno spells
// it. The path of a key is that of its map.
func eachTextWith(n *yamlnode.Node, marker string, visit func(text *yamlnode.Node, path string)) {
	var steps []string
	var walk func(n *yamlnode.Node)
	walk = func(n *yamlnode.Node) {
		if strings.Contains(n.Str(), marker) {
			visit(n, "/"+strings.Join(steps, "/"))
		}
		depth := len(steps)
		for i, item := range n.Items() {
			steps = append(steps[:depth], strconv.Itoa(i))
			walk(item)
		}
		for _, field := range n.Fields() {
			steps = steps[:depth]
			walk(field.Key)
			steps = append(steps, strings.ReplaceAll(field.Name, "/", `\/`))
			walk(field.Value)
		}
		steps = steps[:depth]
	}
	walk(n)
}
