package partition

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Check is something that can stop a request, and that only an evaluation can tell.
type Check struct {
	// Title names it: "the precondition that `request.name` equals `web`".
	Title string
	At    report.Range
	// Exception is set if it is one with conditions.
	Exception *policy.Exception

	// text is all that its conditions are written with.
	text string
	// variables are the places of those that it reads. A step that ends in one points there.
	variables []report.Range
	// isTurned is set once it has stopped a request.
	isTurned bool
}

func checkAt(at report.Range) report.Constraint {
	return report.Constraint{Field: report.FieldCheck, At: at}
}

func (c *Check) exceptionKey() string {
	if c.Exception == nil {
		return ""
	}
	return c.Exception.Key()
}

func (m *member) listChecks() (checks []*Check) {
	add := func(title string, n *yamlnode.Node, at report.Range) {
		if !at.IsZero() {
			checks = append(checks, &Check{Title: title, At: at, text: textOf(n), variables: m.variablesIn(textOf(n))})
		}
	}
	addCEL := func(noun string, list *yamlnode.Node) {
		for _, item := range list.Items() {
			add(noun+" "+Expression(item), item.Get("expression"), item.Range().Or(item.Get("expression").Range()))
		}
	}
	addCEL("the condition", m.matchConditions())
	if m.native != nil {
		return checks
	}
	addCEL("the webhook's condition", m.side.Loaded.Cluster.Settings.MatchConditions)
	written := m.Definition.Node.Get("preconditions")
	if either := written.Get("any"); either.Kind() == yamlnode.List {
		add("the precondition that "+Either(either), either, either.FieldRange())
	}
	for _, item := range slices.Concat(written.Get("all").Items(), written.Items()) {
		add("the precondition that "+Comparison(item), item, item.Range())
	}
	if m.Definition.Node.Has("validate", "cel") {
		addCEL("the precondition", m.Definition.Node.Get("celPreconditions"))
	}
	for _, e := range m.excepting {
		if hasConditions(e) && !m.isPartial(e) {
			conditions := yamlnode.From([]*yamlnode.Node{e.Spec.Get("conditions"), e.Spec.Get("matchConditions")})
			checks = append(checks, &Check{Title: "the exception " + report.Code(e.Key()), At: e.Node.Range(), Exception: e, text: textOf(conditions)})
		}
	}
	return checks
}

// variablesIn finds the variables that a CEL expression reads, also through others.
func (m *member) variablesIn(text string) (places []report.Range) {
	for _, variable := range slices.Backward(m.run().Spec.Get("variables").Items()) {
		if strings.Contains(text, "variables."+variable.Get("name").Str()) {
			text += " " + variable.Get("expression").Str()
			places = append(places, variable.Range())
		}
	}
	return places
}

// textOf joins the strings in a node.
func textOf(n *yamlnode.Node) string {
	var texts []string
	n.Walk(func(part *yamlnode.Node) { texts = append(texts, part.Str()) })
	return strings.Join(texts, " ")
}

// checkThatStops returns the check by which a request gets past the rule, or nil, and the place that decides.
func (m *member) checkThatStops(result report.Result) (*Check, report.Range) {
	for _, c := range m.checks {
		if isStoppedBy(checkAt(c.At), result) {
			return c, c.At
		}
	}
	for _, c := range m.checks {
		for _, at := range c.variables {
			if isStoppedBy(checkAt(at), result) {
				return c, at
			}
		}
	}
	return nil, report.Range{}
}

// reads reports whether a word is in the rule's conditions, or in the variables that they can use.
func (m *member) reads(word string) bool {
	if len(m.checks) == 0 {
		return false
	}
	variables := textOf(m.Definition.Node.Get("context")) + textOf(m.run().Spec.Get("variables"))
	return strings.Contains(variables, word) || slices.ContainsFunc(m.checks, func(c *Check) bool { return strings.Contains(c.text, word) })
}

var (
	theOperation = lazy.Regexp(`(\{\{ *)?request\.operation`)
	anyInput     = lazy.Regexp(`(?i)object|request|variables|params|authorizer|images|serviceAccount|\{\{`)
)

// readsOnlyOperation is true of a check that the targets try in full.
func (c *Check) readsOnlyOperation() bool {
	rest := theOperation().ReplaceAllString(c.text, "")
	return c.Exception == nil && rest != c.text && !anyInput().MatchString(rest)
}

// conditionAt finds a precondition or an exception's condition as it is run: autogen rewrites its paths.
func (m *member) conditionAt(running *policy.Rule, at report.Range) *yamlnode.Node {
	conditions := condition.List(running.Node.Get("preconditions"))
	for _, e := range m.excepting {
		conditions = append(conditions, condition.List(e.Spec.Get("conditions"))...)
	}
	if i := slices.IndexFunc(conditions, func(c *yamlnode.Node) bool { return c.Range().Contains(at) }); i >= 0 {
		return conditions[i]
	}
	return nil
}
