// Package judge answers for one CEL policy and one request, and evaluates the CEL in a ClusterPolicy.
package judge

import (
	"time"

	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/webhook"
	"whymatch/engine/internal/classic/exception"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/internal/trail"
	"whymatch/engine/report"
)

// Session is one evaluation of a scenario.
type Session struct {
	now    time.Time
	report func(report.Problem)
	// SeeksChanges is set during a search for flips.
	SeeksChanges bool
}

// NewSession starts one. Each limit that an expression passes is given to found.
func NewSession(now time.Time, found func(report.Problem)) *Session {
	return &Session{now: now, report: found}
}

// Installed is a policy with what surrounds it in the cluster.
type Installed struct {
	Policy *definition.Policy
	// Exceptions are those that name it.
	Exceptions []definition.Exception
	Webhooks   *webhook.Set
}

type judgement struct {
	*Session
	policy     *definition.Policy
	exceptions []definition.Exception
	webhooks   *webhook.Set
	request    *request.Request
	route      *delivery.Route
	gate       exception.Gate
	trail      *trail.Trail

	// These two are set by match.
	variant       *definition.Variant
	namesResource bool
}

// Judge adds a policy's stages to a trail, in the order of their precedence.
func (s *Session) Judge(t *trail.Trail, p Installed, r *request.Request, route *delivery.Route, gate exception.Gate) {
	j := &judgement{
		Session: s, policy: p.Policy, exceptions: p.Exceptions, webhooks: p.Webhooks,
		request: r, route: route, gate: gate, trail: t, variant: p.Policy.Variants[0],
	}
	broken, isLoaded := j.brokenException(), j.policy.Host == expression.ImageValidating // that kind compiles for each request
	if broken != nil && !isLoaded {
		t.Forbid(report.StageExceptions, broken, report.OutcomeExcepted)
	}
	matched := j.match()
	call, filters := j.deliver()
	t.Delivery = delivery.Of(call.sent, filters)

	// A selector that Kyverno cannot apply is an error only for a request that gets that far.
	excluded := j.exclude()
	if matched.Verdict == report.Failed && (t.Delivery != report.DeliveryDelivered || excluded != nil && excluded.Holds()) {
		t.Add(report.StageMatch, matched, "")
	} else {
		t.Require(report.StageMatch, matched, report.OutcomeNotMatched)
	}
	t.Forbid(report.StageExclude, excluded, report.OutcomeExcluded)

	stoppedAtServer := !t.Stopped() && call.conditions != nil && !call.conditions.Holds()
	if stoppedAtServer {
		j.addConditions(call.conditions)
	}
	t.Add(report.StageSent, call.sent, unless(call.sent, report.OutcomeNotSent))
	if r.Background {
		t.Label("scanned")
	}
	t.Add(report.StageFilters, filters, unless(filters, report.OutcomeFiltered))

	switch {
	case stoppedAtServer:
		t.Skip(report.StageExceptions)
	case t.Stopped():
		j.addEvaluation(evaluation{}, broken == nil || isLoaded)
	case broken != nil:
		j.addEvaluation(evaluation{exceptions: broken}, true)
	default:
		j.addEvaluation(j.evaluate(), true)
	}
	if t.Explain {
		j.annotate(call, stoppedAtServer)
	}
}

func unless(step *report.Step, outcome report.Outcome) report.Outcome {
	switch {
	case step == nil || step.Holds():
		return ""
	case step.Verdict == report.Unknown:
		return report.OutcomeUnknown
	}
	return outcome
}

func (j *judgement) addEvaluation(e evaluation, withExceptions bool) {
	conditionsFirst := j.policy.Host == expression.ImageValidating
	if conditionsFirst {
		j.addConditions(e.conditions)
	}
	switch {
	case !withExceptions:
	case e.exceptions == nil && j.exceptions != nil:
		j.trail.Skip(report.StageExceptions)
	default:
		j.trail.Forbid(report.StageExceptions, e.exceptions, report.OutcomeExcepted)
	}
	if !conditionsFirst {
		j.addConditions(e.conditions)
	}
	if e.images != nil {
		j.trail.Add(report.StagePreconditions, e.images, report.OutcomeError)
		j.trail.Label("images")
	}
}

func (j *judgement) addConditions(step *report.Step) {
	if step == nil && j.policy.Spec.Get("matchConditions").Len() > 0 {
		j.trail.Skip(report.StagePreconditions)
	} else {
		j.trail.Require(report.StagePreconditions, step, report.OutcomeSkipped)
	}
	j.trail.Label("matchConditions")
}

// deliver returns the API server's decision and Kyverno's filters, which a scan may lack.
func (j *judgement) deliver() (call, *report.Step) {
	p := j.policy
	if j.request.Background {
		return call{sent: j.scanned()}, j.route.ScanFilters()
	}
	var withheld []report.Step
	if p.Targets() != nil && !p.Switch("mutateExisting").BoolOr(false) {
		withheld = append(withheld, report.Step{
			Kind: delivery.StepHandler, Verdict: report.No, Want: report.Value{At: p.Targets().HeadRange()},
			Text: "a policy with `targetMatchConstraints` is triggered only if it has `evaluation.mutateExisting.enabled: true`",
		})
	}
	if p.Host == expression.Mutating || p.Host == expression.Generating {
		isTriggered := p.Host == expression.Generating || p.Targets() != nil
		withheld = append(withheld, j.route.NotTriggered("this "+p.Kind, isTriggered, p.Spec.Get("evaluation", "skipBackgroundRequests"))...)
	}
	return j.call(), delivery.And(j.route.Filters(), withheld...)
}

// ignoresFailures is the policy's failurePolicy, unless the admission controller is told to ignore all.
func (j *judgement) ignoresFailures() bool {
	return j.policy.IgnoresFailures() || !j.request.Background && j.gate.Cluster.Settings.ForceIgnore.IsOn()
}

func (j *judgement) scanned() *report.Step {
	switch off := j.policy.Switch("background"); {
	case j.policy.Host == expression.Generating:
		return delivery.NotScanned(j.policy.Node.Get("kind"), "scans do not run a "+j.policy.Kind)
	case !off.BoolOr(true):
		return delivery.NotScanned(off, "the policy has `evaluation.background.enabled: false`, so scans leave it out")
	}
	return j.route.ScanCovers(j.policy.Policy)
}
