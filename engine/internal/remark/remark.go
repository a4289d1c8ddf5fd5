// Package remark adds to a trace what an outcome alone could mislead about.
package remark

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/internal/trail"
	"whymatch/engine/report"
)

// Rule is a rule of a ClusterPolicy or a Policy, with the request that it was judged on.
type Rule struct {
	Policy   *policy.Policy
	Rule     *policy.Rule
	Autogen  *autogen.Generation
	Request  *request.Request
	Settings *cluster.Settings
	// Mutation is a mutate rule that applies before this one, or nil.
	Mutation *report.RuleInfo
}

// AddTo adds the remarks that fit the trail's outcome.
func (s Rule) AddTo(t *trail.Trail) {
	if s.Rule.Origin != nil {
		t.Trace.Generated = autogen.Selection(s.Rule)
	}
	switch t.Outcome {
	case report.OutcomeNotMatched:
		s.autogenFor(t)
	case report.OutcomeError:
		s.errorEffect(t)
	case report.OutcomeNotSent:
		if sent := t.Step(report.StageSent); sent.Verdict == report.Failed {
			t.Trace.Recorded = "The API server refuses the request, and Kyverno never sees it."
		}
	case "":
		s.applies(t)
	}
	Mutation(t, s.Mutation)
}

// autogenFor tells a Pod rule's reader what becomes of a controller.
func (s Rule) autogenFor(t *trail.Trail) {
	resource := s.Request.Resource
	if autogen.Controllers[resource.Kind] != resource.String() || resource.SubResource != "" {
		return
	}
	if off := s.Autogen.Off(s.Rule); off != nil {
		t.Note("autogen-off", off.Node.HeadRange(), "Autogen would carry this Pod rule over to a "+report.Code(resource.Kind)+", but it is off: "+off.Why+". The Pods are still judged, when the controller creates them.")
		return
	}
	for _, generated := range s.Autogen.Rules {
		if generated.Origin == s.Rule && slices.ContainsFunc(generated.Match.Kinds(), func(kind policy.Kind) bool { return kind.Kind == resource.Kind }) {
			t.Note("autogen-variant", s.Rule.Node.Nearest("name").FieldRange(), "A "+report.Code(resource.Kind)+" is judged by "+report.Code(generated.Name)+", which autogen makes from this rule. See that result.")
		}
	}
}

func (s Rule) errorEffect(t *trail.Trail) {
	switch {
	case s.Request.Background || s.Rule.IsTriggered():
	case s.Settings.ForceIgnore.IsOn():
		t.Trace.Recorded = "Kyverno records `error`. With " + s.Settings.ForceIgnore.String() + " the request goes through."
	case s.Policy.FailurePolicy() == "Ignore":
		t.Trace.Recorded = "Kyverno records `error`. With `failurePolicy: Ignore` the request goes through."
	case s.Rule.Type() == policy.Mutate:
		t.Trace.Recorded = "Kyverno records `error`, and in a mutate rule that blocks the request."
	case delivery.ActionOf(s.Policy, s.Rule, s.Request).Enforce:
		t.Trace.Recorded = "Kyverno records `error`, and under `Enforce` that blocks the request."
	default:
		t.Trace.Recorded = "Kyverno records `error`. Under `Audit` the request goes through."
	}
}

func (s Rule) applies(t *trail.Trail) {
	r, validate := s.Request, s.Rule.Node.Get("validate")
	if r.Is(kube.Delete) && (validate.Has("pattern") || validate.Has("anyPattern") || validate.Has("podSecurity")) {
		t.Note("pattern-on-delete", validate.HeadRange(), "On a DELETE there is no new object to check, so this body gives no result and blocks nothing. Only `deny` can stop a deletion.")
	}
	if one := s.Policy.Spec.Get("applyRules"); one.Str() == "One" && s.Policy.Rules[0] != s.Rule && s.Policy.Rules[0] != s.Rule.Origin {
		t.Note("apply-rules-one", one.FieldRange(), "With `applyRules: One`, Kyverno stops after the first rule that gives a result. This rule is judged alone here, and runs only if no rule above it does.")
	}
	t.Trace.Enforcement = s.enforcement()
	t.Trace.ClusterChecks = ClusterChecks(s.Policy, r, s.Rule.IsMutating())
}

func (s Rule) enforcement() *report.Note {
	r, action := s.Request, delivery.ActionOf(s.Policy, s.Rule, s.Request)
	note := &report.Note{Code: "audit", At: action.Node.FieldRange()}
	source := "the action is "
	if action.IsOverride {
		source = "an override for this namespace makes the action "
	}
	allowExisting := s.Rule.Node.Get("validate", "allowExistingViolations")
	switch {
	case s.Rule.Type() == policy.Mutate:
		return nil
	case s.Rule.IsTriggered():
		note.Code, note.Text = "triggered", "A "+string(s.Rule.Type())+" rule never blocks. The background controller does its work afterwards, and needs RBAC permissions for it."
	case r.Background:
		note.Code, note.Text = "scan", "A scan never blocks or changes an object: a violation goes to a policy report."
	case action.Node == nil:
		note.At, note.Text = s.Rule.Node.Nearest(string(s.Rule.Type())).HeadRange(), "A violation is only reported, not blocked: with no `failureAction`, the action is `Audit`."
	case !action.Enforce:
		note.Text = "A violation is only reported, not blocked: " + source + "`Audit`."
	case r.Is(kube.Update) && s.Rule.Type() == policy.Validate && allowExisting.BoolOr(true):
		note.Code, note.Text = "enforce-new", "A new violation blocks the request: "+source+"`Enforce`. An object that already violated the rule is let through, unless `allowExistingViolations` is `false`."
	default:
		note.Code, note.Text = "enforce", "A violation blocks the request: "+source+"`Enforce`."
	}
	return note
}

// Mutation warns where an earlier change to the object could give another outcome.
func Mutation(t *trail.Trail, earlier *report.RuleInfo) {
	if earlier == nil || t.Outcome == report.OutcomeNotSent || t.Outcome == report.OutcomeFiltered {
		return
	}
	onlyKinds := true
	t.Step(report.StageMatch).WalkDecisive(func(step *report.Step) { onlyKinds = onlyKinds && (step.Group || step.Kind == "kinds") })
	if t.Outcome == report.OutcomeNotMatched && onlyKinds {
		return
	}
	name := strings.TrimSuffix(earlier.Policy+"/"+earlier.Rule, "/")
	t.Note("earlier-mutation", earlier.At, "The mutation "+report.Code(name)+" applies first, so in a cluster this rule sees the changed object. Here it is judged on the request as written.")
}
