package classic

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// annotate adds what the outcome alone could mislead about.
func (s *selection) annotate() {
	if s.listed.Origin != nil {
		s.stages.Trace.Generated = autogen.Selection(s.listed)
	}
	switch s.stages.Outcome {
	case report.OutcomeNotMatched:
		s.autogenFor()
	case report.OutcomeNotSent:
		if sent := s.stages.Step(report.StageSent); sent.Verdict == report.Failed {
			s.stages.Trace.Recorded = "The API server refuses the request, and Kyverno never sees it."
		}
	case "":
		s.applies()
	}
}

// autogenFor tells a Pod rule's reader what becomes of a controller.
func (s *selection) autogenFor() {
	resource := s.Request.Resource
	if !kube.IsPodController(resource.GVK) || resource.SubResource != "" {
		return
	}
	if off := s.autogen.Off(s.listed); off != nil {
		s.stages.Note("autogen-off", off.Node.HeadRange(), "Autogen would carry this Pod rule over to a "+report.Code(resource.Kind)+", but it is off: "+off.Why+". The Pods are still judged, when the controller creates them.")
		return
	}
	for _, generated := range s.autogen.Rules {
		if generated.Origin == s.listed && slices.ContainsFunc(generated.Match.Kinds(), func(kind policy.Kind) bool { return kind.Kind == resource.Kind }) {
			s.stages.Note("autogen-variant", s.listed.Node.Nearest("name").FieldRange(), "A "+report.Code(resource.Kind)+" is judged by "+report.Code(generated.Name)+", which autogen makes from this rule. See that result.")
		}
	}
}

func (s *selection) applies() {
	r := s.Request
	validate := s.listed.Node.Get("validate")
	if r.Is(kube.Delete) && (validate.Has("pattern") || validate.Has("anyPattern") || validate.Has("podSecurity")) {
		s.stages.Note("pattern-on-delete", validate.HeadRange(), "On a DELETE there is no new object to check, so this body gives no result and blocks nothing. Only `deny` can stop a deletion.")
	}
	s.stages.Trace.ClusterChecks = rule.ClusterChecks(s.Policy, r, s.listed.IsMutating())
}
