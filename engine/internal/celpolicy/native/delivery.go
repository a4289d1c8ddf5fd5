package native

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// reportedLabel asks Kyverno to scan with a native policy.
// Kyverno: FetchValidatingAdmissionPolicies in pkg/controllers/report/utils/utils.go.
const reportedLabel = "reports.kyverno.io/enabled"

// isExempt is true of the admission policies themselves, and of the reviews that say who may do what.
// Kubernetes: pkg/kubeapiserver/admission/exclusion/resources.go.
func isExempt(r *kube.Resource) bool {
	switch r.Group {
	case "admissionregistration.k8s.io":
		return strings.Contains(r.Name, "admissionpolic")
	case "authentication.k8s.io", "authorization.k8s.io":
		return strings.HasSuffix(r.Name, "reviews")
	}
	return false
}

// sent says whether the API server asks the policy about a request at all.
func (p *installed) sent(s *rule.State) *report.Step {
	r := s.Request
	if s.AsCLI {
		return rule.HandedOver()
	}
	if r.Background {
		return p.scanned(s)
	}
	step := &report.Step{Kind: report.StepBinding, Verdict: report.No}
	switch {
	case isExempt(r.Resource):
		step.Kind = report.StepAdmission
		step.Got = r.KindNode().Located(r.Resource.Path())
		step.Text = "the API server shows no " + report.Code(r.Resource.Kind) + " to an admission policy"
	case len(p.bindings) > 0:
		step.Verdict = report.Yes
		step.Text = "the API server runs it by itself, and knows nothing of Kyverno's webhooks, filters or exceptions"
		if p.source != nil {
			step.Want.At = p.source.FieldRange()
			step.Text = "the API server runs it as the generated " + report.Code(p.Name) + ", and knows nothing of Kyverno's webhooks or filters"
		}
	case p.refusedBinding != nil:
		refusal := p.refusedBinding.Refusals()[0]
		step.Want.At = refusal.Range
		step.Text = "its binding would not install, so the API server never runs it: " + refusal.Finding
	default:
		step.Want.At = p.Node.Nearest("metadata", "name").Range()
		step.Text = "no binding names this policy, so the API server never runs it"
		if s.Explain {
			step.Notes = []report.Note{{
				Code: codeUnbound, Text: "A ValidatingAdmissionPolicyBinding turns the policy on, and says whether a violation blocks.",
				Snippet: p.missingBinding(), Fixes: p.bindingFixes(),
			}}
		}
	}
	return step
}

func (p *installed) scanned(s *rule.State) *report.Step {
	if p.source != nil {
		return delivery.NotScanned(p.source, "scans leave out a policy that has become a ValidatingAdmissionPolicy, and that one too")
	}
	if flag := s.Cluster.Settings.ScansNative(); !flag.IsOn() {
		return &report.Step{Kind: report.StepSetting, Verdict: report.No, Want: flag.Node.Located(flag.Text()), Text: "with " + flag.String() + ", scans run no ValidatingAdmissionPolicy"}
	}
	if p.Node.Get("metadata", "labels", reportedLabel).Str() == "true" {
		return s.Route.ScanCovers(p.Policy)
	}
	step := delivery.NotScanned(p.Node.Nearest("metadata"), "Kyverno scans with a ValidatingAdmissionPolicy only if that has the label `"+reportedLabel+": \"true\"`")
	if s.Explain {
		step.Notes = []report.Note{{
			Code: "native-not-scanned", Text: "With that label, Kyverno reports on the objects that the cluster already holds.",
			Fixes: report.Fixes("Add", "the label", edit.Set(p.Node, []string{"metadata", "labels", reportedLabel}, "true")),
		}}
	}
	return step
}

// bindingsFor leaves out of a scan the bindings that ask for no reports.
func (p *installed) bindingsFor(s *rule.State) []binding {
	if !s.Request.Background {
		return p.bindings
	}
	return slices.DeleteFunc(slices.Clone(p.bindings), func(b binding) bool { return b.Node.Has("metadata", "labels", delivery.UnreportedLabel) })
}
