// Package engine answers one question about Kyverno: does this rule apply to this request, and why?
// It is pure Go, with no I/O and no clock.
package engine

import (
	"cmp"
	"slices"
	"time"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/apiserver"
	"whymatch/engine/internal/classic"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Engine evaluates one scenario after another, and redoes only what has changed between them.
// It is not safe for concurrent use.
type Engine struct {
	loader *admission.Loader
}

// New returns the core engine. Its report says when a scenario needs the one of package full.
func New() *Engine { return Extended(rule.Extensions{}) }

// Extended is for package full.
func Extended(extensions rule.Extensions) *Engine {
	dialects := []rule.Dialect{classic.Dialect{CEL: extensions.CEL, PodSecurity: extensions.PodSecurity}}
	if extensions.CEL != nil {
		dialects = append(dialects, extensions.CEL)
	}
	return &Engine{admission.NewLoader(extensions, dialects...)}
}

// DefaultTraceLimit keeps the traces of a huge report from filling the memory.
const DefaultTraceLimit = 5_000

// Options are the choices of one call.
type Options struct {
	// Trace adds the whole explanation to each result.
	Trace bool
	// TraceLimit leaves the traces out when there are more results than this. Explain still has each.
	TraceLimit int
	// AsWritten leaves out all that the API server adds, as Kyverno's CLI does.
	AsWritten bool
	// AsCLI goes further, and answers as `kyverno test` does: with no webhooks and no filters, with the
	// CLI's own requests and lookups, and with no decision.
	AsCLI bool
	// AnyPermission lets Kyverno's controllers do whatever a policy asks, with no regard to their roles.
	AnyPermission bool
	// NoAdvice saves the time of the lints, and of the problems that only a real API server would have.
	NoAdvice bool
	// Now is the time that the time functions see.
	Now time.Time
	// Files let a sentence name a file and its line, where several files make up the policy text.
	Files report.Files
	// Run is set where the scenario has one batch of more requests.
	Run Run
}

func (o Options) forRules(explain bool) rule.Options {
	return rule.Options{Now: o.Now, AsWritten: o.AsWritten || o.AsCLI, AsCLI: o.AsCLI, AnyPermission: o.AnyPermission, Files: o.Files, Explain: explain}
}

// Evaluate returns one result for each request and each rule. Bad input is a report with problems.
func (e *Engine) Evaluate(scenario report.Scenario, options Options) report.Report {
	s := e.load(scenario, options)
	answer := emptyReport()
	if s.NeedsCEL {
		answer.NeedsExtension = true
		return answer
	}
	count := len(s.Requests) * len(s.Rules)
	evaluation := s.Begin(options.forRules(options.Trace && count <= cmp.Or(options.TraceLimit, DefaultTraceLimit)))
	answer.Results = make([]report.Result, 0, count)
	for number, r := range s.Requests {
		answer.Requests = append(answer.Requests, r.Info())
		admitted := admission.Admit(s.Rules, r, evaluation)
		answer.Admissions = append(answer.Admissions, admitted.Admission)
		for _, result := range admitted.Results {
			result.Request = number
			answer.Results = append(answer.Results, result)
		}
	}
	for _, r := range s.Rules {
		answer.Rules = append(answer.Rules, r.Info)
	}
	if s.Named != nil {
		answer.NamedRule = new(s.Named.Index)
	}
	answer.Problems = append(answer.Problems, slices.Concat(s.Problems, evaluation.Limits)...)
	if !options.NoAdvice {
		answer.Problems = append(answer.Problems, s.Lints()...)
	}
	if !options.NoAdvice && !evaluation.AsWritten {
		answer.Problems = append(answer.Problems, apiserver.Check(s.Requests, s.Cluster)...)
	}
	answer.Unreadable = s.Unreadable
	answer.NeedsExtension = evaluation.NeedsX509
	return answer
}

// Explain returns one result of Evaluate's report, with its trace.
func (e *Engine) Explain(scenario report.Scenario, index int, options Options) (report.Result, error) {
	return ask(e, scenario, options, func(s *admission.Loaded) (report.Result, error) { return resultOf(s, index, options.forRules(true)) })
}

// Admission returns one admission of Evaluate's report, with its diffs.
func (e *Engine) Admission(scenario report.Scenario, request int, options Options) (report.Admission, error) {
	return ask(e, scenario, options, func(s *admission.Loaded) (report.Admission, error) {
		admitted, err := admissionOf(s, request, options.forRules(true))
		return admitted.Admission, err
	})
}

// Installation returns the webhooks that the policies produce, and the settings in use.
func (e *Engine) Installation(scenario report.Scenario) (report.Installation, error) {
	return ask(e, scenario, Options{}, func(s *admission.Loaded) (report.Installation, error) { return s.Describe(), nil })
}

func emptyReport() report.Report {
	return report.Report{
		Version: report.Version, Target: report.Target,
		Results: []report.Result{}, Admissions: []report.Admission{}, Problems: []report.Problem{}, Requests: []report.RequestInfo{}, Rules: []report.RuleInfo{},
	}
}
