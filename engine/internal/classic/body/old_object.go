package body

import (
	"cmp"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/match"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno: validateOldObject and matchResource in pkg/engine/handlers/validation.

// allowsOldViolation goes by the written action, and knows nothing of overrides.
func (v *validation) allowsOldViolation() bool {
	action := cmp.Or(v.body.Get("failureAction").Str(), v.Policy.Spec.Get("validationFailureAction").Str())
	return v.Request.Is(kube.Update) && strings.EqualFold(action, "Enforce") && v.body.Get("allowExistingViolations").BoolOr(true)
}

func (v *validation) spareOldViolation(violation rule.Effect) rule.Effect {
	return v.spareIfOldFails(violation, func() rule.Effect {
		v.subject = place.Object(v.Request.OldObject)
		return v.check()
	})
}

// spareIfOldFails turns a violation into a skip if the old object violates the rule too.
func (v *validation) spareIfOldFails(violation rule.Effect, judgeOld func() rule.Effect) rule.Effect {
	step := report.Step{
		Kind: report.StepOldObject, Reads: report.FactOldObject, Want: report.Value{At: v.body.Nearest("allowExistingViolations").HeadRange()},
		Got: report.Value{At: v.Request.OldObject.HeadRange()},
	}
	if obstacle := v.whyOldIsNotJudged(); obstacle != nil {
		violation.Step.Notes = append(violation.Step.Notes, *obstacle)
		return violation
	}
	old := v.notLogged(report.StepOldObject, "the check for an old violation", v.body)
	if !v.Request.LacksOldObject() {
		v.Scope.TurnToOldObject()
		old = judgeOld()
	}
	step.Children = []report.Step{report.Decisive(violation.Step), old.Step}
	switch old.Status {
	case report.StatusFail:
		step.Verdict = report.NotRun
		step.Text = violation.Step.Reasons()[0].Text + ", but the old object violates the rule too, and Kyverno lets an existing violation through"
		return rule.Effect{Status: report.StatusSkip, Step: step}
	case report.StatusUnknown:
		step.Verdict = report.Unknown
		step.Text = "the object violates the rule, which counts only if the old one does not, and " + old.Step.Reasons()[0].Text
		return rule.Effect{Status: report.StatusUnknown, Step: step}
	}
	return violation
}

// whyOldIsNotJudged returns nil if Kyverno goes on to the old object.
func (v *validation) whyOldIsNotJudged() *report.Note {
	note := &report.Note{Code: "old-violation-counts"}
	// Kyverno hands the preconditions over in a type that it cannot evaluate, and takes that for false.
	if preconditions := v.Rule.Node.Get("preconditions"); !preconditions.IsNull() {
		note.At = preconditions.HeadRange()
		note.Text = "Kyverno never lets an existing violation through in a rule that has `preconditions`."
		return note
	}
	checker := match.NewChecker(v.oldCreation(), true)
	selected := checker.Match(v.Policy, v.Rule)
	if selected.Verdict != report.No && (v.Rule.Exclude.IsEmpty() || checker.Exclude(v.Rule).Verdict != report.Yes) {
		return nil
	}
	note.At = v.Rule.Match.Node.HeadRange()
	note.Text = "Kyverno lets an existing violation through only if the rule would select a `CREATE` of the old object by an unknown user, and it would not."
	return note
}

// oldCreation is the request that Kyverno matches the rule against: the old object under its own
// kind, created by a made-up user.
func (v *validation) oldCreation() *request.Request {
	r := v.Request.WithObjects(v.Request.OldObject, nil)
	r.LacksObject = r.LacksObject || v.Request.LacksOldObject()
	r.Operation = yamlnode.From(kube.Create)
	r.Username = yamlnode.From("kyverno:kyverno-invalid-controller")
	r.Groups = yamlnode.From([]string{"kyverno:invalidgroup"})
	r.Roles = yamlnode.From([]string{"kyverno:invalidrole"})
	r.ClusterRoles = r.Roles
	r.LacksRequester = false
	r.Resource = new(*r.Resource)
	r.Resource.GVK = r.Kind
	r.Resource.SubResource = ""
	return r
}
