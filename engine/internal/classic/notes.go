package classic

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/internal/classic/webhook"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// annotate adds what the outcome alone could mislead about.
func (s *selection) annotate(stakes rule.Stakes) {
	if s.listed.Origin != nil {
		s.stages.Trace.Generated = autogen.Selection(s.listed)
	}
	switch s.stages.Outcome {
	case report.OutcomeNotMatched:
		s.autogenFor()
	case report.OutcomeError:
		s.errorEffect(stakes)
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

func (s *selection) errorEffect(stakes rule.Stakes) {
	switch {
	case s.stages.ErrorIsViolation:
		s.stages.Trace.Recorded = "Kyverno records `fail`: an error in `celPreconditions` counts as a violation, whatever the `failurePolicy`."
		s.stages.Trace.Enforcement = s.enforcement()
	case s.Request.Background || s.listed.IsTriggered():
	case s.Cluster.Settings.ForceIgnore.IsOn():
		s.stages.Trace.Recorded = "Kyverno records `error`. With " + s.Cluster.Settings.ForceIgnore.String() + " the request goes through."
	case s.Policy.FailurePolicy() == "Ignore":
		s.stages.Trace.Recorded = "Kyverno records `error`. With `failurePolicy: Ignore` the request goes through."
	case s.listed.Type() == policy.Mutate:
		s.stages.Trace.Recorded = "Kyverno records `error`, and in a mutate rule that blocks the request."
	case webhook.ActionOf(s.Policy, s.listed, s.Request).Enforce:
		s.stages.Trace.Recorded = "Kyverno records `error`, and under `Enforce` that blocks the request."
	case stakes.Error == rule.Blocks:
		s.stages.Trace.Recorded = "Kyverno records `error`. That blocks the request even under `Audit`, since the policy has a webhook of its own or verifies images."
	default:
		s.stages.Trace.Recorded = "Kyverno records `error`. Under `Audit` the request goes through."
	}
}

func (s *selection) applies() {
	r := s.Request
	validate := s.listed.Node.Get("validate")
	if r.Is(kube.Delete) && (validate.Has("pattern") || validate.Has("anyPattern") || validate.Has("podSecurity")) {
		s.stages.Note("pattern-on-delete", validate.HeadRange(), "On a DELETE there is no new object to check, so this body gives no result and blocks nothing. Only `deny` can stop a deletion.")
	}
	s.stages.Trace.Enforcement = s.enforcement()
	s.stages.Trace.ClusterChecks = rule.ClusterChecks(s.Policy, r, s.listed.IsMutating())
}

func (s *selection) enforcement() *report.Note {
	r := s.Request
	action := s.action()
	note := &report.Note{Code: "audit", At: action.Node.FieldRange()}
	source := "the action is "
	if action.IsOverride {
		source = "an override for this namespace makes the action "
	}
	first := webhook.ActionOf(s.Policy, s.listed, r)
	allowExisting := s.listed.Node.Get("validate", "allowExistingViolations")
	switch {
	case s.listed.Type() == policy.Mutate:
		return nil
	case s.listed.IsTriggered():
		note.Code = "triggered"
		note.Text = "A " + string(s.listed.Type()) + " rule never blocks. The background controller does its work afterwards, and needs RBAC permissions for it."
	case r.Background:
		note.Code = "scan"
		note.Text = "A scan never blocks or changes an object: a violation goes to a policy report."
	case !action.Enforce && first.Enforce && first.IsOverride:
		note.At = first.Node.FieldRange()
		note.Text = "A violation only warns, although an override says `Enforce`. When Kyverno decides on blocking, a rule's own action beats the policy's overrides, " +
			"an override needs both its names and its selector, and the namespace has no labels unless some rule has a `namespaceSelector`."
	case action.Node == nil:
		note.At = s.listed.Node.Nearest(string(s.listed.Type())).HeadRange()
		note.Text = "A violation is only reported, not blocked: with no `failureAction`, the action is `Audit`."
	case !action.Enforce:
		note.Text = "A violation is only reported, not blocked: " + source + "`Audit`."
	case r.Is(kube.Update) && s.listed.Type() == policy.Validate && !s.stages.ErrorIsViolation && allowExisting.BoolOr(true):
		note.Code = "enforce-new"
		note.Text = "A new violation blocks the request: " + source + "`Enforce`. An object that already violated the rule is let through, unless `allowExistingViolations` is `false`."
	default:
		note.Code = "enforce"
		note.Text = "A violation blocks the request: " + source + "`Enforce`."
	}
	return note
}

// action is the one that decides whether a violation blocks.
func (s *selection) action() webhook.Action {
	if s.listed.Type() == policy.Validate && !s.demand.Awaits(s.listed, s.Request) {
		return webhook.ActionOf(s.Policy, s.listed, s.Request)
	}
	return s.webhooks.BlockingAction(s.Policy, s.listed, s.Request)
}
