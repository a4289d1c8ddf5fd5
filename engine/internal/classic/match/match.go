// Package match decides whether a match or exclude block selects a request, and says why.
// Kyverno: pkg/engine/utils/match.go, and exceptions.go beside it.
package match

import (
	"slices"
	"strconv"

	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// use is what a block is for. The three read an entry alike, but for a quirk or two each.
type use uint8

const (
	forMatch use = iota
	forExclude
	forException
)

// Checker checks blocks against one request.
type Checker struct {
	request *request.Request
	// brief leaves out what cannot change a verdict or its reason.
	brief bool
	// kind is the request's kind as most sentences have it.
	kind report.Value
	// budget is one of the two below. Checks that a brief checker leaves out spend the second, so
	// that a trace cannot change a verdict.
	budget               *selector.Budget
	deciding, explaining selector.Budget
}

// NewChecker prepares to check a request. With brief set, the steps are fit only for a summary.
func NewChecker(r *request.Request, brief bool) *Checker {
	return &Checker{request: r, brief: brief, kind: r.KindNode().Located(r.Resource.Title())}
}

// Match checks a rule's match block, and a namespaced policy's own namespace.
func (c *Checker) Match(p *policy.Policy, rule *policy.Rule) report.Step {
	step := c.selection(rule.Match, forMatch)
	if step.Want.At.IsZero() {
		step.Want.At = rule.Node.HeadRange()
	}
	if p.Namespace == "" {
		return step
	}
	return report.All(report.StepMatch, "the request must be in the policy's namespace, and match", step.Want.At, selector.OwnNamespace(p, c.request), step)
}

// Exclude checks a rule's exclude block. Yes means that the request is excluded.
func (c *Checker) Exclude(rule *policy.Rule) report.Step {
	return c.selection(rule.Exclude, forExclude)
}

// Exception checks the match block of a PolicyException.
func (c *Checker) Exception(e *policy.Exception) report.Step {
	return c.selection(e.Match, forException)
}

func (c *Checker) selection(s *policy.Selection, u use) report.Step {
	c.deciding = selector.Budget{}
	c.explaining = selector.Budget{}
	form, filters := s.Active()
	if form == policy.FormDirect {
		if u == forException {
			return report.Step{Kind: report.StepEntry, Verdict: report.No, Text: "it has no entries under `any` or `all`", Want: report.Value{At: s.Node.HeadRange()}}
		}
		return c.entry(s.Direct, u, "all of these must hold")
	}
	if c.brief && len(filters) == 1 {
		return c.entry(filters[0], u, "")
	}
	entries := make([]report.Step, len(filters))
	for i, filter := range filters {
		entries[i] = c.entry(filter, u, "entry "+strconv.Itoa(i+1)+": all of its fields must hold")
	}
	at := s.Node.Get(string(form)).HeadRange()
	if form == policy.FormAll {
		return report.All(report.StepAll, "every entry under `all` must hold", at, entries...)
	}
	return report.Any(report.StepAny, "one entry under `any` must hold", at, entries...)
}

func (c *Checker) entry(f *policy.Filter, u use, text string) report.Step {
	var checks []report.Step
	wrongKind := false
	if len(f.Kinds) > 0 {
		kinds := c.kinds(f)
		wrongKind = !kinds.Holds()
		if wrongKind && c.brief {
			return kinds
		}
		checks = append(checks, kinds)
	}
	c.budget = &c.deciding
	if wrongKind {
		c.budget = &c.explaining
	}
	checks = c.appendResourceChecks(checks, f, u)
	checks = c.appendIdentityChecks(checks, f, u)
	if !slices.ContainsFunc(checks, wasRun) && (u != forException || f.IsEmpty()) {
		return report.Step{Kind: report.StepEntry, Verdict: report.No, Text: "an entry with nothing to check selects nothing", Want: report.Value{At: f.Node.HeadRange()}, Children: checks}
	}
	step := report.All(report.StepEntry, text, f.Node.HeadRange(), checks...)
	// For another kind of object, what else fails is beside the point.
	for i := 1; wrongKind && i < len(step.Children); i++ {
		step.Children[i].Decisive = false
	}
	return step
}

func wasRun(step report.Step) bool { return step.Verdict != report.NotRun }
