package policy

import (
	"slices"
	"strconv"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var (
	ruleKeys      = []string{"match", "exclude", "preconditions"}
	selectionKeys = []string{"any", "all", "resources", "subjects", "roles", "clusterRoles"}
	bodyKeys      = []string{"validate", "mutate", "generate", "verifyImages"}

	admissionOnlyVariable = lazy.Regexp(`request\.(userInfo|roles|clusterRoles)|serviceAccountName`)
)

func hasAny(n *yamlnode.Node, keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return n.Get(key) != nil })
}

// completion turns a fragment into a policy and remembers what it had to assume.
type completion struct{ assumed []string }

func (c *completion) assume(what string) {
	if !slices.Contains(c.assumed, what) {
		c.assumed = append(c.assumed, what)
	}
}

// complete returns nil for a document that is no part of a policy.
func complete(node *yamlnode.Node) (*Policy, report.Problem) {
	c := &completion{}
	kind := "ClusterPolicy"
	apiVersion := "kyverno.io/v1"
	spec := node
	if node.Has("spec") {
		spec = node.Get("spec")
	}
	if spec.Has("matchConstraints") {
		kind = "ValidatingPolicy"
		apiVersion = "policies.kyverno.io/v1"
		spec = c.celSpec(spec)
	} else {
		spec = c.spec(spec)
	}
	if spec == nil {
		return nil, report.Problem{}
	}
	metadata := node.Get("metadata")
	if !metadata.Has("name") {
		metadata = metadata.With("name", "fragment")
	}
	p := New(node.Derive(yamlnode.Object("apiVersion", apiVersion, "kind", kind, "metadata", metadata, "spec", spec)))
	p.IsFragment = true
	message := "This is part of a policy. It is judged as a " + kind + " named " + report.Code(p.Name)
	if len(c.assumed) > 0 {
		message += ", with " + report.Join(c.assumed, "and")
	}
	return p, report.Info("fragment", node.HeadRange(), message+".")
}

func (c *completion) celSpec(spec *yamlnode.Node) *yamlnode.Node {
	if spec.Has("validations") {
		return spec
	}
	c.assume("a validation that refuses everything")
	return spec.With("validations", []any{map[string]any{"expression": "false"}})
}

func (c *completion) spec(n *yamlnode.Node) *yamlnode.Node {
	spec := yamlnode.Object()
	rules := n.Items()
	switch {
	case n.Get("rules").Kind() == yamlnode.List:
		spec = n
		rules = n.Get("rules").Items()
	case n.Kind() == yamlnode.Map:
		rules = []*yamlnode.Node{n}
	case len(rules) > 0 && hasAny(rules[0], selectionKeys[2:]):
		c.assume("these entries under `match.any`")
		rules = []*yamlnode.Node{n.Derive(yamlnode.Object("match", n.Derive(yamlnode.Object("any", n))))}
	}
	completed := make([]*yamlnode.Node, len(rules))
	for i, rule := range rules {
		completed[i] = c.rule(rule, i)
		if completed[i] == nil {
			return nil
		}
	}
	if len(completed) == 0 {
		return nil
	}
	list := yamlnode.From(completed)
	if !spec.Has("background") && needsAdmission(list) {
		c.assume("`background: false`")
		spec = spec.With("background", false)
	}
	return spec.With("rules", spec.Get("rules").Derive(list))
}

func (c *completion) rule(n *yamlnode.Node, index int) *yamlnode.Node {
	switch {
	case hasAny(n, ruleKeys) || hasAny(n, bodyKeys):
	case hasAny(n, selectionKeys):
		c.assume("this block as its `match`")
		n = n.Derive(yamlnode.Object("match", n))
	default:
		return nil
	}
	if n.Get("name") == nil {
		n = n.With("name", "rule-"+strconv.Itoa(index+1))
	}
	if n.Get("match") == nil {
		c.assume("a `match` on every kind")
		n = n.With("match", map[string]any{"any": []any{map[string]any{"resources": map[string]any{"kinds": []string{"*"}}}}})
	}
	if !hasAny(n, bodyKeys) {
		c.assume("a `validate.deny` body")
		n = n.With("validate", yamlnode.Object("deny", yamlnode.Object()))
	}
	return n
}

// needsAdmission reports whether Kyverno takes the rules only with background scans off.
func needsAdmission(rules *yamlnode.Node) (needs bool) {
	rules.Walk(func(n *yamlnode.Node) { needs = needs || admissionOnlyVariable().MatchString(n.Str()) })
	for _, node := range rules.Items() {
		rule := NewRule(node)
		for _, filter := range append(rule.Match.Filters(), rule.Exclude.Filters()...) {
			needs = needs || filter.HasIdentity() ||
				slices.ContainsFunc(filter.Kinds, func(kind Kind) bool { return kind.Kind == "*" || kind.SubResource != "" })
		}
	}
	return needs
}
