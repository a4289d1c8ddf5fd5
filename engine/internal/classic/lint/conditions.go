package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

// condition is a precondition with its variables parsed.
type condition struct {
	node, key, value *yamlnode.Node
	operator         string
	uses             []use
}

// use is one variable in a condition's key or value.
type use struct {
	text *yamlnode.Node
	variable.Match
	parsed *jmespath.Expression
}

// preconditionsOf lists a rule's preconditions in the order in which Kyverno reads them.
func preconditionsOf(rule *yamlnode.Node) []condition {
	var conditions []condition
	written := rule.Get("preconditions")
	for _, node := range slices.Concat(written.Items(), written.Get("any").Items(), written.Get("all").Items()) {
		c := condition{node: node, key: node.Get("key"), value: node.Get("value"), operator: node.Get("operator").Str()}
		for _, text := range slices.Concat([]*yamlnode.Node{c.key, c.value}, c.key.Items(), c.value.Items()) {
			c.uses = append(c.uses, usesIn(text)...)
		}
		conditions = append(conditions, c)
	}
	return conditions
}

func usesIn(text *yamlnode.Node) (uses []use) {
	for _, found := range variable.Find(text.Str()) {
		if parsed, err := jmespath.Parse(found.Expression); err == nil {
			uses = append(uses, use{text, found, parsed})
		}
	}
	return uses
}

// keyExpression returns the expression that is the whole of a condition's key, or nil.
func (c condition) keyExpression() *jmespath.Expression {
	if len(c.uses) == 0 || c.uses[0].text != c.key || c.uses[0].End-c.uses[0].Start != len(c.key.Str()) {
		return nil
	}
	return c.uses[0].parsed
}

// keyPath returns the path that is the whole of a condition's key, with or without a fallback.
func (c condition) keyPath() (path jmespath.Path) {
	if key := c.keyExpression(); key != nil {
		path, _ = key.DefaultedPath()
	}
	return path
}

func (c condition) testsEquality() bool {
	return strings.HasPrefix(strings.TrimPrefix(c.operator, "Not"), "Equal")
}

// at returns where the expression is written.
func (u use) at() report.Range {
	start := u.Start + max(0, strings.Index(u.text.Str()[u.Start:], u.Expression))
	return u.text.Span(start, min(u.End, start+len(u.Expression)))
}

// replace writes other text for a part of the expression.
func (u use) replace(part, replacement string) []report.Edit {
	text := u.text.Str()
	if !strings.Contains(text[u.Start:u.End], part) {
		return nil
	}
	return edit.Replace(u.text, text[:u.Start]+strings.Replace(text[u.Start:], part, replacement, 1))
}

// inObject reports whether a path leads into the request's object or its old object.
func inObject(path jmespath.Path) bool {
	return len(path) > 2 && path[0] == "request" && (path[1] == "object" || path[1] == "oldObject")
}

// labelAt returns the index of the key of a label or an annotation in a path, or 0.
func labelAt(path jmespath.Path) int {
	for i := 3; inObject(path) && i+1 < len(path); i++ {
		if path[i-1] == "metadata" && (path[i] == "labels" || path[i] == "annotations") {
			return i + 1
		}
	}
	return 0
}

// mentions reports whether a string below a node has some text as a whole word.
func mentions(n *yamlnode.Node, word string) (found bool) {
	n.Walk(func(part *yamlnode.Node) { found = found || spelling.IndexWord(part.Str(), word, 0, "_") >= 0 })
	return found
}
