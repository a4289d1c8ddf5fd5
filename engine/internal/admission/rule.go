package admission

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/accept"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/exception"
	"whymatch/engine/internal/classic/match"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/remark"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/internal/trail"
	"whymatch/engine/report"
)

// judgeRule takes a rule of a ClusterPolicy or a Policy through the outcomes, in their order.
func (h *Hearing) judgeRule(e *Entry, t *trail.Trail) {
	rule, matched := h.match(e)
	t.Require(report.StageMatch, &matched, report.OutcomeNotMatched)

	switch {
	case rule.Exclude.IsEmpty():
		t.Add(report.StageExclude, nil, "")
	case t.Stopped() && !h.explain:
	default:
		excluded := h.checker.Exclude(rule)
		t.Forbid(report.StageExclude, &excluded, report.OutcomeExcluded)
	}

	h.deliver(e, rule, t)

	if t.Stopped() {
		h.notReached(e, rule, t)
	} else {
		h.runConditions(e, rule, t)
	}

	if h.explain {
		remark.Rule{Policy: e.Policy, Rule: e.Rule, Autogen: e.Autogen, Request: h.request, Settings: h.scene.Cluster.Settings, Mutation: h.earlierMutation(e)}.AddTo(t)
	}
}

// match also returns the rule as the engine has it for this request.
func (h *Hearing) match(e *Entry) (*policy.Rule, report.Step) {
	rule, r, kind := e.Rule, h.request, h.request.Resource.Kind
	isGenerated := true
	if rule.Origin != nil && rule.Type() == policy.Validate {
		forKind := e.Autogen.ForKind(rule, kind)
		if isGenerated = forKind != nil; isGenerated {
			rule = forKind
		}
	}
	step := h.checker.Match(e.Policy, rule)
	var obstacle report.Step
	switch {
	case !step.Holds():
		return rule, step
	case !isGenerated:
		obstacle = report.Step{Kind: "autogen", Want: step.Want, Got: r.KindNode().Located(kind),
			Text: "Kyverno generates a validate rule only for a kind that is among the policy's autogen controllers by name, and " + report.Code(kind) + " is not"}
	case rule.IsTriggered() && r.Is(kube.Delete) && !slices.ContainsFunc(rule.Match.Filters(), listsDelete):
		obstacle = report.Step{Kind: match.StepOperations, Want: step.Want, Got: r.Operation.Located(kube.Delete),
			Text: "a deletion triggers a " + string(rule.Type()) + " rule only if `match` lists `DELETE` in `operations`"}
	default:
		return rule, step
	}
	obstacle.Verdict = report.No
	return rule, report.All("match", "all of these must hold", step.Want.At, step, obstacle)
}

func listsDelete(f *policy.Filter) bool { return slices.Contains(f.Operations.Strings(), kube.Delete) }

func (h *Hearing) deliver(e *Entry, rule *policy.Rule, t *trail.Trail) {
	if h.request.Background {
		scanned := h.route.Scanned(e.Policy, rule, accept.Scannable(e.Policy))
		filters := h.route.ScanFilters()
		t.Delivery = delivery.Of(scanned, filters)
		t.Require(report.StageSent, scanned, report.OutcomeNotSent)
		t.Label("scanned")
		t.Require(report.StageFilters, filters, report.OutcomeFiltered)
		return
	}
	sent, filters := h.route.Sent(h.webhooksOf(e.Document), e.demand, rule), h.route.Reaches(rule)
	if e.Policy.MatchConditions().Len() > 0 && sent.Holds() && filters.Holds() {
		filters = delivery.And(filters, h.cel.EngineConditions(e.Policy, h.request))
	}
	if !t.Stopped() {
		filters = delivery.And(filters, h.route.Withheld(e.demand, rule)...)
	}
	t.Delivery = delivery.Of(sent, filters)
	if t.Delivery == report.DeliveryNotSent {
		t.Add(report.StageSent, sent, report.OutcomeNotSent) // also when a match condition fails to evaluate
	} else {
		t.Require(report.StageSent, sent, report.OutcomeNotSent)
	}
	t.Require(report.StageFilters, filters, report.OutcomeFiltered)
}

func (h *Hearing) webhooksOf(d *Document) *delivery.Webhooks {
	if !d.Refused {
		return h.scene.webhooks
	}
	if h.alone[d] == nil {
		h.alone[d] = delivery.Install([]*delivery.Demand{d.demand}, h.scene.settings)
	}
	return h.alone[d]
}

func hasPreconditions(rule *policy.Rule) bool {
	return len(condition.List(rule.Node.Get("preconditions"))) > 0
}

func hasCELPreconditions(rule *policy.Rule) bool {
	return rule.Node.Get("celPreconditions").Len() > 0 && rule.Node.Get("validate", "cel").Len() > 0
}

func (h *Hearing) notReached(e *Entry, rule *policy.Rule, t *trail.Trail) {
	if h.explain {
		skip(t, report.StagePreconditions, hasPreconditions(rule) || hasCELPreconditions(rule))
		skip(t, report.StageExceptions, len(h.scene.exceptions[e.Policy.Name]) > 0)
	}
}

func skip(t *trail.Trail, stage report.StageName, isWritten bool) {
	if isWritten {
		t.Skip(stage)
	} else {
		t.Add(stage, nil, "")
	}
}

// runConditions runs preconditions and exceptions, in the order of the rule's own handler.
func (h *Hearing) runConditions(e *Entry, rule *policy.Rule, t *trail.Trail) {
	scope := h.variables.Scope(condition.Rule{
		Policy: e.Policy.Name, Namespace: e.Policy.Namespace, Name: rule.Name, Triggered: rule.IsTriggered(),
		Context: rule.Node.Get("context"), ImageExtractors: rule.Node.Get("imageExtractors"),
	})
	exceptions := func() {
		question := exception.Question{
			Policy: e.Policy, Rule: e.Rule, Checker: h.checker, Scope: scope,
			Gate: h.scene.gate, Background: h.request.Background, Explain: h.explain,
		}
		t.Forbid(report.StageExceptions, h.scene.exceptions.Check(question), report.OutcomeExcepted)
	}
	if rule.IsTriggered() {
		if exceptions(); t.Stopped() {
			skip(t, report.StagePreconditions, hasPreconditions(rule))
			return
		}
	}
	if step := scope.Check(rule.Node.Get("preconditions")); hasPreconditions(rule) || !step.Holds() {
		t.Require(report.StagePreconditions, &step, report.OutcomeSkipped)
	} else if !hasCELPreconditions(rule) {
		t.Add(report.StagePreconditions, nil, "")
	}
	switch {
	case rule.IsTriggered():
	case t.Stopped(), h.request.Is(kube.Delete) && rule.Node.Get("validate", "podSecurity").Len() > 0:
		// The podSecurity handler lets a deletion go before it looks at exceptions.
		skip(t, report.StageExceptions, len(h.scene.exceptions[e.Policy.Name]) > 0)
	default:
		exceptions()
	}
	if !hasCELPreconditions(rule) {
		return
	}
	if t.Stopped() {
		t.Skip(report.StagePreconditions)
	} else {
		step := h.cel.Preconditions(rule, h.request)
		t.Require(report.StagePreconditions, &step, report.OutcomeSkipped)
	}
	t.Label("celPreconditions")
}

// earlierMutation finds a mutate rule that changes the object before this rule reads it.
func (h *Hearing) earlierMutation(e *Entry) *report.RuleInfo {
	if h.mutation == nil {
		quiet := h.quiet()
		i := slices.IndexFunc(h.scene.Entries, func(other *Entry) bool {
			return other.Info.Type == string(policy.Mutate) && quiet.Answer(other).Outcome == report.OutcomeApplies
		})
		h.mutation = &i
	}
	if first := *h.mutation; first >= 0 && !h.request.Background && (e.Info.Type != string(policy.Mutate) || first < e.Index) {
		return &h.scene.Entries[first].Info
	}
	return nil
}
