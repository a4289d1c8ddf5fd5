package compare

import (
	"slices"

	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Given compares the requests of a text. The problems are those of reading it.
func (c *Comparer) Given(text string) (part report.Comparison, problems []report.Problem) {
	part = report.NewComparison()
	c.load(text)
	for _, problem := range c.sides[after].Problems {
		if problem.Source == report.SourceRequest && problem.Severity == report.SeverityError {
			problems = append(problems, problem)
		}
	}
	// Only a changed rule can make a difference, so the others are run only where one does.
	var near [2][]*rule.Rule
	for i, s := range c.sides {
		near[i] = s.rulesOf(func(u *unit) bool { return u.pair.hasChanged || u.is(policy.Mutate) })
	}
	part.Given = min(len(c.sides[before].Requests), len(c.sides[after].Requests))
	for number := 0; number < part.Given && len(c.changed) > 0; number++ {
		requests := [2]*request.Request{c.sides[before].Requests[number], c.sides[after].Requests[number]}
		seen := c.admit(near, requests)
		difference, fold := c.describe(seen, c.changed)
		if difference.Aspects != nil || seen.objectDiff() != nil {
			difference, fold = c.describe(c.admitWhole(requests), slices.Concat(c.changed, c.unchanged))
		}
		if difference.Aspects != nil {
			part.Differences = append(part.Differences, difference)
		} else if fold != "" {
			part.Fold(fold, 1)
		}
	}
	return part, problems
}

func (c *Comparer) admit(rules [2][]*rule.Rule, requests [2]*request.Request) (seen contrast) {
	for i, s := range c.sides {
		seen[i] = s.admit(rules[i], requests[i], s.plain)
	}
	return seen
}

func (c *Comparer) admitWhole(requests [2]*request.Request) contrast {
	return c.admit([2][]*rule.Rule{c.sides[before].rules, c.sides[after].rules}, requests)
}
