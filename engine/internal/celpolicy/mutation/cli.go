package mutation

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/rules"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// RunNative applies the mutations of a MutatingAdmissionPolicy. Kyverno: mutateResource in pkg/admissionpolicy/mutate.go.
func RunNative(s *rule.State, p *definition.Policy, in expression.Input) rule.Effect {
	m := &mutator{State: s, policy: p, input: in, run: expression.NewRun(in), arrived: s.Received}
	m.start(in)
	after, step := m.mutate(&definition.Rule{}, s.Request.Object)
	effect := effectOf(step)
	if after != s.Request.Object {
		effect.Object = after
	}
	return effect
}

// RunOnTargets is what Kyverno's CLI does with a policy that has `mutateExisting`: it tries each of a
// test's targets. Kyverno: targetMatchPredicate in cmd/cli/kubectl-kyverno/processor/policy_processor.go.
func RunOnTargets(s *rule.State, p *definition.Policy, in expression.Input) (results []rule.Target) {
	objects := s.Cluster.AllOnShelf(cluster.InFiles)
	if len(objects) == 0 {
		return nil
	}
	m := newMutator(s, p, in)
	m.run.Outside().SeesTargets = true
	isTaken := m.isTakenInCLI
	if written := p.Targets().Get("expression"); written.Str() != "" {
		found, steps := m.evaluateTargets(written)
		if i := slices.IndexFunc(steps, func(step report.Step) bool { return step.Verdict.BreaksOff() }); i >= 0 {
			return []rule.Target{{Status: effectOf(steps[i]).Status, Reason: expression.Clauses(steps[i].Reasons())}}
		}
		isTaken = func(_ *definition.Rule, t target) bool {
			return slices.ContainsFunc(found, func(other target) bool { return cluster.KeyOf(other.object) == cluster.KeyOf(t.object) })
		}
	}
	for _, object := range objects {
		t := target{object, s.Cluster.ResourceOf(kube.KindOf(object.Get("apiVersion").Str(), object.Get("kind").Str()))}
		m.arrived = object
		first := len(results)
		for _, r := range p.Rules {
			if !r.Extracts && isTaken(r, t) {
				results = append(results, m.mutateInCLI(r, t.object))
				t.object = results[len(results)-1].Object
			}
		}
		for i := first; i < len(results); i++ { // autogen's copies all answer with what the last has left
			results[i].Object = t.object
		}
	}
	return results
}

func (m *mutator) mutateInCLI(r *definition.Rule, object *yamlnode.Node) rule.Target {
	m.startInBackground(object)
	result := rule.Target{Status: report.StatusSkip, Object: object}
	step := m.checkTargetConditions()
	if step.Holds() {
		result.Object, step = m.mutate(r, object)
	}
	if step.Verdict != report.No {
		result.Status = effectOf(step).Status
	}
	result.Reason = "for the " + rule.Title(object) + ", " + expression.Clauses(step.Reasons())
	return result
}

// isTakenInCLI looks at no operation, and knows only the name of a namespace.
func (m *mutator) isTakenInCLI(r *definition.Rule, t target) bool {
	constraints := m.policy.Targets()
	entries := constraints.Get("resourceRules")
	if entries.Len() == 0 {
		constraints, entries = m.policy.Constraints, r.Resources
	}
	asRequest := request.Creating(t.object, t.resource)
	subject := rules.Subject{Request: asRequest, Namespace: asRequest.Namespace}
	forAny := entries.MapItems(func(entry *yamlnode.Node) *yamlnode.Node { return entry.With("operations", []string{"*"}) })
	meets := func(field string, labels selector.Labels) bool {
		step := selector.Check(report.StepSelector, constraints.Get(field), labels)
		return !selector.HasTerms(constraints.Get(field)) || step.Holds()
	}
	return anyEntry(forAny, subject).Verdict == report.Yes &&
		meets("objectSelector", selector.ObjectLabels("", t.object)) &&
		(asRequest.Namespace == nil || meets("namespaceSelector", selector.Labels{Set: yamlnode.Object(nameLabel, asRequest.Namespace)}))
}
