package admission

import (
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Admit takes a request past some rules, and returns a result for each, in their order.
func Admit(rules []*rule.Rule, s *rule.State) []report.Result {
	results := make([]report.Result, len(rules))
	var stages rule.Stages
	var mutation *report.RuleInfo
	for _, mutating := range []bool{true, false} {
		for i, r := range rules {
			if (r.Definition.Type() == policy.Mutate) != mutating {
				continue
			}
			results[i] = answer(r, s, &stages, mutation)
			if mutating && mutation == nil && results[i].Outcome == report.OutcomeApplies {
				mutation = &r.Info
			}
		}
	}
	markSecondary(rules, results, s.Request)
	return results
}

func answer(r *rule.Rule, s *rule.State, stages *rule.Stages, mutation *report.RuleInfo) report.Result {
	result := report.Result{RuleIndex: r.Index, PolicyKind: r.Info.PolicyKind, Policy: r.Info.Policy, Rule: r.Info.Rule}
	stages.Reset()
	if !r.Refused || s.Explain {
		r.Select(s, stages)
		if s.Explain && !s.Request.Background {
			noteMutation(stages, mutation)
		}
		finish(&result, stages, s)
	}
	if r.Refused {
		refuse(&result, r.Refusals())
	}
	if result.PastLimit {
		s.ReportLimit(limitProblem(&result))
	}
	return result
}
