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

func (a Answer) hasUnrunBody() bool { return a.Body != "" && !slices.Contains(bodiesRun, a.Body) }
