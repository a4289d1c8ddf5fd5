package classic

import (
	"cmp"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/body"
	"whymatch/engine/internal/classic/webhook"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
)

// addGrounds gives the reasons for the consequences that the stakes have.
func (l *logic) addGrounds(stakes *rule.Stakes, s *rule.State) {
	first := webhook.ActionOf(l.Policy, l.definition, s.Request)
	if !l.isAwaited(s) {
		stakes.WhyViolation = l.actionGround(first)
		if !stakes.IsDeferred {
			stakes.WhyViolation.Clause += ", and the policy has `emitWarning`"
		}
		stakes.WhyError = stakes.WhyViolation
		return
	}
	final := l.webhooks.BlockingAction(l.Policy, l.definition, s.Request)
	stakes.WhyViolation = l.actionGround(final)
	stakes.WhyError = s.FailureGround(cmp.Or(l.Policy.Spec.Get("webhookConfiguration", "failurePolicy"), l.Policy.Spec.Get("failurePolicy")))
	switch {
	case l.definition.Type() == policy.VerifyImages && stakes.Error == rule.Reported:
		stakes.WhyError = rule.Ground{Clause: "no image fits, so Kyverno does not get as far"}
	case l.definition.Type() != policy.Validate:
	case first.Enforce && !final.Enforce:
		stakes.WhyViolation = rule.Ground{At: first.Node.FieldRange(), Clause: overrideIsLost}
	case first.Enforce && stakes.Error == rule.Blocks:
		stakes.WhyError.Clause = stakes.WhyViolation.Clause + ", and " + stakes.WhyError.Clause
	case !first.Enforce && stakes.Error == rule.Blocks:
		stakes.WhyError.Clause += ", and " + l.whyAwaited() + ", so Kyverno waits even for its `Audit` rules"
	}
	if l.definition.Type() == policy.Validate && s.Request.Is(kube.Update) && stakes.Violation == rule.Blocks {
		stakes.SparesOld, stakes.WhyNotSpared = body.Run{State: s, Policy: l.Policy, Rule: l.definition}.SparesOldViolation()
	}
}

const overrideIsLost = "an override says `Enforce`, but when Kyverno decides on blocking, a rule's own action beats the policy's overrides, " +
	"an override needs both its `namespaces` and its selector, and the namespace has no labels unless some rule has a `namespaceSelector`"

func (l *logic) actionGround(action webhook.Action) rule.Ground {
	if action.Node == nil {
		return rule.Ground{Clause: "with no `failureAction`, the action is `Audit`", At: l.definition.Node.Nearest(string(l.definition.Type())).HeadRange()}
	}
	source := "the action is "
	switch {
	case action.IsOverride:
		source = "an override for this namespace makes the action "
	case action.Enforce && l.definition.Node.Get("verifyImages").Len() > 1:
		source = "one entry's action counts for all of `verifyImages`, and it is "
	}
	if action.Enforce {
		return rule.Ground{Clause: source + "`Enforce`", At: action.Node.FieldRange()}
	}
	return rule.Ground{Clause: source + "`Audit`", At: action.Node.FieldRange()}
}

func (l *logic) whyAwaited() string {
	if l.Policy.MatchConditions().Len() > 0 {
		return "its `matchConditions` give the policy a webhook of its own"
	}
	return "the policy also verifies images"
}
