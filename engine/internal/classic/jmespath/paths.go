package jmespath

import (
	"slices"

	syntax "github.com/kyverno/go-jmespath"
)

// A Path leads into a value. Each step is a string key or an int index, negative from the end.
type Path = []any

// Path returns the expression as a path, if it is nothing else.
func (e *Expression) Path() (Path, bool) { return asPath(e.written) }

// DefaultedPath is Path, but also accepts `path || literal`.
func (e *Expression) DefaultedPath() (Path, bool) {
	if node := e.written; node.NodeType == syntax.ASTOrExpression && node.Children[1].NodeType == syntax.ASTLiteral {
		return asPath(node.Children[0])
	}
	return e.Path()
}

// IsProjection reports whether the expression collects a list, as `a[*].b` does, with or without a fallback.
func (e *Expression) IsProjection() bool {
	node := e.written
	if node.NodeType == syntax.ASTOrExpression && node.Children[1].NodeType == syntax.ASTLiteral {
		node = node.Children[0]
	}
	for node.NodeType == syntax.ASTSubexpression {
		node = node.Children[1]
	}
	return node.NodeType == syntax.ASTProjection || node.NodeType == syntax.ASTFilterProjection
}

// Paths returns the paths that the expression reads from the root, in written order, each as far
// as it is plain: `a.b[*].c` reads a.b.
func (e *Expression) Paths() []Path {
	if e.paths == nil {
		e.paths = appendPaths(nil, nil, e.written)
	}
	return e.paths
}

// Gap is a key that an expression asks of a map that does not have it.
type Gap struct {
	// Path leads to the map, and Fields is the map.
	Path   Path
	Fields map[string]any
	Key    string
}

// Gap returns the first key on one of the expression's Paths that data lacks.
func (e *Expression) Gap(data any) (Gap, bool) {
	for _, path := range e.Paths() {
		reached, steps := Follow(data, path)
		if fields, isMap := reached.(map[string]any); isMap && steps < len(path) {
			if key, isKey := path[steps].(string); isKey {
				return Gap{path[:steps], fields, key}, true
			}
		}
	}
	return Gap{}, false
}

func asPath(node syntax.ASTNode) (Path, bool) {
	switch node.NodeType {
	case syntax.ASTField, syntax.ASTIndex:
		return Path{node.Value}, true
	case syntax.ASTIdentity, syntax.ASTCurrentNode:
		return nil, true
	case syntax.ASTSubexpression, syntax.ASTIndexExpression:
		if right, ok := asPath(node.Children[1]); ok {
			left, ok := asPath(node.Children[0])
			return append(left, right...), ok
		}
	}
	return nil, false
}

func appendPaths(paths []Path, prefix Path, node syntax.ASTNode) []Path {
	if path, ok := asPath(node); ok {
		return append(paths, slices.Concat(prefix, path))
	}
	switch node.NodeType {
	case syntax.ASTExpRef:
		return paths
	case syntax.ASTSlice:
		return append(paths, prefix)
	case syntax.ASTSubexpression, syntax.ASTIndexExpression, syntax.ASTPipe:
		if left, ok := asPath(node.Children[0]); ok {
			return appendPaths(paths, slices.Concat(prefix, left), node.Children[1])
		}
		fallthrough
	case syntax.ASTProjection, syntax.ASTFilterProjection, syntax.ASTValueProjection:
		return appendPaths(paths, prefix, node.Children[0])
	}
	for _, child := range node.Children {
		paths = appendPaths(paths, prefix, child)
	}
	return paths
}

// Follow walks a path as far as the value has it, and returns what it reached after how many steps.
func Follow(value any, path Path) (reached any, steps int) {
	for i, step := range path {
		switch step := step.(type) {
		case string:
			fields, _ := value.(map[string]any)
			next, ok := fields[step]
			if !ok {
				return value, i
			}
			value = next
		case int:
			items, _ := value.([]any)
			if step < 0 {
				step += len(items)
			}
			if step < 0 || step >= len(items) {
				return value, i
			}
			value = items[step]
		}
	}
	return value, len(path)
}

// IsWordByte reports whether a byte can be part of a key that needs no quotes.
func IsWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
