// Package bridge offers the engine to JavaScript as a table of JSON-in, JSON-out methods. Only
// serve_js.go knows of syscall/js, so the rest is tested without a browser.
package bridge

import (
	"encoding/json"
	"fmt"
	"reflect"

	"whymatch/engine"
	"whymatch/engine/report"
)

// ErrNeedsFull tells the loader to ask the full module instead.
var ErrNeedsFull = engine.ErrNeedsExtension

// Method is one entry of the table. The build derives TypeScript types from Params and Answer.
type Method struct {
	Params, Answer reflect.Type
	run            func(e *Engine, s report.Scenario, params []byte) (any, error)
}

// DefineFull makes a method for NewFull.
func DefineFull[P, A any](handle func(*Engine, report.Scenario, P) (A, error)) Method {
	return define(handle)
}

func define[P, A any](handle func(*Engine, report.Scenario, P) (A, error)) Method {
	return Method{
		Params: reflect.TypeFor[P](),
		Answer: reflect.TypeFor[A](),
		run: func(e *Engine, s report.Scenario, encoded []byte) (any, error) {
			var params P
			if err := json.Unmarshal(encoded, &params); err != nil {
				return nil, fmt.Errorf("bad argument: %w", err)
			}
			return handle(e, s, params)
		},
	}
}

// Bridge holds the scenario between calls, so that a text crosses over only when it changes.
type Bridge struct {
	engine   *Engine
	scenario report.Scenario
	// onlyFull are the methods that the core leaves out, or has only in part. It is nil there.
	onlyFull map[string]Method
}

// New returns a bridge to e, with three empty texts.
func New(e *Engine) *Bridge { return &Bridge{engine: e} }

// NewFull is New for the larger module, with the methods that only it has.
func NewFull(e *Engine, onlyFull map[string]Method) *Bridge {
	return &Bridge{engine: e, onlyFull: onlyFull}
}

// SetText replaces one text of the scenario that the methods are given.
func (b *Bridge) SetText(source report.Source, text string) {
	b.scenario = b.scenario.WithText(source, text)
}

// Call runs a method. A panic passes through: the loader then starts a new instance, as it must
// for a stack overflow, and no half-updated cache survives.
func (b *Bridge) Call(name string, params []byte) ([]byte, error) {
	method, ok := b.onlyFull[name]
	if !ok {
		method, ok = Methods[name]
	}
	if !ok && b.onlyFull == nil {
		return nil, ErrNeedsFull
	}
	if !ok {
		return nil, fmt.Errorf("there is no method %q", name)
	}
	answer, err := method.run(b.engine, b.scenario, params)
	if err != nil {
		return nil, err
	}
	return json.Marshal(answer)
}
