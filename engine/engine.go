// Package engine answers one question about Kyverno: does this rule apply to this request, and why?
// It is pure Go, with no I/O and no clock.
package engine

import (
	"cmp"
	"slices"
	"time"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/extension"
	"whymatch/engine/report"
)

// Engine evaluates one scenario after another, and redoes only what has changed between them.
// It is not safe for concurrent use.
type Engine struct {
	extensions extension.Set
	loader     *admission.Loader
}

// Extension adds something that is too large for every visitor to download.
type Extension func(*extension.Set)

// WithCEL lets the engine judge scenarios that have CEL. Package cel has the implementation.
func WithCEL(cel extension.CEL) Extension { return func(set *extension.Set) { set.CEL = cel } }

// WithX509 gives JMESPath its x509_decode. Package x509 has the implementation.
func WithX509(decode func(pem string) (map[string]any, error)) Extension {
	return func(set *extension.Set) { set.DecodeX509 = decode }
}

// New returns an engine. A report says when a scenario needs an extension that it lacks.
func New(extensions ...Extension) *Engine {
	e := &Engine{}
	for _, extend := range extensions {
		extend(&e.extensions)
	}
	e.loader = admission.NewLoader(e.extensions)
	return e
}

// DefaultTraceLimit keeps the traces of a huge report from filling the memory.
const DefaultTraceLimit = 5_000

// Options are the choices of one call.
type Options struct {
	// Trace adds the whole explanation to each result.
	Trace bool
	// TraceLimit leaves the traces out when there are more results than this. Explain still has each.
	TraceLimit int
	// Now is the time that the time functions see.
	Now time.Time
}

// Evaluate returns one result for each request and each rule. Bad input is a report with problems.
func (e *Engine) Evaluate(scenario report.Scenario, options Options) report.Report {
	s := e.loader.Load(scenario)
	answer := emptyReport()
	if answer.NeedsExtension = s.NeedsCEL; s.NeedsCEL {
		return answer
	}
	count := len(s.Requests) * len(s.Entries)
	judge := s.Judge(options.Now, options.Trace && count <= cmp.Or(options.TraceLimit, DefaultTraceLimit))
	answer.Results = make([]report.Result, 0, count)
	for number, r := range s.Requests {
		answer.Requests = append(answer.Requests, r.Info())
		answer.Results = judge.Hear(r).AnswerAll(answer.Results, number)
	}
	for _, entry := range s.Entries {
		answer.Rules = append(answer.Rules, entry.Info)
	}
	if s.Named != nil {
		answer.NamedRule = new(s.Named.Index)
	}
	answer.Problems = append(answer.Problems, slices.Concat(s.Problems, judge.Problems(), s.Lints())...)
	answer.Unreadable, answer.NeedsExtension = s.Unreadable, judge.NeedsX509()
	return answer
}

// Explain returns one result of Evaluate's report, with its trace.
func (e *Engine) Explain(scenario report.Scenario, index int, options Options) (report.Result, error) {
	return ask(e, scenario, func(s *admission.Scene) (report.Result, error) { return resultOf(s.Judge(options.Now, true), index) })
}

// Installation returns the webhooks that the policies produce, and the settings in use.
func (e *Engine) Installation(scenario report.Scenario) (report.Installation, error) {
	return ask(e, scenario, func(s *admission.Scene) (report.Installation, error) { return s.Describe(), nil })
}

func emptyReport() report.Report {
	return report.Report{
		Version: report.Version, Target: report.Target,
		Results: []report.Result{}, Problems: []report.Problem{}, Requests: []report.RequestInfo{}, Rules: []report.RuleInfo{},
	}
}
