package agreement

import (
	"slices"

	"whymatch/engine/report"
)

// bodiesRun are the kinds of body that the engine runs. It gives the others the status "unknown".
var bodiesRun = []string{"mutate", "validate"}

// Waiting counts the answers that the engine leaves open only because it does not run a kind of body.
type Waiting struct {
	Statuses, Decisions int
}

// SetAside returns the case without the expectations that wait on such a body.
func SetAside(c Case, r report.Report) (Case, Waiting) {
	var waiting Waiting
	c.Expect = slices.Clone(c.Expect)
	c.Admissions = slices.Clone(c.Admissions)
	isWaiting := map[int]bool{}
	for _, result := range r.Results {
		if result.Status != report.StatusUnknown {
			continue
		}
		i := slices.IndexFunc(c.Expect, answerOf(result).hasSubjectOf)
		// A recording has no single results, and nothing in it needs outside data.
		isUnrun := c.Expect == nil || i >= 0 && c.Expect[i].hasUnrunBody()
		if !isUnrun {
			continue
		}
		waiting.Statuses++
		isWaiting[result.Request] = true
		if i >= 0 {
			c.Expect[i].Status = ""
			c.Expect[i].Message = ""
			waiting.Statuses += reopenBehind(result, c.Expect[i+1:], r.Results)
		}
	}
	for request, want := range c.Admissions {
		if want == nil || !isWaiting[request] || request >= len(r.Admissions) {
			continue
		}
		// Such a body may also add a warning, a line to the denial, or a change that a recording holds.
		rest := Admission{Decision: want.Decision}
		if c.Expect != nil {
			rest.Object = want.Object
		}
		if r.Admissions[request].Decision == report.DecisionUnknown {
			rest.Decision = ""
			waiting.Decisions++
		}
		c.Admissions[request] = &rest
	}
	return c, waiting
}

// reopenBehind takes the engine's word for the rules that Kyverno does not reach after an unrun body, and counts them.
func reopenBehind(unrun report.Result, later []Answer, results []report.Result) (count int) {
	for i, want := range later {
		if want.Request != unrun.Request || want.Policy != unrun.Policy || want.Outcome != report.OutcomeNotReached {
			continue
		}
		for _, result := range results {
			if want.hasSubjectOf(answerOf(result)) && result.Outcome != want.Outcome {
				later[i].Outcome = result.Outcome
				count++
			}
		}
	}
	return count
}

func (a Answer) hasUnrunBody() bool { return a.Body != "" && !slices.Contains(bodiesRun, a.Body) }
