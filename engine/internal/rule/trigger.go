package rule

import (
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// TriggerDenied returns the step that fails if the background controller may not fetch the request's
// object with a verb, or nil. Kyverno: GetTrigger in pkg/background/common/resource.go.
func (s *State) TriggerDenied(verb string, at report.Range) *report.Step {
	r := s.Request
	if verb == "" || r.Resource.SubResource != "" {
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
