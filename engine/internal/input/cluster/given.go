package cluster

import (
	"encoding/csv"
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Asker is whom the CLI's Values can give values to, by name.
type Asker struct{ Policy, Resource, Rule string }

// Given returns the fields that the Values give, the weakest first: global ones, then a resource's,
// then a rule's, and a later document over all.
func (c *Cluster) Given(to Asker) (fields []yamlnode.Field) {
	for _, values := range c.values {
		fields = append(fields, values.Get("globalValues").Fields()...)
		for _, policy := range named(values.Get("policies"), to.Policy) {
			for _, entry := range slices.Concat(named(policy.Get("resources"), to.Resource), c.rulesFor(policy, to.Rule)) {
				fields = append(fields, entry.Get("values").Fields()...)
			}
		}
	}
	return fields
}

func named(list *yamlnode.Node, name string) []*yamlnode.Node {
	return slices.DeleteFunc(slices.Clone(list.Items()), func(item *yamlnode.Node) bool { return name == "" || item.Get("name").Str() != name })
}

// KeyPath splits a key of Values, in which quotes keep a dot. It returns nil if that fails.
// Kyverno: AddVariable in pkg/engine/context/context.go.
func KeyPath(key string) []string {
	reader := csv.NewReader(strings.NewReader(key))
	reader.Comma = '.'
	path, err := reader.Read()
	if err != nil || len(path) > yamlnode.MaxDepth {
		return nil
	}
	return path
}

// builtIns are the variables that exist without a context entry.
var builtIns = []string{"request", "serviceAccountName", "serviceAccountNamespace"}

// GivenBuiltIns returns what the Values lay over the built-in variables, as a map of those, or nil.
func (c *Cluster) GivenBuiltIns(to Asker) *yamlnode.Node { return builtInsOf(c.Given(to)) }

func builtInsOf(fields []yamlnode.Field) (variables *yamlnode.Node) {
	for _, field := range fields {
		if root, _, _ := strings.Cut(field.Name, "."); !slices.Contains(builtIns, root) {
			continue
		}
		if path := KeyPath(field.Name); path != nil {
			variables = yamlnode.Merge(variables, yamlnode.Nested(path, field.Value))
		}
	}
	return variables
}

// WithPolicies returns the same cluster, in whose Values the entries of these policies count.
func (c *Cluster) WithPolicies(names []string) *Cluster {
	changed := *c
	changed.policies = names
	return &changed
}

// GivenRequest returns what the Values say of the request for a resource, or nil. The CLI makes a
// request for each policy, and a cluster makes one for all, so of two policies the first counts.
func (c *Cluster) GivenRequest(resource string) (request *yamlnode.Node, problems []report.Problem) {
	var first Asker
	for _, values := range c.values {
		for _, policy := range values.Get("policies").Items() {
			to := Asker{Policy: policy.Get("name").Str(), Resource: resource}
			for _, entry := range named(policy.Get("resources"), resource) {
				switch {
				case !slices.Contains(c.policies, to.Policy) || !builtInsOf(entry.Get("values").Fields()).Has("request"):
				case first.Policy == "":
					first = to
				case yamlnode.Inline(c.GivenBuiltIns(to)) != yamlnode.Inline(c.GivenBuiltIns(first)):
					problems = append(problems, report.Warning(codeNotUsed, entry.Get("values").HeadRange(), "The request for "+report.Code(resource)+
						" is made from the values of "+report.Code(first.Policy)+", and all policies get that one request. To judge these, write them into a request of their own."))
				}
			}
		}
	}
	return c.GivenBuiltIns(first).Get("request"), problems
}

// HasValues reports whether the text has a Values document.
func (c *Cluster) HasValues() bool { return len(c.values) > 0 }

// IsKeyOf reports whether a key of Values is a variable's name, or a path into it.
func IsKeyOf(key, variable string) bool {
	rest, found := strings.CutPrefix(key, variable)
	return found && (rest == "" || rest[0] == '.')
}
