package partition

import (
	"slices"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// gate is one thing that can stop a request on its way to a rule.
type gate struct {
	stage report.StageName
	stops formula
	// isSoft is set if the formula only splits the requests, and is not enough to stop one.
	isSoft    bool
	exception string
}

// planner writes the gates of one rule for one target, in the order of their precedence.
type planner struct {
	atoms
	*member
	resource  *kube.Resource
	operation string
	gates     []gate
}

func (s *Space) plan(m *member, resource *kube.Resource, operation string) []gate {
	p := &planner{atoms: s.atoms, member: m, resource: resource, operation: operation}
	mutations := p.mutations()
	for _, mutation := range mutations {
		other := &planner{atoms: s.atoms, member: mutation, resource: resource, operation: operation}
		other.selection()
		for _, g := range other.gates {
			p.split(g.stops)
		}
	}
	if mutations != nil { // a mutation often adds only what is missing
		for _, c := range m.keys {
			p.split(not(p.test(c.Field, c.Key, "*")))
		}
	}
	listed := p.selection()
	if m.native == nil {
		p.delivery()
		p.exceptions(listed)
	}
	p.overrides()
	// Where a mutation writes the labels, the gates cannot tell from the request what the rule sees.
	for i, g := range p.gates {
		if mutations != nil && testsMetadata(g.stops) {
			p.gates[i].isSoft = true
		}
	}
	return p.gates
}

func testsMetadata(f formula) (tests bool) {
	f.walk(func(a *atom) { tests = tests || a.Field == report.FieldLabel || a.Field == report.FieldAnnotation })
	return tests
}

func (p *planner) stop(stage report.StageName, stops formula) {
	if !stops.is(false) {
		p.gates = append(p.gates, gate{stage: stage, stops: stops})
	}
}

func (p *planner) split(by formula) { p.gates = append(p.gates, gate{stops: by, isSoft: true}) }

// selection returns the name of the written or generated rule that is for the target.
func (p *planner) selection() (listed string) {
	if p.native != nil || p.Policy.IsCEL() {
		p.constraints()
		return ""
	}
	definition := p.Definition
	for _, candidate := range p.family() {
		if !p.block(candidate.Match, false).is(false) {
			definition = candidate
			break
		}
	}
	inPolicy := always
	if own := p.Policy.Namespace; own != "" {
		inPolicy = allOf(constant(p.resource.Namespaced), p.inNamespace(own))
	}
	p.stop(report.StageMatch, not(allOf(inPolicy, p.block(definition.Match, false))))
	form, filters := definition.Exclude.Active()
	if form != policy.FormAny {
		p.stop(report.StageExclude, p.block(definition.Exclude, false))
		return definition.Name
	}
	for _, filter := range filters {
		p.stop(report.StageExclude, p.entry(filter, false))
	}
	return definition.Name
}

// block and entry follow package classic/match.
func (p *planner) block(s *policy.Selection, ofException bool) formula {
	form, filters := s.Active()
	return group(form != policy.FormAll, collect.Map(filters, func(f *policy.Filter) formula { return p.entry(f, ofException) }))
}

func (p *planner) entry(f *policy.Filter, ofException bool) formula {
	selects := func(kind policy.Kind) bool { return kind.Selects(p.resource.GVK, p.resource.SubResource) }
	if f.IsEmpty() || len(f.Kinds) > 0 && !slices.ContainsFunc(f.Kinds, selects) {
		return never
	}
	var parts []formula
	add := func(field *yamlnode.Node, test func(*yamlnode.Node) formula) {
		if field != nil {
			parts = append(parts, test(field))
		}
	}
	add(f.Operations, func(list *yamlnode.Node) formula {
		return constant(ofException || slices.Contains(list.Strings(), p.operation))
	})
	add(f.Namespaces, func(list *yamlnode.Node) formula { return p.inNamespace(list.Strings()...) })
	add(f.NamespaceSelector, func(wanted *yamlnode.Node) formula {
		if p.resource.Object.Kind == kube.Namespace.Kind {
			return constant(ofException)
		}
		return p.selector(report.FieldNamespaceLabel, wanted, true)
	})
	add(f.Name, func(name *yamlnode.Node) formula { return p.objectNamed(name.Str()) })
	add(f.Names, func(list *yamlnode.Node) formula { return p.objectNamed(list.Strings()...) })
	add(f.Selector, func(wanted *yamlnode.Node) formula { return p.selector(report.FieldLabel, wanted, true) })
	for _, wanted := range f.Annotations.Fields() {
		parts = append(parts, p.test(report.FieldAnnotation, wanted.Name, wanted.Value.Str()))
	}
	add(f.Subjects, p.subjects)
	add(f.Roles, func(list *yamlnode.Node) formula { return p.test(report.FieldRole, "", exact(list)...) })
	add(f.ClusterRoles, func(list *yamlnode.Node) formula { return p.test(report.FieldClusterRole, "", exact(list)...) })
	return allOf(parts...)
}

// exact is for a list that takes no wildcards, so that an item with one matches nothing real.
func exact(list *yamlnode.Node) []string { return slices.DeleteFunc(list.Strings(), kube.HasWildcard) }

func (p *planner) inNamespace(patterns ...string) formula {
	if !HasNamespace(p.resource) {
		return constant(matches(patterns, ""))
	}
	return p.test(report.FieldNamespace, "", patterns...)
}

// objectNamed reads the object, and the options of an exec have no name.
func (p *planner) objectNamed(patterns ...string) formula {
	if p.operation == kube.Connect {
		return constant(matches(patterns, ""))
	}
	return p.test(report.FieldName, "", patterns...)
}

func (p *planner) subjects(list *yamlnode.Node) formula {
	patterns := map[string][]string{}
	for _, subject := range list.Items() {
		kind := subject.Get("kind").Str()
		patterns[kind] = append(patterns[kind], kube.SubjectPattern(subject))
	}
	return anyOf(p.test(report.FieldUsername, "", slices.Concat(patterns["User"], patterns["ServiceAccount"])...), p.test(report.FieldGroup, "", patterns["Group"]...))
}

func (p *planner) selector(field report.Field, wanted *yamlnode.Node, takesWildcards bool) formula {
	var parts []formula
	plain := wanted
	for _, label := range wanted.Get("matchLabels").Fields() {
		parts = append(parts, p.label(field, label.Name, label.Value.Str()))
		if takesWildcards && kube.HasWildcard(label.Name+label.Value.Str()) {
			plain = plain.With("matchLabels", plain.Get("matchLabels").Without(label.Name))
		}
	}
	if selector.Fault(plain) != "" {
		return never
	}
	for _, term := range wanted.Get("matchExpressions").Items() {
		operator := term.Get("operator").Str()
		values := term.Get("values").Strings()
		if len(values) == 0 {
			values = []string{"*"}
		}
		part := p.label(field, term.Get("key").Str(), values...)
		if operator == kube.NotIn || operator == kube.DoesNotExist {
			part = not(part)
		}
		parts = append(parts, part)
	}
	return allOf(parts...)
}

// label knows that every namespace has its name as a label.
func (p *planner) label(field report.Field, key string, values ...string) formula {
	ofNamespace := field == report.FieldNamespaceLabel || p.resource.GVK == kube.Namespace
	switch {
	case ofNamespace && !HasNamespace(p.resource):
		return never
	case !ofNamespace || !kube.Wildcard(key, kube.NameLabel):
		return p.test(field, key, values...)
	case key == kube.NameLabel:
		return p.inNamespace(values...)
	}
	return anyOf(p.inNamespace(values...), p.test(field, key, values...))
}

// overrides split the namespaces in which a violation has another action.
func (p *planner) overrides() {
	lists := slices.Concat(p.Policy.Spec.Get("validationFailureActionOverrides").Items(), p.Definition.Node.Get("validate", "failureActionOverrides").Items())
	for _, override := range lists {
		p.split(p.inNamespace(override.Get("namespaces").Strings()...))
		p.split(p.selector(report.FieldNamespaceLabel, override.Get("namespaceSelector"), true))
	}
}
