package classic

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/body"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/match"
	"whymatch/engine/internal/classic/webhook"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// view is what all rules share of one state of a request.
type view struct {
	*rule.State
	checker   *match.Checker
	reach     *webhook.Reach
	variables *condition.Variables
}

func viewOf(s *rule.State) *view {
	return rule.Cached(&s.Cache, func() *view {
		return &view{s, match.NewChecker(s.Request, !s.Explain), webhook.NewReach(s.Route, s.Request), environmentOf(s.Evaluation).Variables(s.Request, s.Received)}
	})
}

func environmentOf(e *rule.Evaluation) *condition.Environment {
	return rule.Cached(&e.Cache, func() *condition.Environment {
		decode := e.DecodeX509
		if decode == nil {
			decode = func(string) (map[string]any, error) {
				e.NeedsX509 = true
				return nil, jmespath.ErrNoX509
			}
		}
		return condition.NewEnvironment(e, decode)
	})
}

// selection is one rule on its way to its body.
type selection struct {
	*installedPolicy
	*view
	stages *rule.Stages
	// listed is the rule as the policy's status lists it, and running is what Kyverno's engine runs
	// for this request. They differ only for a generated validate rule.
	listed, running *policy.Rule
	scope           *condition.Scope
	// storedBy is the earlier rule after which Kyverno has stored `request.object` anew, or nil.
	storedBy *rule.Rule
}

// Select implements rule.Logic.
func (l *logic) Select(state *rule.State, earlier []rule.Finding, stages *rule.Stages) rule.Body {
	s := selection{installedPolicy: l.installedPolicy, view: viewOf(state), stages: stages, listed: l.asIfInstalled(state)}
	s.match()
	s.exclude()
	switch {
	case s.AsCLI:
		s.handOver()
	case s.Request.Background:
		s.scan()
	default:
		s.deliver()
	}
	s.applyRules(earlier)
	s.findStoredObject(earlier)
	s.conditions()
	if s.AsCLI && stages.Stopped() && s.running.Type() == policy.VerifyImages {
		stages.IsUnrecorded = !hasImageThatFits(s.State, s.running)
	}
	if s.Explain {
		s.annotate()
	}
	if stages.Stopped() {
		s.noteStoredObject(earlier, rule.Effect{})
		return nil
	}
	return s.body(earlier)
}

// body has a copy of the selection, which keeps that of a stopped rule off the heap.
func (s selection) body(earlier []rule.Finding) rule.Body {
	return func() rule.Effect {
		effect := s.runBody(earlier)
		s.noteStoredObject(earlier, effect)
		return effect
	}
}

func (s *selection) runBody(earlier []rule.Finding) rule.Effect {
	return body.Run{State: s.State, Policy: s.Policy, Rule: s.running, Scope: s.scope, Earlier: earlier, Exceptions: s.exceptions}.Effect()
}

// asIfInstalled stands a generated rule in for a refused policy's written one, if that is what
// the request would meet. A refused policy has no results for its generated rules.
func (l *logic) asIfInstalled(s *rule.State) *policy.Rule {
	kind := s.Request.Resource.GVK
	if !l.Refused || l.definition.Match.Names(kind) {
		return l.definition
	}
	for _, generated := range l.autogen.Rules {
		if generated.Origin == l.definition && generated.Match.Names(kind) {
			return generated
		}
	}
	return l.definition
}

func (s *selection) match() {
	s.running = s.listed
	isGenerated := true
	if s.listed.Origin != nil && s.listed.Type() == policy.Validate {
		forKind := s.autogen.ForKind(s.listed, s.Request.Resource.Kind)
		isGenerated = forKind != nil
		s.running = cmp.Or(forKind, s.listed)
	}
	step := s.checker.Match(s.Policy, s.running)
	if obstacle := s.obstacleBeyond(&step, isGenerated); obstacle != nil {
		step = report.All(report.StepMatch, "all of these must hold", step.Want.At, step, *obstacle)
	}
	s.stages.Require(report.StageMatch, s.afterConversion(&step), report.OutcomeNotMatched)
}

// afterConversion leaves a match open that fails only on a version which Kyverno never sees.
func (s *selection) afterConversion(matched *report.Step) *report.Step {
	if matched.Verdict != report.No || s.Request.Background || !s.Policy.Admission() {
		return matched
	}
	converted := s.Route.Converted(s.webhooks.HookOf(s.Policy, s.running.IsMutating()))
	if converted == nil {
		return matched
	}
	step := match.NewChecker(converted, !s.Explain).Match(s.Policy, s.running)
	if step.Verdict == report.No {
		return &step
	}
	return s.Route.UnknownConversion(converted, step.Want)
}

// obstacleBeyond finds why Kyverno passes over a rule whose match holds, or returns nil.
func (s *selection) obstacleBeyond(matched *report.Step, isGenerated bool) *report.Step {
	r := s.Request
	switch {
	case !matched.Holds():
	case !isGenerated:
		return &report.Step{
			Kind: report.StepAutogen, Verdict: report.No, Want: matched.Want, Got: r.KindNode().Located(r.Resource.Kind),
			Text: "Kyverno generates a validate rule only for a kind that is among the policy's autogen controllers by name, and " + report.Code(r.Resource.Kind) + " is not",
		}
	case s.running.IsTriggered() && r.Is(kube.Delete) && !s.AsCLI && !slices.ContainsFunc(s.running.Match.Filters(), listsDelete):
		return &report.Step{
			Kind: report.StepOperations, Verdict: report.No, Want: matched.Want, Got: r.Operation.Located(kube.Delete),
			Text: "a deletion triggers a " + string(s.running.Type()) + " rule only if `match` lists `DELETE` in `operations`",
		}
	}
	return nil
}

func listsDelete(f *policy.Filter) bool { return slices.Contains(f.Operations.Strings(), kube.Delete) }

func (s *selection) exclude() {
	switch {
	case s.running.Exclude.IsEmpty():
		s.stages.Add(report.StageExclude, nil, "")
	case s.Explain || !s.stages.Stopped():
		s.stages.Forbid(report.StageExclude, new(s.checker.Exclude(s.running)), report.OutcomeExcluded)
	}
}

func (s *selection) scan() {
	s.stages.Deliver(s.reach.Scanned(s.Policy, s.running), s.Route.ScanFilters(), true)
}

func (s *selection) deliver() {
	sent := s.reach.Sent(s.webhooks, s.demand, s.running)
	filters := s.reach.Filters(s.running)
	if s.Policy.MatchConditions().Len() > 0 && sent.Holds() && filters.Holds() {
		filters = delivery.And(filters, s.CEL.EngineConditions(s.Policy, s.asReceived()))
	}
	if !s.stages.Stopped() {
		filters = delivery.And(filters, s.reach.Withheld(s.demand, s.running)...)
	}
	s.stages.Deliver(sent, filters, false)
}

// handOver is the CLI's delivery.
func (s *selection) handOver() {
	s.stages.Deliver(rule.HandedOver(), nil, false)
	s.stages.IsSilent = s.running.Type() == policy.Generate
}

// asReceived is for what Kyverno asks once for a whole policy, before its rules change the object.
func (s *selection) asReceived() *rule.State {
	if s.Received == s.Request.Object {
		return s.State
	}
	return s.Evaluation.State(s.Request.WithObjects(s.Received, s.Request.OldObject))
}
