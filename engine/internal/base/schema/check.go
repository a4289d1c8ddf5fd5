package schema

import (
	"fmt"
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Check returns what the API server would refuse in a document of a policy kind. Every
// problem is an error. As under `kubectl apply`, an unknown field is one, and a null field is absent.
func Check(root *yamlnode.Node) []report.Problem {
	kind := find(root.Get("apiVersion").Str(), root.Get("kind").Str())
	if kind.Shape == nil {
		return []report.Problem{notServed(root)}
	}
	var c checker
	c.value(place{node: root, shape: kind.Shape})
	c.metadata(root, kind.Namespaced)
	return c.problems
}

// place is a value with its shape and the way to it.
type place struct {
	node   *yamlnode.Node
	shape  *Shape
	name   string // the field that holds the value, or that holds its list
	isItem bool
	parent *place
	// unchecked is set under `status`, which the API server drops once it has looked for unknown
	// fields, and for the namespace, which kubectl replaces unless it is a string.
	unchecked bool
}

func (p *place) field(name string, value *yamlnode.Node, shape *Shape) place {
	dropped := p.parent == nil && name == "status" || p.name == "metadata" && name == "namespace"
	return place{node: value, shape: shape, name: name, parent: p, unchecked: p.unchecked || dropped}
}

// String names the place in a sentence.
func (p *place) String() string {
	switch {
	case p.parent == nil:
		return "the document"
	case p.isItem:
		return "an entry of " + report.Code(p.name)
	}
	return report.Code(p.name)
}

// head is the short range that stands for the value, or for the nearest written value above it.
func (p *place) head() report.Range {
	if !p.node.IsWritten() && p.parent != nil {
		return p.parent.head()
	}
	return p.node.HeadRange()
}

type checker struct{ problems []report.Problem }

func (c *checker) full() bool { return len(c.problems) >= MaxProblems }

func (c *checker) add(problem report.Problem) {
	if !c.full() {
		c.problems = append(c.problems, problem)
	}
}

func (c *checker) value(p place) {
	switch {
	case c.full() || p.shape.Type == "":
	case !p.shape.Takes(p.node):
		if !p.unchecked {
			c.add(wrongType(&p))
		}
	case p.shape.Type == Object:
		c.object(&p)
	case p.shape.Type == Array:
		c.list(&p)
	case !p.unchecked:
		c.scalar(&p)
	}
}

func (c *checker) object(p *place) {
	var meant []string // a required field that is only misspelt or misplaced is one mistake, not two
	for _, field := range p.node.Fields() {
		switch shape := p.shape.field(field.Name); {
		case shape == nil && !p.shape.Open && !c.full():
			problem, instead := unknownField(p, field)
			c.add(problem)
			meant = append(meant, instead)
		case shape != nil && !field.Value.IsNull():
			c.value(p.field(field.Name, field.Value, shape))
		}
	}
	if p.unchecked {
		return
	}
	for _, name := range p.shape.Required {
		if !p.node.Has(name) && p.shape.Fields[name].Default == nil && !slices.Contains(meant, name) {
			c.add(Refusal(CodeMissingField, p.head(), fmt.Sprintf("%s has no %s, which is required", p, report.Code(name)), "Add it."))
		}
	}
	choices := p.shape.ExactlyOne
	switch given := Present(p.node, choices); {
	case len(given) > 1:
		c.add(together(p, given))
	case len(given) == 0 && len(choices) > 0 && !slices.ContainsFunc(meant, func(name string) bool { return slices.Contains(choices, name) }):
		c.add(Refusal(CodeMissingField, p.head(), fmt.Sprintf("%s needs one of %s", p, Choice(choices)), "Add one."))
	}
	if given := Present(p.node, p.shape.NotTogether); len(given) > 1 {
		c.add(together(p, given))
	}
}

// Present returns those of the names that are set in a map, in their written order.
func Present(n *yamlnode.Node, names []string) []string {
	var given []string
	for _, field := range n.Fields() {
		if slices.Contains(names, field.Name) && !field.Value.IsNull() {
			given = append(given, field.Name)
		}
	}
	return given
}

func together(p *place, given []string) report.Problem {
	code := CodeConflict
	remedy := "Keep one"
	if slices.Contains(given, "any") {
		code = CodeAnyAndAll
		remedy = "Keep `any` if one entry is enough, or `all` if every entry must hold"
	}
	problem := Refusal(code, p.node.Get(given[1]).HeadRange(),
		fmt.Sprintf("%s has %s, which cannot stand together", p, report.Join(Quoted(given), "and")), remedy+".")
	for _, name := range given {
		if value := p.node.Get(name); value.Kind() == yamlnode.List && value.Len() == 0 {
			return problem.WithFix("Remove", "the empty "+report.Code(name), edit.Remove(value)...)
		}
	}
	if first, second := p.node.Get(given[0]), p.node.Get(given[1]); code == CodeAnyAndAll && first.Kind() == yamlnode.List && second.Kind() == yamlnode.List {
		for _, name := range []string{"any", "all"} {
			problem = problem.WithFix("Put", "every entry under "+report.Code(name), merge(first, second, name)...)
		}
	}
	return problem
}

// merge makes one list of two in the same map, under a given name.
func merge(first, second *yamlnode.Node, name string) []report.Edit {
	return slices.Concat(edit.Rename(first, name), edit.Concatenate(first, second))
}

func (c *checker) list(p *place) {
	seen := map[string]bool{}
	for _, item := range p.node.Items() {
		c.value(place{node: item, shape: p.shape.Items, name: p.name, isItem: true, parent: p, unchecked: p.unchecked})
		if !p.shape.Unique || p.unchecked {
			continue
		}
		if identity := item.Get(p.shape.Keys...); identity.Kind() == yamlnode.String { // these lists have one key at most
			if seen[identity.Str()] {
				c.add(Refusal(CodeDuplicate, identity.Range(), fmt.Sprintf("%s has %s twice", p, report.Code(identity.Str())), "Remove or rename one."))
			}
			seen[identity.Str()] = true
		}
	}
	if p.node.Len() < p.shape.MinItems && !p.unchecked {
		c.add(Refusal(CodeMissingField, p.head(), fmt.Sprintf("%s needs at least one entry", p), "Add one."))
	}
}

func notServed(root *yamlnode.Node) report.Problem {
	apiVersion, kind := root.Get("apiVersion"), root.Get("kind").Str()
	var served []string
	for _, k := range Kinds() {
		if k.Kind == kind {
			served = append(served, k.APIVersion)
		}
	}
	at := apiVersion.Range().Or(root.Nearest("kind").HeadRange())
	if len(served) == 0 {
		return Refusal(CodeUnknownVersion, at, "Kyverno has no kind "+report.Code(kind), "Check its spelling.")
	}
	found := fmt.Sprintf("a %s is not served at %s", kind, report.Code(apiVersion.Str()))
	if apiVersion.IsNull() {
		found = fmt.Sprintf("this %s has no `apiVersion`", kind)
	}
	fix := edit.Replace(apiVersion, served[0])
	if apiVersion == nil {
		fix = edit.AddBefore(root.Get("kind"), "apiVersion", served[0])
	}
	return Refusal(CodeUnknownVersion, at, found, "Use "+Choice(served)+".").WithFix("Use", report.Code(served[0]), fix...)
}
