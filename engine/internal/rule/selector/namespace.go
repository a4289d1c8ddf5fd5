package selector

import (
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// OwnNamespace checks that a namespaced policy stays in its namespace.
func OwnNamespace(p *policy.Policy, r *request.Request) report.Step {
	namespace := r.ObjectNamespace()
	own := report.Code(p.Namespace)
	step := report.Step{
		Kind: report.StepPolicyNamespace, Verdict: report.Is(namespace.Str() == p.Namespace), Reads: report.FactNamespace | report.FactScope,
		Want: p.Node.Get("metadata", "namespace").Located(p.Namespace), Got: namespace.Located(namespace.Str()),
	}
	step.Want.At = step.Want.At.Or(p.Node.Get("kind").Range())
	switch {
	case step.Holds():
		step.Text = "the object is in the policy's own namespace " + own
	case namespace == nil:
		step.Text = "a " + report.Code(r.Resource.Kind) + " is in no namespace, and a " + p.Kind + " covers only its own, " + own
		step.Got.At = r.KindNode().Range()
	default:
		step.Text = "the object is in " + report.Code(namespace.Str()) + ", and a " + p.Kind + " covers only its own namespace, " + own
	}
	return step
}
