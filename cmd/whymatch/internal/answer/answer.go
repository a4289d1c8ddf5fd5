// Package answer asks the engine, and leaves secrets out of what it says. An answer has the verdicts of
// the real text, and the words of the text with placeholders: searching the real words for secrets would
// miss one that a policy has decoded, cut or joined.
package answer

import (
	"sync"

	"whymatch/cmd/whymatch/internal/input"
	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/redact"
	"whymatch/engine/report"
)

// Asker answers one question after another, for one goroutine.
type Asker struct {
	// Engine gets the real texts. What it says may hold secrets.
	Engine *engine.Engine
	// redacted is a second engine, so that each keeps its work on the policies.
	redacted func() *engine.Engine
	redactor redact.Redactor
}

// NewAsker returns an asker that takes texts of any size.
func NewAsker() *Asker {
	return &Asker{Engine: newEngine(), redacted: sync.OnceValue(newEngine), redactor: redact.Redactor{AnySize: true}}
}

func newEngine() *engine.Engine {
	e := full.New()
	e.LiftSizeLimits()
	return e
}

// Options are the choices of a command line.
type Options struct {
	engine.Options
	IncludeSecrets bool
}

// Question is some input, and what may be printed of it.
type Question struct {
	Real input.Input
	// Printable is Real with placeholders. Every line keeps its number.
	Printable input.Input
	Replaced  []redact.Replacement
	// Withheld are the texts that were left out whole.
	Withheld []report.Source
	Options  engine.Options
}

// Pose finds the secrets of some input, unless they are asked for.
func (a *Asker) Pose(in input.Input, options Options) Question {
	q := Question{Real: in, Printable: in, Options: options.Options}
	q.Options.Files = in.PolicyFiles()
	if !options.IncludeSecrets {
		redaction := a.redactor.Redact(in.Scenario)
		q.Printable.Scenario = redaction.Scenario
		q.Replaced = redaction.Replaced
		q.Withheld = redaction.Withheld
	}
	return q
}

// HoldsSecrets reports whether something was left out.
func (q Question) HoldsSecrets() bool { return len(q.Replaced)+len(q.Withheld) > 0 }

// Answer is all that may be printed about a scenario.
type Answer struct {
	// Input has placeholders for its secrets.
	input.Input
	// Report has no traces.
	Report report.Report
	// RestsOnSecrets is set if the texts with placeholders, as in a link, get another answer.
	RestsOnSecrets bool

	question Question
	// concealed is nil if the texts have no secret.
	concealed *concealment
}

// Ask is Pose and Answer.
func (a *Asker) Ask(in input.Input, options Options) Answer { return a.Answer(a.Pose(in, options)) }

// Answer evaluates every rule for every request.
func (a *Asker) Answer(q Question) Answer {
	answer := Answer{Input: q.Printable, Report: a.Engine.Evaluate(q.Real.Scenario, q.Options), question: q}
	if q.Printable.Scenario != q.Real.Scenario {
		answer.conceal(a.redacted().Evaluate(q.Printable.Scenario, q.Options))
	}
	return answer
}

// Explained is a result, perhaps with its trace and what would change it.
type Explained struct {
	report.Result
	Flips       []report.Flip `json:"flips,omitzero"`
	StatusFlips []report.Flip `json:"statusFlips,omitzero"`
}

// Explain returns one of an answer's results with its trace and its flips. Any asker can.
func (a *Asker) Explain(answer Answer, index int) Explained {
	q := answer.question
	if answer.concealed == nil {
		return explain(a.Engine, q.Real.Scenario, index, q.Options)
	}
	truth, _ := a.Engine.Explain(q.Real.Scenario, index, q.Options)
	if answer.concealed.linesUp {
		if told := explain(a.redacted(), q.Printable.Scenario, index, q.Options); hasSameVerdicts(told.Result, truth) {
			return told
		}
	}
	return Explained{Result: verdictsOnly(truth), Flips: []report.Flip{}}
}

// explain has no error to tell: the index is that of a result, and the engine lacks nothing.
func explain(e *engine.Engine, scenario report.Scenario, index int, options engine.Options) (explained Explained) {
	explained.Result, _ = e.Explain(scenario, index, options)
	flips, _ := e.Flips(scenario, index, options)
	explained.Flips = append([]report.Flip{}, flips...)
	if explained.Status != "" {
		flips, _ = e.StatusFlips(scenario, index, options)
		explained.StatusFlips = append([]report.Flip{}, flips...)
	}
	return explained
}

// WithDiffs returns one of an answer's admissions with its diffs, unless they rest on a secret.
func (a *Asker) WithDiffs(answer Answer, request int) report.Admission {
	admission := answer.Report.Admissions[request]
	e := a.Engine
	switch {
	case len(admission.Way)+len(admission.Afterwards) == 0:
		return admission
	case answer.concealed == nil:
	case answer.concealed.isToldAlike[request]:
		e = a.redacted()
	default:
		return admission
	}
	admission, _ = e.Admission(answer.Scenario, request, answer.question.Options)
	return admission
}
