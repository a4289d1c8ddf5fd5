package agreement

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/report"
)

// Difference is the first point of a case on which the engine and Kyverno disagree.
type Difference struct {
	Case Case
	// Kind is the same for differences that probably have one cause.
	Kind string
	// Subject is the request, or the result.
	Subject string
	// Want is Kyverno's answer and Got the engine's, each with its reason.
	Want, Got string
}

// Judge compares a case with the engine's answers.
type Judge func(Case) *Difference

// NewJudge returns a Judge with an engine of its own.
func NewJudge() Judge {
	e := NewEngine()
	return func(c Case) *Difference { return Compare(c, e.Evaluate(c.Scenario, c.Options())) }
}

// NewEngine returns an engine with every extension.
func NewEngine() *engine.Engine {
	return full.New()
}

// Compare returns nil if the report holds all that the case expects.
func Compare(c Case, r report.Report) *Difference {
	d := compareResults(c, r)
	if d == nil {
		d = compareAdmissions(c, r)
	}
	if d != nil {
		d.Case = c
	}
	return d
}

// IsAtCrash reports whether Kyverno panics where the two differ. A cluster then has no result at all.
func (d *Difference) IsAtCrash() bool { return strings.Contains(d.Want, panicked) }

// String gives both answers with their reasons, then the scenario.
func (d *Difference) String() string {
	text := fmt.Appendf(nil, "%s: %s: %s\n  Kyverno: %s\n  engine:  %s\n", d.Case.Name, d.Subject, d.Kind, d.Want, d.Got)
	for _, source := range report.Sources {
		if part := d.Case.Text(source); part != "" {
			text = fmt.Appendf(text, "# %s\n%s", source, part)
		}
	}
	return string(text)
}

var (
	particulars = regexp.MustCompile("`[^`]*`|\"[^\"]*\"|'[^']*'|\\{.*|\\d+")
	failingPath = regexp.MustCompile(`at path \S+`)
	control     = regexp.MustCompile(`\(Forbidden reason: .*?\]\)`)
)

// gist is the start of a message, without the values in it.
func gist(message string) string {
	return fmt.Sprintf("%.90s", particulars.ReplaceAllString(message, "…"))
}

// steadyMessage leaves out what the order of a Go map decides: which failing path is named, and the
// order of Pod Security's controls.
func steadyMessage(message string) string {
	message = strings.Join(strings.Fields(failingPath.ReplaceAllString(message, "at path …")), " ")
	controls := control.FindAllString(message, -1)
	slices.Sort(controls)
	return control.ReplaceAllString(message, "(…)") + strings.Join(controls, "")
}
