package yamlnode

import (
	"encoding/json"
	"slices"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/report"
)

// builder turns the parser's tree into nodes. It stops at its first failure.
type builder struct {
	*Document
	extents
	anchors    map[*yaml.Node]anchored
	used, size size // by the documents before this one, and by this one
	deepest    int
	failure    *report.Problem
}

// anchored is what an alias repeats.
type anchored struct {
	node   *Node
	size   size
	height int
}

func newBuilder(d *Document, used size) *builder {
	return &builder{Document: d, extents: newExtents(d.text), used: used, anchors: map[*yaml.Node]anchored{}}
}

func (b *builder) document(root *yaml.Node) *Node {
	if root == nil {
		return nil
	}
	n, _ := b.node(root, 1)
	return n
}

func (b *builder) fail(problem report.Problem) {
	if b.failure == nil {
		b.failure = &problem
	}
}

func (b *builder) stopped() bool { return b.failure != nil || b.used.plus(b.size).exceedsLimit() }

// node also returns where its text ends, which for an alias is not the end of the node.
func (b *builder) node(y *yaml.Node, depth int) (*Node, int32) {
	start := b.startOf(y)
	if y.Kind == yaml.AliasNode {
		end := b.plainEnd(start, "*"+y.Value)
		return b.alias(y, depth, b.rangeOf(start, end)), end
	}
	sizeBefore, deepestBefore := b.size, b.deepest
	b.size = b.size.plus(size{1, len(y.Value)})
	b.deepest = depth - 1
	n := &Node{place: place{document: b.Document, start: start, end: start}}
	switch {
	case y.Kind == yaml.ScalarNode:
		b.scalar(n, y)
	case depth > MaxDepth:
		b.fail(tooDeep(b.rangeOf(start, start+1)))
	default:
		b.deepest = depth
		b.collection(n, y, depth)
	}
	if y.Anchor != "" {
		b.anchors[y] = anchored{n, b.size.minus(sizeBefore), b.deepest - depth + 1}
	}
	b.deepest = max(b.deepest, deepestBefore)
	return n, n.end
}

func (b *builder) alias(y *yaml.Node, depth int, at report.Range) *Node {
	target, finished := b.anchors[y.Alias]
	if !finished {
		b.fail(report.Error(report.CodeLimitExceeded, at, "The alias "+report.Code("*"+y.Value)+" is inside the value that it repeats, so it would never end."))
		return &Node{}
	}
	b.size = b.size.plus(target.size)
	b.deepest = max(b.deepest, depth-1+target.height)
	if b.deepest > MaxDepth {
		b.fail(tooDeep(at))
	}
	return target.node
}

func (b *builder) scalar(n *Node, y *yaml.Node) {
	n.style, n.end = b.scalarEnd(y, n.start)
	n.kind, n.value = String, y.Value
	if isDoubtful(y) {
		value, err := typedValue(y)
		if err != nil {
			b.fail(report.Error(CodeSyntax, n.Range(), "This value does not fit its "+report.Code(y.Tag)+" tag. Remove the tag."))
		}
		typed := From(value)
		n.kind, n.value = typed.kind, typed.value
	}
	if isNonFinite(y) {
		b.fail(report.Error(CodeSyntax, n.Range(), "Kubernetes has no number "+report.Code(y.Value)+". Put it in quotes to make it a string."))
	}
	if y.Style == yaml.DoubleQuotedStyle && mayBeMasked(y.Value) {
		var unmasked string
		if json.Unmarshal([]byte(n.Written()), &unmasked) == nil {
			n.value = unmasked
		}
	}
	b.problems = appendSuspicions(b.problems, n)
}

func (b *builder) collection(n *Node, y *yaml.Node, depth int) {
	if y.Kind == yaml.SequenceNode {
		b.list(n, y, depth)
	} else {
		b.mapping(n, y, depth)
	}
	if y.Style&yaml.FlowStyle != 0 {
		n.style = styleFlow
		n.end = b.flowEnd(n.start, n.end)
	}
}

func (b *builder) list(n *Node, y *yaml.Node, depth int) {
	n.kind = List
	n.items = make([]*Node, 0, len(y.Content))
	for _, child := range y.Content {
		if b.stopped() {
			return
		}
		n.items = append(n.items, b.child(n, nil, child, depth))
	}
}

func (b *builder) mapping(n *Node, y *yaml.Node, depth int) {
	n.kind = Map
	n.fields = make([]Field, 0, len(y.Content)/2)
	for pair := range slices.Chunk(y.Content, 2) {
		if b.stopped() {
			return
		}
		key := b.child(n, nil, pair[0], depth)
		value := b.child(n, key, pair[1], depth)
		switch {
		case pair[0].Tag == "!!merge":
			b.merge(n, key, value)
		case key.kind == Null || key.kind == List || key.kind == Map:
			b.fail(badKey(key))
		default:
			name := keyName(key)
			if i := n.find(name); i >= 0 && n.fields[i].Key.parent == n && len(b.problems) < maxSuspicions {
				b.problems = append(b.problems, repeatedKey(name, key))
			}
			n.set(Field{Name: name, Key: key, Value: value})
		}
	}
}

func (b *builder) child(parent, key *Node, y *yaml.Node, depth int) *Node {
	n, end := b.node(y, depth+1)
	if y.Kind != yaml.AliasNode {
		n.parent, n.key = parent, key
	}
	parent.end = max(parent.end, end)
	return n
}

// merge follows kubectl: `<<` overwrites the keys above it, and an earlier map of several wins.
func (b *builder) merge(n, key, value *Node) {
	sources := []*Node{value}
	if value.kind == List {
		sources = value.items
	}
	for _, source := range slices.Backward(sources) {
		if source.kind != Map {
			b.fail(report.Error(CodeSyntax, key.Range(), "`<<` merges a map or a list of maps, and this is "+source.kind.String()+"."))
		}
		for _, field := range source.fields {
			n.set(field)
		}
	}
}
