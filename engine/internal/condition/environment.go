// Package condition evaluates preconditions and the conditions of exceptions as Kyverno does: its
// operators, its variables and its lazily loaded context entries. Every check returns the steps
// that explain it.
package condition

import (
	"math"
	"slices"
	"time"

	"whymatch/engine/internal/cluster"
	"whymatch/engine/internal/images"
	"whymatch/engine/internal/jmespath"
	"whymatch/engine/internal/quantity"
	"whymatch/engine/report"
)

const (
	// Every rule may spend the allowance on every request. More comes out of a reserve that all
	// share, so that many costly rules together still end soon. One that runs away is charged
	// several times over, since it is likely to do so again for each request.
	allowance     = 5_000
	reserve       = 30 * jmespath.FullBudget
	runawayCharge = 10

	defaultMaxContextSize = 2 << 20
)

// Environment is what the conditions of one evaluation share.
type Environment struct {
	cluster        *cluster.Cluster
	registry       images.Registry
	maxContextSize int64
	evaluator      *jmespath.Evaluator
	expressions    map[string]parsed
	reserve        int
	problems       []report.Problem
	needsX509      bool
}

type parsed struct {
	expression *jmespath.Expression
	err        error
}

// NewEnvironment prepares one evaluation. decodeX509 is nil in the core module.
func NewEnvironment(c *cluster.Cluster, now time.Time, decodeX509 func(pem string) (map[string]any, error)) *Environment {
	registry := images.Registry{Default: c.Settings.DefaultRegistry, Implicit: !c.Settings.EnableDefaultRegistryMutation}
	maxContextSize := int64(defaultMaxContextSize)
	if size, err := quantity.Parse(c.Settings.MaxContextSize); err == nil {
		maxContextSize = jmespath.ToInt(math.Ceil(size.Float64()))
	}
	return &Environment{
		cluster:        c,
		registry:       registry,
		maxContextSize: maxContextSize,
		evaluator:      jmespath.New(jmespath.Host{Now: now, Registry: registry, DecodeX509: decodeX509}),
		expressions:    map[string]parsed{},
		reserve:        reserve,
	}
}

// Problems returns the limits that checks have run into so far.
func (e *Environment) Problems() []report.Problem { return e.problems }

// NeedsX509 reports whether a check has called x509_decode and had no decoder.
func (e *Environment) NeedsX509() bool { return e.needsX509 }

func (e *Environment) parse(text string) (*jmespath.Expression, error) {
	p, known := e.expressions[text]
	if !known {
		p.expression, p.err = jmespath.Parse(text)
		e.expressions[text] = p
	}
	return p.expression, p.err
}

// metered lends a budget to one check.
func (e *Environment) metered(check func(*jmespath.Budget) report.Step) report.Step {
	budget := jmespath.Budget{Limit: min(jmespath.FullBudget, allowance+e.reserve)}
	step := check(&budget)
	charge := max(budget.Spent-allowance, 0)
	if budget.Spent == budget.Limit {
		charge *= runawayCharge
	}
	e.reserve = max(e.reserve-charge, 0)
	return step
}

const mostLimitProblems = 100

func (e *Environment) reportLimit(at report.Range, cause error) {
	if len(e.problems) < mostLimitProblems && !slices.ContainsFunc(e.problems, func(p report.Problem) bool { return p.Range == at }) {
		e.problems = append(e.problems, report.Error(report.CodeLimitExceeded, at,
			"This condition was stopped: "+cause.Error()+". The limit is whymatch's, not Kyverno's. Simplify the expression, or try it on less data."))
	}
}
