package expression

import (
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"

	"whymatch/engine/internal/celpolicy/library"
)

// local is a variable of a loop or of cel.bind, while a part inside it is explained.
type local struct {
	name  string
	value ref.Val
	// from is where the value is in the input, if it is there. With isKey, it is the key there.
	from  address
	isKey bool
	outer *local
}

func (l *local) find(name string) *local {
	for l != nil && l.name != name {
		l = l.outer
	}
	return l
}

type activation struct {
	run    *Run
	scope  *Scope
	locals *local
	meter  *meter
}

func (activation) Parent() interpreter.Activation { return nil }

func (a activation) ResolveName(name string) (any, bool) {
	if name == meterVariable {
		return a.meter, true
	}
	if found := a.locals.find(name); found != nil {
		return found.value, true
	}
	if node, bound := a.run.input.Values[name]; bound {
		return a.run.input.valueOf(name, node), true
	}
	if name == "variables" {
		return lazyVariables{library.Record{Of: variablesType, Field: a.variable}}, a.run.input.Variables
	}
	if a.run.input.NoAuthorizer && strings.HasPrefix(name, "authorizer") {
		return nil, false
	}
	return a.run.outside.Variable(name)
}

// lazyVariables is `variables`. Even has() works one out, and fails if that does.
type lazyVariables struct{ library.Record }

func (v lazyVariables) IsSet(name ref.Val) ref.Val {
	isSet := v.Record.IsSet(name)
	if value := v.Get(name); isSet == types.True && types.IsError(value) {
		return value
	}
	return isSet
}

func (a activation) variable(name string) (ref.Val, bool) {
	if e := a.scope.variables[name]; e != nil {
		return a.run.variable(name, e), true
	}
	return types.NewErr("no such key: %s", name), false
}
