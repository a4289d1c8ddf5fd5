package agreement

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/report"
)

// Difference is the first result of a case on which the engine and Kyverno disagree.
type Difference struct {
	Case Case
	// Want is Kyverno's answer and Got the engine's. Either is zero if it has no such result.
	Want, Got Answer
	// Summary is the engine's reason.
	Summary string
}

// NewJudge returns a function that compares a case with the answers of an engine of its own.
func NewJudge() func(Case) *Difference {
	e := NewEngine()
	// The oracle sees the real time too, when an exception expires.
	return func(c Case) *Difference { return Compare(c, e.Evaluate(c.Scenario, engine.Options{Now: time.Now()})) }
}

// NewEngine returns an engine with every extension.
func NewEngine() *engine.Engine {
	return full.New()
}

// Compare returns nil if the report holds exactly the answers that the case expects, in any order.
func Compare(c Case, r report.Report) *Difference {
	missing := slices.Clone(c.Expect)
	var d *Difference
	for _, result := range r.Results {
		got := Answer{result.Request, result.Policy, result.Rule, result.Outcome, result.Delivery}
		if i := slices.Index(missing, got); i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		} else if d == nil {
			d = &Difference{Case: c, Got: got, Summary: result.Summary}
		}
	}
	if d == nil {
		if len(missing) == 0 {
			return nil
		}
		d = &Difference{Case: c, Want: missing[0]}
		if i := slices.IndexFunc(r.Problems, func(p report.Problem) bool { return p.Severity == report.SeverityError }); i >= 0 {
			d.Summary = r.Problems[i].Message
		}
	} else if i := slices.IndexFunc(missing, func(a Answer) bool { return a.subject() == d.Got.subject() }); i >= 0 {
		d.Want = missing[i]
	}
	return d
}

func (a Answer) subject() string {
	return strings.TrimSpace(fmt.Sprintf("request %d, %s %s", a.Request, a.Policy, a.Rule))
}

func (a Answer) verdict() string {
	switch {
	case a.Outcome == "":
		return "no result"
	case a.Delivery == "":
		return string(a.Outcome)
	}
	return fmt.Sprintf("%s (%s)", a.Outcome, a.Delivery)
}

// kyvernosReason is Kyverno's message about the result, or about refusing its policy.
func (d *Difference) kyvernosReason() string {
	prefix := d.Want.subject() + ": "
	if d.Want.Outcome == report.OutcomeInvalidPolicy {
		prefix = d.Want.Policy + " refused"
	}
	for _, message := range d.Case.Kyverno {
		if _, reason, found := strings.Cut(message, prefix); found {
			return reason
		}
	}
	return ""
}

var particulars = regexp.MustCompile("`[^`]*`|\"[^\"]*\"|'[^']*'|\\{.*|\\d+")

// gist is the start of a message, without the values in it.
func gist(message string) string {
	return fmt.Sprintf("%.90s", particulars.ReplaceAllString(message, "…"))
}

// Kind is the same for differences that probably have one cause.
func (d *Difference) Kind() string {
	if d.Case.Invalid != "" {
		return "the oracle cannot read the scenario: " + gist(d.Case.Invalid)
	}
	want, got, reason := d.Want, d.Got, ""
	if want.Outcome == got.Outcome {
		return fmt.Sprintf("Kyverno: %s; the engine: %s", want.Delivery, got.Delivery)
	}
	want.Delivery, got.Delivery = "", ""
	// A refusal or an error names its cause; other reasons mostly repeat the scenario.
	switch {
	case got.Outcome == "":
		want.Outcome, reason = "a result", d.Summary
	case want.Outcome == report.OutcomeInvalidPolicy:
		got.Outcome, reason = "accepted", d.kyvernosReason()
	case got.Outcome == report.OutcomeInvalidPolicy:
		want.Outcome, reason = "accepted", d.Summary
	case got.Outcome == report.OutcomeError:
		reason = d.Summary
	}
	return strings.TrimSpace(fmt.Sprintf("Kyverno: %s; the engine: %s. %s", want.verdict(), got.verdict(), gist(reason)))
}

// String gives both answers with their reasons, then the scenario.
func (d *Difference) String() string {
	subject := d.Want
	if subject.Outcome == "" {
		subject = d.Got
	}
	text := fmt.Appendf(nil, "%s: %s\n  Kyverno: %s. %s\n  engine:  %s. %s\n", d.Case.Name, subject.subject(), d.Want.verdict(), d.kyvernosReason(), d.Got.verdict(), d.Summary)
	for _, source := range report.Sources {
		if part := d.Case.Text(source); part != "" {
			text = fmt.Appendf(text, "# %s\n%s", source, part)
		}
	}
	return string(text)
}
