package partition

import (
	"cmp"
	"slices"
	"time"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

var excludedFields = map[string]report.Field{
	cluster.KeyExcludeUsernames: report.FieldUsername, cluster.KeyExcludeGroups: report.FieldGroup,
	cluster.KeyExcludeRoles: report.FieldRole, cluster.KeyExcludeClusterRoles: report.FieldClusterRole,
}

// delivery writes the gates of Kyverno's settings. It follows package rule/delivery.
func (p *planner) delivery() {
	settings := p.side.Loaded.Cluster.Settings
	p.stop(report.StageSent, not(p.namespaceSelector(settings.NamespaceSelector)))
	p.stop(report.StageSent, not(p.objectSelector(settings.ObjectSelector)))
	for i := range settings.Filters {
		if f := &settings.Filters[i]; f.Kind.Matches(p.resource.GVK, p.resource.SubResource) {
			p.stop(report.StageFilters, p.filter(f))
		}
	}
	var spared []formula
	for _, e := range settings.Exclusions {
		if e.Negated {
			spared = append(spared, p.test(excludedFields[e.Key], "", e.Pattern))
		}
	}
	for _, e := range settings.Exclusions {
		if !e.Negated {
			p.stop(report.StageFilters, allOf(p.test(excludedFields[e.Key], "", e.Pattern), not(anyOf(spared...))))
		}
	}
	isTriggered := p.Definition.IsTriggered()
	if isTriggered {
		p.stop(report.StageFilters, p.test(report.FieldDryRun, "", "true"))
	}
	skips := cmp.Or(p.Definition.Node.Get("skipBackgroundRequests"), p.Policy.Spec.Get("evaluation", "skipBackgroundRequests")).BoolOr(true)
	if skips && (isTriggered || p.Policy.IsCEL() && p.Definition.Type() == policy.Mutate) {
		p.stop(report.StageFilters, p.test(report.FieldUsername, "", settings.BackgroundUser))
	}
}

func (p *planner) filter(f *cluster.Filter) formula {
	named := p.test(report.FieldName, "", f.Name)
	if p.resource.GVK == kube.Namespace { // the engine of ClusterPolicies also looks at it as being in no namespace
		return anyOf(p.inNamespace(f.Namespace), allOf(constant(!p.Policy.IsCEL() && kube.Wildcard(f.Namespace, "")), named))
	}
	if !p.Policy.IsCEL() {
		named = anyOf(named, p.objectNamed(f.Name))
	}
	return allOf(p.inNamespace(f.Namespace), named)
}

// exceptions writes the gates of those that are for a ClusterPolicy or a Policy. The others have only conditions.
func (p *planner) exceptions(listed string) {
	if p.operation == kube.Delete && p.Definition.Node.Has("validate", "podSecurity") {
		return
	}
	for _, e := range p.excepting {
		form, filters := e.Match.Active()
		if e.IsCEL || form == policy.FormDirect || !p.isListed(e, listed) {
			continue
		}
		entries := []formula{p.block(e.Match, true)}
		if form == policy.FormAny {
			entries = nil
			for _, filter := range filters {
				entries = append(entries, p.entry(filter, true))
			}
		}
		for _, entry := range entries {
			if !entry.is(false) {
				p.gates = append(p.gates, gate{stage: report.StageExceptions, stops: entry, isSoft: hasConditions(e) || p.isPartial(e), exception: e.Key()})
			}
		}
	}
}

func hasConditions(e *policy.Exception) bool { return e.IsCEL || e.Spec.Get("conditions").Len() > 0 }

// isPartial is true of an exception that leaves the rule running, and has its say in the body.
func (m *member) isPartial(e *policy.Exception) bool {
	return e.Spec.Get("podSecurity").Len() > 0 && m.Definition.Node.Get("validate", "podSecurity").Len() > 0 ||
		e.Spec.Get("images").Len() > 0 || e.Spec.Get("allowedValues").Len() > 0
}

func (m *member) isListed(e *policy.Exception, ruleName string) bool {
	return slices.ContainsFunc(e.Spec.Get("exceptions").Items(), func(entry *yamlnode.Node) bool {
		return entry.Get("policyName").Str() == m.Policy.Key() && matches(entry.Get("ruleNames").Strings(), ruleName)
	})
}

// exceptionsInForce lists those that name the rule, install, and are read.
func (m *member) exceptionsInForce(now time.Time) (found []*policy.Exception) {
	controllers := []cluster.Controller{cluster.Admission}
	if m.Definition.IsTriggered() {
		controllers = []cluster.Controller{cluster.Background, cluster.Admission}
	}
	if m.Definition.IsTriggered() && m.Policy.IsCEL() {
		controllers = controllers[:1]
	}
	gate := rule.Gate{Cluster: m.side.Loaded.Cluster}
	for _, d := range m.side.Loaded.Documents {
		e := d.Exception
		if e == nil || d.Refused || e.IsCEL != m.Policy.IsCEL() || gate.Ignores(e, controllers...) != nil {
			continue
		}
		expiry, err := time.Parse(time.RFC3339, e.Spec.Get("expiresAt").Str())
		isNamed := slices.ContainsFunc(m.family(), func(r *policy.Rule) bool { return m.isListed(e, r.Name) }) ||
			slices.ContainsFunc(e.Spec.Get("policyRefs").Items(), func(reference *yamlnode.Node) bool {
				return reference.Get("name").Str() == m.Policy.Name && reference.Get("kind").Str() == m.Policy.Kind
			})
		if isNamed && (err != nil || !now.After(expiry)) {
			found = append(found, e)
		}
	}
	return found
}
