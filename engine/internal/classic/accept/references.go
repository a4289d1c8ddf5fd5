package accept

import (
	"path"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

var referenceOperators = []string{">=", "<=", ">", "<", "!"}

// references refuses each `$(path)` that leads to no string in the rule, and returns the texts
// that have references with the values in their place.
// Kyverno: substituteReferencesIfAny in pkg/engine/variables/vars.go.
func (c *checker) references(rule *yamlnode.Node) map[*yamlnode.Node]string {
	resolved := map[*yamlnode.Node]string{}
	eachTextWith(rule, "$(", func(text *yamlnode.Node, from string) {
		var out strings.Builder
		done := 0
		for _, found := range variable.FindReferences(text.Str()) {
			value, ok := resolve(rule, from, found.Expression)
			if !ok && !c.saturated() {
				c.refuse(codeUnresolvedReference, text.Span(found.Start, found.End),
					"Kyverno reads "+report.Code(text.Str()[found.Start:found.End])+" as the path to a string in this rule, and finds none there",
					"Correct the path, or write `\\$(` to keep the text as it is.")
			}
			out.WriteString(text.Str()[done:found.Start] + plain(value))
			done = found.End
		}
		resolved[text] = out.String() + text.Str()[done:]
	})
	return resolved
}

func resolve(rule *yamlnode.Node, from, reference string) (value string, ok bool) {
	compares := false
	for _, operator := range referenceOperators {
		if rest, found := strings.CutPrefix(reference, operator); found && len(reference) > 1 {
			reference = rest
			compares = true
			break
		}
	}
	if reference == "" {
		return "", false
	}
	if !path.IsAbs(reference) {
		reference = path.Join(from, reference)
	}
	n := descend(rule, reference)
	switch {
	case n.Kind() == yamlnode.Map && n.Len() > 0: // Kyverno takes one of its keys
		return n.Fields()[0].Name, true
	case n.Kind() == yamlnode.Number:
		return n.Written(), compares
	}
	return n.Str(), n.Kind() == yamlnode.String
}

// descend follows a path in which keys are written without their anchors.
func descend(n *yamlnode.Node, rest string) *yamlnode.Node {
	if rest == "" {
		return n
	}
	step, _, _ := strings.Cut(rest[1:], "/")
	if n.Get(step) != nil && pattern.AnchorOf(step) == pattern.Plain {
		if target := descend(n.Get(step), rest[1+len(step):]); target != nil {
			return target
		}
	}
	for _, field := range n.Fields() {
		name := strings.ReplaceAll(field.Name, "/", `\/`)
		if name == step && pattern.AnchorOf(name) == pattern.Plain {
			continue
		}
		if !strings.Contains(name, "/") {
			_, name = pattern.ParseKey(name)
		}
		if below, found := strings.CutPrefix(rest, "/"+name); found && (below == "" || below[0] == '/') {
			if target := descend(field.Value, below); target != nil {
				return target
			}
		}
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Items()) {
		return descend(n.Items()[i], rest[1+len(step):])
	}
	return nil
}

// plain stands in for a value that holds variables, which are checked where they are written, or
// that is too long to copy for every reference to it.
func plain(value string) string {
	if strings.Contains(value, "{{") || report.Shorten(value) != value {
		return "null"
	}
	return value
}
