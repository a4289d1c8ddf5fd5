package assist

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// language is one of the two in which a policy's expressions are written.
type language string

const (
	jmesPath language = "jmespath"
	cel      language = "cel"
)

// expression returns the code that is being typed, if the place is in an expression.
func (p place) expression() (language, string, bool) {
	open := strings.LastIndex(p.typed, "{{")
	switch {
	case p.source != report.SourcePolicy || !p.value:
		return "", "", false
	case p.endsWith("expression") || p.endsWith("messageExpression") || p.endsWith("valueExpression"):
		return cel, p.typed, true
	case open > strings.LastIndex(p.typed, "}}"):
		return jmesPath, p.typed[open+len("{{"):], true
	}
	return jmesPath, p.typed, p.endsWith("variable", "jmesPath") || p.endsWith("foreach", "list")
}

func (l language) complete(p place, code string) []Item {
	if insideLiteral(code) {
		return nil
	}
	chain := lastWord(code, identifierLetters+".?")
	path := strings.Split(strings.ReplaceAll(chain, "?", ""), ".")
	parent := path[:len(path)-1]
	items := l.members(p, parent)
	functions := l.functions(parent)
	for i := range functions {
		if !strings.HasPrefix(strings.TrimLeft(p.after, identifierLetters), "(") {
			functions[i].Insert = functions[i].Label + "("
		}
	}
	return append(items, functions...)
}

func insideLiteral(code string) bool {
	var open rune
	for _, r := range code {
		if open == r {
			open = 0
		} else if open == 0 && strings.ContainsRune("'\"`", r) {
			open = r
		}
	}
	return open != 0
}

// members lists the variables at the root, or the fields under a path: those that every request
// has, and those that the scenario's first request has.
func (l language) members(p place, parent []string) []Item {
	actual := l.valueAt(p.scenario, parent)
	var items []Item
	for _, variable := range variables().Get(string(l)).Fields() {
		if path := strings.Split(variable.Name, "."); slices.Equal(path[:len(path)-1], parent) && p.has(variable.Name) {
			items = append(items, Item{Label: path[len(parent)], Help: variable.Value.Str()})
		}
	}
	if items == nil {
		for _, field := range actual.Fields() {
			switch {
			case lastWord(field.Name, identifierLetters) == field.Name:
				items = append(items, Item{Label: field.Name})
			case l == jmesPath: // in CEL, no such key can follow a dot
				items = append(items, Item{Label: field.Name, Insert: p.escaped(show.Path(jmespath.Path{field.Name}))})
			}
		}
	}
	items = append(items, l.declared(p, parent)...)
	if l == jmesPath {
		items = append(items, p.typedMembers(parent)...)
	}
	for i := range items {
		items[i].Common = true
		if value := actual.Get(items[i].Label); !value.IsNull() {
			items[i].Detail = "is " + report.Shorten(yamlnode.Inline(value)) + " in the request"
			items[i].Brief = brief(value)
		}
	}
	return items
}

// escaped spells code for the inside of the scalar's own quotes.
func (p place) escaped(code string) string {
	switch p.quote {
	case '"':
		return strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(code)
	case '\'':
		return strings.ReplaceAll(code, "'", "''")
	}
	return code
}

func brief(value *yamlnode.Node) string {
	const longest = 24
	if text := yamlnode.Inline(value); len(text) <= longest {
		return text
	}
	return ""
}

func (l language) valueAt(s report.Scenario, path []string) *yamlnode.Node {
	switch {
	case len(path) == 0:
		return nil
	case path[0] == "request":
		return firstRequest(s).Get(path[1:]...)
	case l == cel && (path[0] == "object" || path[0] == "oldObject"):
		return firstRequest(s).Get(path...)
	}
	return nil
}

// declared lists the names that the policy itself gives: context entries, or CEL variables.
func (l language) declared(p place, parent []string) []Item {
	list := "context"
	under := []string(nil)
	help := "A context entry of this policy."
	if l == cel {
		list = "variables"
		under = []string{"variables"}
		help = "A variable of this policy."
	}
	if !slices.Equal(parent, under) {
		return nil
	}
	var names []string
	eachValue(p.document, func(at site) {
		if n := len(at.path); n >= 2 && at.path[n-2] == list && at.path[n-1] == "name" {
			names = append(names, strings.TrimRight(at.typed, `"' `))
		}
	})
	items := named(names)
	for i := range items {
		items[i].Help = help
	}
	return items
}

func (l language) functions(parent []string) []Item {
	var items []Item
	if l == jmesPath && len(parent) == 0 {
		for _, f := range jmespath.Functions() {
			items = append(items, Item{Label: f.Name, Brief: "()", Detail: strings.TrimPrefix(f.Signature, f.Name), Help: jmesPathFunctions().Get(f.Name).Str()})
		}
	}
	if l == cel {
		functions := celFunctions().Get("global")
		if len(parent) > 0 {
			functions = celFunctions().Get("namespaces", parent[0])
			if functions == nil {
				functions = celFunctions().Get("methods")
			}
		}
		for _, f := range functions.Fields() {
			helpAndExample := f.Value.Strings()
			items = append(items, Item{Label: f.Name, Brief: "()", Help: helpAndExample[0] + " As in " + report.Code(helpAndExample[1]) + "."})
		}
	}
	return items
}
