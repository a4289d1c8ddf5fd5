package judge

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/variables"
	"whymatch/engine/internal/celpolicy/webhook"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// call is the API server's decision about a policy's webhooks.
type call struct {
	sent *report.Step
	// conditions is nil unless the rules and selectors took the request and there are some.
	conditions *report.Step
}

func (j *judgement) call() call {
	if admission := j.policy.Switch("admission"); !admission.BoolOr(true) {
		return call{sent: &report.Step{
			Kind: delivery.StepAdmission, Verdict: report.No, Want: report.Value{Text: "false", At: admission.FieldRange()},
			Text: "the policy has `evaluation.admission.enabled: false`, so no request is sent for it",
		}}
	}
	best := call{sent: &report.Step{Kind: delivery.StepWebhook, Verdict: report.No, Text: "a later policy of the same name replaces this one, and has no webhook"}}
	for i, hook := range j.webhooks.For(j.policy) {
		if this := j.callOf(hook); i == 0 || this.rank() > best.rank() {
			best = this
		}
	}
	return best
}

// rank orders the calls of several webhooks: one that refuses the request decides, then one
// that may, then one that is made.
func (c call) rank() int {
	switch {
	case c.sent.Verdict == report.Failed:
		return 4
	case c.sent.Verdict == report.Unknown:
		return 3
	case c.sent.Holds():
		return 2
	case c.conditions != nil:
		return 1
	}
	return 0
}

func (j *judgement) callOf(hook *webhook.Hook) call {
	sent := j.route.Call(&hook.Hook)
	if !sent.Holds() || hook.Conditions == nil {
		return call{sent: sent}
	}
	c := j.newChecklist(hook.Conditions[0].Entry.Parent(), atAPIServer, variables.APIServer(j.request))
	for _, condition := range hook.Conditions {
		c.checkGuarded(condition, j.request)
	}
	conditions := c.atServer(hook.FailurePolicy)
	if j.policy.Host == expression.Generating {
		conditions = ignoringFailure(c.atServer(""), "in a GeneratingPolicy's webhook")
	}
	if len(conditions.Children) == 0 {
		return call{sent: sent}
	}
	// The details stand under the conditions' own stage, so they are only named here.
	brief := report.Step{Kind: stepConditions, Verdict: conditions.Verdict, Text: "the webhook's `matchConditions` " + plural[conditions.Verdict]}
	if conditions.Verdict == report.Unknown { // a limit decides even where that stage is not reached
		brief = conditions
	}
	return call{new(report.All(sent.Kind, sent.Text, report.Range{}, append(slices.Clone(sent.Children), brief)...)), &conditions}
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
		Text: lead + clauses(reasons), Children: []report.Step{inside},
	}
}

// WebhookConditions evaluates the conditions of a webhook that ClusterPolicies and Policies use.
func (s *Session) WebhookConditions(list *yamlnode.Node, conditions []definition.Condition, failurePolicy string, r *request.Request) report.Step {
	c := s.newChecklist(list, atAPIServer, variables.APIServer(r))
	for _, condition := range conditions {
		c.add(condition, c.checkAtServer(condition))
	}
	return c.atServer(failurePolicy)
}
