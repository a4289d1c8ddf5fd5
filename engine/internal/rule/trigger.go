package rule

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// Kyverno: GetTrigger in pkg/background/common/resource.go.

// TriggerVerb says how the background controller fetches the trigger of a generation. It is empty if it does not.
func (s *State) TriggerVerb() string {
	switch {
	case s.Request.Is(kube.Create), s.Request.Is(kube.Update):
		return "list"
	case s.Request.Is(kube.Delete):
		return "get"
	}
	return ""
}

// TriggerDenied returns the step that fails if the background controller cannot fetch the request's
// object with a verb, or nil.
func (s *State) TriggerDenied(verb string, at report.Range) *report.Step {
	r := s.Request
	switch {
	case verb == "":
		return nil
	case r.Is(kube.Update) && r.Kind != r.Resource.GVK:
		return &report.Step{Kind: report.StepLookup, Verdict: report.Failed, Want: report.Value{At: at},
			Text: "the trigger is a " + report.Code(r.Kind.Kind) + ", which is never stored, so the background controller cannot fetch it"}
	case r.Is(kube.Create) && r.Resource.SubResource != "": // it falls back on the request's object
		return nil
	}
	access := cluster.Access{By: cluster.Background, Verbs: []string{verb}, Group: r.Resource.Group, Resource: r.Resource.Name, Namespace: r.ObjectNamespace().Str()}
	if verb == "get" {
		access.Name = r.Name.Str()
	}
	denied := s.Denied(access, at)
	if denied != nil {
		denied.Text += ", so it cannot fetch the trigger"
	}
	return denied
}
