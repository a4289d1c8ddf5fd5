package native

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/rules"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const nothingRecorded = "The API server runs this policy, so Kyverno records nothing at admission."

// annotate adds what the outcome alone could mislead about.
func (p *installed) annotate(s *rule.State, v *verdict, stages *rule.Stages) {
	trace := &stages.Trace
	if p.source != nil {
		trace.Generated = yamlnode.YAML(p.Node) + "\n---\n" + yamlnode.YAML(p.bindings[0].Node)
	}
	if stages.Outcome == report.OutcomeNotMatched {
		p.noteControllers(s.Request.Resource, stages)
	}
	if s.AsCLI { // it runs a policy that has no binding, and records nothing
		return
	}
	switch {
	case s.Request.Background && len(v.trials) > 0 && len(v.taking) > 1:
		stages.Note("native-scan-bindings", report.Range{}, "Of several bindings, a scan reports the result of one, and which one is arbitrary.")
	case s.Request.Background && !v.sent.Holds():
		trace.Recorded = "No scan runs this policy, so Kyverno records nothing."
	case s.Request.Background:
	case slices.ContainsFunc(v.findings, p.isAudited):
		trace.Recorded = nothingRecorded + " Under `Audit`, the API server writes the violation to its audit log, if it keeps one."
	default:
		trace.Recorded = nothingRecorded
	}
	if !stages.Stopped() && !s.Request.Background {
		trace.ClusterChecks = p.clusterChecks(v.taking[0])
	}
}

func (p *installed) isAudited(f finding) bool {
	isViolation := f.Status == report.StatusFail || f.Status == report.StatusError && !p.ignoresErrors() && f.trial.last() != f.trial.params && !f.OfAnnotation
	return isViolation && f.trial.binding.has("Audit")
}

// noteControllers is for those who know Kyverno, where a rule for Pods also covers what creates them.
func (p *installed) noteControllers(r *kube.Resource, stages *rule.Stages) {
	list := Constraints(p.Policy).Get("resourceRules").Items()
	controller, _ := definition.ControllerNamed(r.Path())
	pods := slices.IndexFunc(list, func(entry *yamlnode.Node) bool { return slices.Contains(entry.Get("resources").Strings(), "pods") })
	if controller.Kind == r.Kind && pods >= 0 && !slices.ContainsFunc(list, func(entry *yamlnode.Node) bool { return rules.Covers(entry, r) }) {
		stages.Note("autogen-off", list[pods].Get("resources").Range(),
			"A ValidatingAdmissionPolicy has no autogen. The "+r.Kind+" gets in, and its Pods are judged when they are created.")
	}
}

func (p *installed) clusterChecks(b binding) []report.Note {
	return []report.Note{{
		Code: "policy-ready", Text: "Check that the cluster has the policy and its binding.",
		Command: "kubectl get " + report.ShellWord("validatingadmissionpolicy/"+p.Name) + " " + report.ShellWord("validatingadmissionpolicybinding/"+b.Name),
	}}
}
