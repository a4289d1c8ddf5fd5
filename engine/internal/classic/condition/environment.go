// Package condition evaluates preconditions and the conditions of exceptions as Kyverno does: its
// operators, its variables and its lazily loaded context entries. Every check returns the steps
// that explain it.
package condition

import (
	"math"

	"whymatch/engine/internal/base/images"
	"whymatch/engine/internal/base/quantity"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/rule"
)

const defaultMaxContextSize = 2 << 20

// Environment is what the conditions of one evaluation share. No answer depends on what it has seen.
type Environment struct {
	evaluation     *rule.Evaluation
	registry       images.Registry
	maxContextSize int64
	evaluator      *jmespath.Evaluator
	expressions    map[string]parsed
}

type parsed struct {
	expression *jmespath.Expression
	err        error
}

// NewEnvironment prepares one evaluation.
func NewEnvironment(e *rule.Evaluation, decodeX509 func(pem string) (map[string]any, error)) *Environment {
	c := e.Cluster
	registry := images.Registry{Default: c.Settings.DefaultRegistry, Implicit: !c.Settings.EnableDefaultRegistryMutation}
	maxContextSize := int64(defaultMaxContextSize)
	if size, err := quantity.Parse(c.Settings.MaxContextSize); err == nil {
		maxContextSize = jmespath.ToInt(math.Ceil(size.Float64()))
	}
	return &Environment{
		evaluation:     e,
		registry:       registry,
		maxContextSize: maxContextSize,
		evaluator:      jmespath.New(jmespath.Host{Now: e.Now, Registry: registry, DecodeX509: decodeX509}),
		expressions:    map[string]parsed{},
	}
}

func (e *Environment) parse(text string) (*jmespath.Expression, error) {
	p, known := e.expressions[text]
	if !known {
		p.expression, p.err = jmespath.Parse(text)
		e.expressions[text] = p
	}
	return p.expression, p.err
}
