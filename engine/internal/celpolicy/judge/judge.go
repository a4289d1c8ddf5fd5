// Package judge answers for one CEL policy and one request, and evaluates the CEL in a ClusterPolicy.
package judge

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/webhook"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Installed is a policy with what surrounds it in the cluster.
type Installed struct {
	Policy *definition.Policy
	// Exceptions are those that name it.
	Exceptions []definition.Exception
	Webhooks   *webhook.Set
}

// selection is one policy on its way to its body.
type selection struct {
	*rule.State
	policy     *definition.Policy
	exceptions []definition.Exception
	webhooks   *webhook.Set
	stages     *rule.Stages

	// These two are set by match.
	chosen        *definition.Rule
	namesResource bool
	// allowed is the value of `exceptions`, once they have been checked.
	allowed *yamlnode.Node
	// validated is set for a custom controller, whose Pod templates each go through conditions and body in turn.
	validated *rule.Effect
}

func (p *Installed) selection(state *rule.State, stages *rule.Stages) *selection {
	return &selection{State: state, policy: p.Policy, exceptions: p.Exceptions, webhooks: p.Webhooks, stages: stages, chosen: p.Policy.Written()}
}

// Select implements rule.Logic.
func (p *Installed) Select(state *rule.State, _ []rule.Finding, stages *rule.Stages) rule.Body {
	s := p.selection(state, stages)
	broken := s.brokenException()
	isLoaded := s.policy.Host == expression.ImageValidating // that kind compiles for each request
	if broken != nil && !isLoaded {
		stages.Forbid(report.StageExceptions, broken, report.OutcomeExcepted)
	}
	matched := s.match()
	call, filters := s.deliver()
	matched = s.afterConversion(matched, call.hook)

	// A selector that Kyverno cannot apply is an error only for a request that gets that far.
	excluded := s.exclude()
	if matched.Verdict == report.Failed && (delivery.Of(call.sent, filters) != report.DeliveryDelivered || excluded != nil && excluded.Holds()) {
		stages.Add(report.StageMatch, matched, "")
	} else {
		stages.Require(report.StageMatch, matched, report.OutcomeNotMatched)
	}
	stages.Forbid(report.StageExclude, excluded, report.OutcomeExcluded)

	stoppedAtServer := !stages.Stopped() && call.conditions != nil && !call.conditions.Holds()
	if stoppedAtServer {
		s.addConditions(call.conditions)
	}
	stages.Deliver(call.sent, filters, s.Request.Background)

	switch {
	case stoppedAtServer:
		stages.Skip(report.StageExceptions, true)
	case stages.Stopped():
		s.addEvaluation(evaluation{}, broken == nil || isLoaded)
	case broken != nil:
		s.addEvaluation(evaluation{exceptions: broken}, true)
	default:
		s.addEvaluation(s.evaluate(), true)
	}
	if s.AsCLI {
		s.noteSilence()
	}
	if s.Explain {
		s.annotate(call, stoppedAtServer)
	}
	return s.body
}

// afterConversion leaves a match open that fails only on a version which Kyverno never sees.
func (s *selection) afterConversion(matched *report.Step, hook *delivery.Hook) *report.Step {
	if matched.Verdict != report.No {
		return matched
	}
	converted := s.Route.Converted(hook)
	if converted == nil {
		return matched
	}
	other := *s
	other.State = s.Evaluation.State(converted)
	step := other.match()
	if step.Verdict == report.No {
		return step
	}
	return s.Route.UnknownConversion(converted, step.Want)
}

func (s *selection) addEvaluation(e evaluation, withExceptions bool) {
	conditionsFirst := s.policy.Host == expression.ImageValidating
	if conditionsFirst {
		s.addConditions(e.conditions)
	}
	switch {
	case !withExceptions:
	case e.exceptions == nil && s.exceptions != nil:
		s.stages.Skip(report.StageExceptions, true)
	default:
		s.stages.Forbid(report.StageExceptions, e.exceptions, report.OutcomeExcepted)
	}
	if !conditionsFirst {
		s.addConditions(e.conditions)
	}
	if e.images != nil {
		s.stages.Add(report.StagePreconditions, e.images, report.OutcomeError)
		s.stages.Label("images")
	}
}

func (s *selection) addConditions(step *report.Step) {
	if step == nil && s.policy.Spec.Get("matchConditions").Len() > 0 {
		s.stages.Skip(report.StagePreconditions, true)
	} else {
		s.stages.Require(report.StagePreconditions, step, report.OutcomeSkipped)
	}
	s.stages.Label("matchConditions")
}

// deliver returns the API server's decision and Kyverno's filters, which a scan may lack.
func (s *selection) deliver() (call, *report.Step) {
	p := s.policy
	if s.AsCLI {
		return call{sent: rule.HandedOver()}, nil
	}
	if s.Request.Background {
		return call{sent: s.scanned()}, s.Route.ScanFilters()
	}
	var withheld []report.Step
	if p.Targets() != nil && !p.Switch("mutateExisting").BoolOr(false) {
		withheld = append(withheld, report.Step{
			Kind: report.StepHandler, Verdict: report.No, Want: report.Value{At: p.Targets().HeadRange()},
			Text: "a policy with `targetMatchConstraints` is triggered only if it has `evaluation.mutateExisting.enabled: true`",
		})
	}
	if p.Host == expression.Mutating || p.Host == expression.Generating {
		isTriggered := p.Host == expression.Generating || p.Targets() != nil
		withheld = append(withheld, s.Route.NotTriggered("this "+p.Kind, isTriggered, p.Spec.Get("evaluation", "skipBackgroundRequests"))...)
	}
	return s.call(), delivery.And(s.Route.Filters(), withheld...)
}

// ignoresFailures is the policy's failurePolicy, unless the admission controller is told to ignore all.
func (s *selection) ignoresFailures() bool {
	return s.policy.IgnoresFailures() || !s.Request.Background && s.Cluster.Settings.ForceIgnore.IsOn()
}

func (s *selection) scanned() *report.Step {
	switch off := s.policy.Switch("background"); {
	case s.policy.Host == expression.Generating:
		return delivery.NotScanned(s.policy.Node.Get("kind"), "scans do not run a "+s.policy.Kind)
	case !off.BoolOr(true):
		return delivery.NotScanned(off, "the policy has `evaluation.background.enabled: false`, so scans leave it out")
	}
	return s.Route.ScanCovers(s.policy.Policy)
}
