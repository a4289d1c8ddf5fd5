package judge

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/variables"
	"whymatch/engine/internal/celpolicy/webhook"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// call is the API server's decision about a policy's webhooks.
type call struct {
	sent *report.Step
	// hook is nil if the policy has no webhook.
	hook *delivery.Hook
	// conditions is nil unless the rules and selectors took the request and there are some.
	conditions *report.Step
}

func (s *selection) call() call {
	if admission := s.policy.Switch("admission"); !admission.BoolOr(true) {
		return call{sent: &report.Step{
			Kind: report.StepAdmission, Verdict: report.No, Want: report.Value{Text: "false", At: admission.FieldRange()},
			Text: "the policy has `evaluation.admission.enabled: false`, so no request is sent for it",
		}}
	}
	best := call{sent: &report.Step{Kind: report.StepWebhook, Verdict: report.No, Text: "a later policy of the same name replaces this one, and has no webhook"}}
	for i, hook := range s.webhooks.For(s.policy) {
		if this := s.callOf(hook); i == 0 || this.outweighs(best) {
			best = this
			best.hook = &hook.Hook
		}
	}
	return best
}

// outweighs prefers, of two calls that weigh the same, the one that got as far as its conditions.
func (c call) outweighs(other call) bool {
	if weight := delivery.Weight(c.sent) - delivery.Weight(other.sent); weight != 0 {
		return weight > 0
	}
	return c.sent.Verdict == report.No && c.conditions != nil && other.conditions == nil
}

func (s *selection) callOf(hook *webhook.Hook) call {
	sent := s.Route.Call(&hook.Hook)
	if !sent.Holds() || hook.Conditions == nil {
		return call{sent: sent}
	}
	c := newChecklist(s.State, hook.Conditions[0].Entry.Parent(), atAPIServer, variables.APIServer(s.Request))
	for _, condition := range hook.Conditions {
		c.checkGuarded(condition, s.Request)
	}
	conditions := c.atServer(hook.FailurePolicy)
	if s.policy.Host == expression.Generating {
		conditions = ignoringFailure(c.atServer(""), "in a GeneratingPolicy's webhook")
	}
	if len(conditions.Children) == 0 {
		return call{sent: sent}
	}
	// The details stand under the conditions' own stage, so they are only named here.
	brief := report.Step{Kind: report.StepCELConditions, Verdict: conditions.Verdict, Text: "the webhook's `matchConditions` " + plural[conditions.Verdict]}
	if conditions.Verdict == report.Unknown { // a limit decides even where that stage is not reached
		brief = conditions
	}
	return call{sent: new(report.All(sent.Kind, sent.Text, report.Range{}, append(slices.Clone(sent.Children), brief)...)), conditions: &conditions}
}

var plural = map[report.Verdict]string{report.Yes: "hold", report.No: "do not hold", report.Failed: "fail"}

func (c *checklist) atServer(failurePolicy string) report.Step {
	c.steps = slices.Clone(c.steps) // the step's sentences are added to
	step := c.step()
	switch {
	case step.Verdict != report.Failed:
	case failurePolicy == "Ignore":
		return ignoringFailure(step, underIgnore)
	case failurePolicy == "Fail":
		appendToReasons(&step, "; the API server refuses the request")
	}
	return step
}

// checkAtServer cannot leave an authorization check open, because only a limit leaves a delivery unknown.
func (c *checklist) checkAtServer(condition definition.Condition) report.Step {
	step := c.run.Check(condition.Expression)
	if step.PastLimit {
		return step
	}
	if verdict, asked := c.run.Denied(condition.Expression); asked {
		return report.Step{
			Verdict: verdict, Want: step.Want, Text: "only a cluster can make its authorization check, which is taken to be denied",
		}
	}
	return step
}

// checkGuarded evaluates a condition inside the tests that Kyverno wraps it in.
func (c *checklist) checkGuarded(condition webhook.Condition, r *request.Request) {
	kind := kube.KindOf(r.Object.Get("apiVersion").Str(), r.Object.Get("kind").Str())
	guardFails := condition.Kinds != nil && r.Object == nil
	switch comment, endsInComment := condition.FinalComment(); {
	case endsInComment && (condition.Kinds != nil || condition.OnlyOnCreate):
		if !c.has(report.Failed) {
			c.add(condition.Condition, report.Step{
				Verdict: report.Failed, Want: report.Value{At: condition.Range(comment)},
				Text: "Kyverno puts it in brackets for the webhook, and the comment at its end swallows the closing one",
			})
		}
		return
	case condition.OnlyOnCreate && !r.Is(kube.Create):
		return
	case condition.Kinds != nil && !guardFails && !slices.Contains(condition.Kinds, kind):
		return
	}
	step := c.checkAtServer(condition.Condition)
	isForAnotherKind := guardFails && !slices.Contains(condition.Kinds, r.Resource.GVK)
	switch {
	case step.PastLimit:
	case isForAnotherKind && (step.Holds() || c.has(report.Failed)):
		return
	case isForAnotherKind:
		step = guardFailure(step, "on a DELETE the copy that autogen makes for a "+condition.Kinds[0].Kind+" runs too, and there ")
	case guardFails && step.Verdict == report.No:
		step = guardFailure(step, "for a policy on Pods Kyverno adds a test of `object.kind`, which fails on a DELETE unless the condition holds, and ")
	}
	c.add(condition.Condition, step)
}

func guardFailure(inside report.Step, lead string) report.Step {
	reasons := inside.Reasons()
	inside.Decisive = true
	return report.Step{
		Verdict: report.Failed, Want: reasons[0].Want, Got: reasons[0].Got, Reads: report.FactOperation,
		Text: lead + expression.Clauses(reasons), Children: []report.Step{inside},
	}
}

// WebhookConditions evaluates the conditions of a webhook that ClusterPolicies and Policies use.
func WebhookConditions(hook *delivery.Hook, conditions []definition.Condition, s *rule.State) report.Step {
	c := newChecklist(s, hook.MatchConditions, atAPIServer, variables.APIServer(s.Request))
	for _, condition := range conditions {
		c.add(condition, c.checkAtServer(condition))
	}
	return c.atServer(hook.FailurePolicy)
}
