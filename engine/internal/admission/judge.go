package admission

import (
	"slices"
	"time"

	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/match"
	"whymatch/engine/internal/extension"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/remark"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/internal/trail"
	"whymatch/engine/report"
)

// Judge answers for the rules of one scene.
type Judge struct {
	scene       *Scene
	explain     bool
	environment *condition.Environment
	cel         extension.Evaluation
	trail       trail.Trail
	limits      []report.Problem
	// alone holds the webhooks that a refused policy would have had.
	alone map[*Document]*delivery.Webhooks
}

// Judge starts an evaluation. With explain set, each result has its trace.
func (s *Scene) Judge(now time.Time, explain bool) *Judge {
	j := &Judge{scene: s, explain: explain, alone: map[*Document]*delivery.Webhooks{}}
	j.environment = condition.NewEnvironment(s.Cluster, now, s.extensions.DecodeX509)
	if s.cel != nil {
		j.cel = s.cel.Begin(now)
	}
	return j
}

// SeekingChanges makes the judge work out what would turn each CEL condition around.
func (j *Judge) SeekingChanges() *Judge {
	if j.cel != nil {
		j.cel.SeekChanges()
	}
	return j
}

// Problems returns the limits that checks have run into so far: whymatch's, then those of CEL in a cluster.
func (j *Judge) Problems() []report.Problem {
	if j.cel == nil {
		return j.limits
	}
	return slices.Concat(j.limits, j.cel.Problems())
}

// Each result has the reason too, so the list of problems need not be endless.
const mostLimitProblems = 100

// reportLimit keeps one problem for a place, however many requests run into a limit there.
func (j *Judge) reportLimit(result *report.Result) {
	isKnown := slices.ContainsFunc(j.limits, func(p report.Problem) bool { return p.Range == result.At })
	if !isKnown && len(j.limits) < mostLimitProblems {
		j.limits = append(j.limits, trail.LimitProblem(result))
	}
}

// NeedsX509 reports whether an answer so far is wrong for lack of the extension for x509_decode.
func (j *Judge) NeedsX509() bool { return j.environment.NeedsX509() }

// Hearing is one request before the judge. What it works out is kept for every rule.
type Hearing struct {
	*Judge
	request   *request.Request
	checker   *match.Checker
	route     *delivery.Route
	variables *condition.Variables
	// mutation is the index of the first mutate rule that applies, or -1. It is found on first need.
	mutation *int
}

// Hear takes up a request. It need not be one of the scene's.
func (j *Judge) Hear(r *request.Request) *Hearing {
	var conditions delivery.Conditions
	if j.cel != nil {
		conditions = j.cel.WebhookConditions
	}
	return &Hearing{
		Judge: j, request: r, checker: match.NewChecker(r, !j.explain),
		route: delivery.NewRoute(r, j.scene.Cluster, conditions, j.explain), variables: j.environment.Variables(r),
	}
}

// quiet hears the same request without traces.
func (h *Hearing) quiet() *Hearing {
	judge := *h.Judge
	judge.explain = false
	judge.trail = trail.Trail{}
	judge.limits = nil
	return judge.Hear(h.request)
}

// Answer returns one result. The caller numbers its request.
func (h *Hearing) Answer(e *Entry) report.Result {
	result := report.Result{RuleIndex: e.Index, PolicyKind: e.Info.PolicyKind, Policy: e.Info.Policy, Rule: e.Info.Rule}
	t := &h.trail
	t.Reset(h.explain)
	if !e.Refused || h.explain {
		if e.Rule != nil {
			h.judgeRule(h.asIfInstalled(e), t)
		} else {
			h.judgeCEL(e, t)
		}
		t.Finish(&result, h.request)
	}
	if e.Refused {
		trail.Refuse(&result, e.Refusals())
	}
	if result.PastLimit {
		h.reportLimit(&result)
	}
	return result
}

func (h *Hearing) judgeCEL(e *Entry, t *trail.Trail) {
	h.cel.Judge(e.CEL, h.request, h.route, h.scene.gate, t)
	if h.explain {
		remark.Mutation(t, h.earlierMutation(e))
	}
}

// asIfInstalled stands a generated rule in for a refused policy's written one, if that is what
// the request would meet. A refused policy has no results for its generated rules.
func (h *Hearing) asIfInstalled(e *Entry) *Entry {
	if !e.Refused || h.namesKind(e.Rule) {
		return e
	}
	for _, rule := range e.Autogen.Rules {
		if rule.Origin == e.Rule && h.namesKind(rule) {
			variant := *e
			variant.Rule = rule
			return &variant
		}
	}
	return e
}

// AnswerAll appends the results of every rule, and marks those that matter less than another
// variant of the same written rule.
func (h *Hearing) AnswerAll(results []report.Result, number int) []report.Result {
	first := len(results)
	for _, e := range h.scene.Entries {
		result := h.Answer(e)
		result.Request = number
		results = append(results, result)
	}
	own, primary := results[first:], map[int]int{}
	for i, e := range h.scene.Entries {
		if e.Info.Origin == i {
			continue
		}
		best, contested := primary[e.Info.Origin]
		if !contested {
			best = e.Info.Origin
		}
		if h.concern(e, &own[i]) > h.concern(h.scene.Entries[best], &own[best]) {
			own[best].Secondary, primary[e.Info.Origin] = true, i
		} else {
			own[i].Secondary = true
		}
	}
	return results
}

// AnswerFamily answers for a written rule and its generated ones as one: for the variant that
// concerns the request most.
func (h *Hearing) AnswerFamily(family []*Entry) (best report.Result) {
	most := -1
	for _, e := range family {
		if result := h.Answer(e); h.concern(e, &result) > most {
			best, most = result, h.concern(e, &result)
		}
	}
	return best
}

// concern ranks how much a variant has to do with the request.
func (h *Hearing) concern(e *Entry, result *report.Result) int {
	switch {
	case result.Outcome != report.OutcomeNotMatched:
		return 2
	case e.Rule != nil && h.namesKind(e.Rule):
		return 1
	}
	return 0
}

func (h *Hearing) namesKind(rule *policy.Rule) bool {
	_, filters := rule.Match.Active()
	return slices.ContainsFunc(filters, func(filter *policy.Filter) bool {
		return slices.ContainsFunc(filter.Kinds, func(kind policy.Kind) bool { return kind.MatchesKind(h.request.Resource.GVK) })
	})
}

// Result answers for one result of the scene's report, as AnswerAll would.
func (j *Judge) Result(index int) (report.Result, bool) {
	r, e, found := j.scene.Locate(index)
	if !found {
		return report.Result{}, false
	}
	number := index / len(j.scene.Entries)
	h := j.Hear(r)
	result := h.Answer(e)
	result.Request, result.Secondary = number, h.quiet().AnswerAll(nil, number)[e.Index].Secondary
	return result, true
}
