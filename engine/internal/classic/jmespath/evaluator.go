package jmespath

import (
	"errors"
	"strings"
	"time"

	syntax "github.com/kyverno/go-jmespath"

	"whymatch/engine/internal/base/images"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/report"
)

// Host is what functions need from outside.
type Host struct {
	Now      time.Time
	Registry images.Registry
	// DecodeX509 is nil in the core module.
	DecodeX509 func(pem string) (map[string]any, error)
}

// Evaluator runs expressions, one at a time.
type Evaluator struct {
	host    Host
	library *syntax.FunctionCaller
	budget  *Budget
}

// New returns an evaluator.
func New(host Host) *Evaluator { return &Evaluator{host: host} }

// Search evaluates an expression over JSON data. Its error is an *Error. The result may share parts
// with the data and the expression. See also Expression.Reorders.
func (e *Evaluator) Search(expression *Expression, data any, budget *Budget) (result any, err error) {
	defer catch(&err)
	e.budget = budget
	must(budget.Spend(expression.cost))
	if e.library == nil {
		e.library = syntax.NewFunctionCaller()
		e.registerHooks()
	}
	result, err = syntax.NewInterpreter().Execute(expression.metered, data, syntax.WithFunctionCaller(e.library))
	if _, missing := errors.AsType[syntax.NotFoundError](err); missing {
		return nil, missingKey(expression, data)
	}
	if _, ours := errors.AsType[*Error](err); err != nil && !ours {
		return nil, &Error{Invalid, "it has a slice with a step of 0, or calls something that is not a function"}
	}
	return result, err
}

// missingKey names the key if a plain path leads to it.
func missingKey(expression *Expression, data any) error {
	gap, found := expression.Gap(data)
	switch {
	case !found:
		return &Error{MissingKey, "it reads a key that is missing"}
	case len(gap.Path) == 0:
		return Errorf(MissingKey, "nothing is named %s", report.Code(gap.Key))
	}
	return Errorf(MissingKey, "%s has no key %s", report.Code(show.Path(gap.Path)), report.Code(gap.Key))
}

// must leaves the interpreter by a panic, since its filters swallow errors.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// catch ends the panics of must, and the interpreter's own, which happen in Kyverno too.
func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*err = cause
	default:
		*err = &Error{Crash, "it makes Kyverno's JMESPath library panic, as a function does that is given a type it does not check for"}
	}
}

func (e *Evaluator) call(name string, arguments []any) (any, error) {
	f, known := functionsByName()[name]
	if !known {
		return nil, Errorf(Invalid, "there is no function %s", report.Code(name))
	}
	must(e.budget.SpendOn(arguments))
	if err := f.check(arguments); err != nil {
		return nil, err
	}
	result, err := f.run(call{e, name, arguments})
	if err != nil {
		if IsFatal(err) {
			panic(err)
		}
		if inner, ok := errors.AsType[*Error](err); ok {
			return nil, inner
		}
		return nil, Errorf(Invalid, "%s %s", report.Code(name), strings.TrimSpace(err.Error()))
	}
	if text, isText := result.(string); isText {
		must(e.budget.SpendWriting(len(text)))
	} else {
		must(e.budget.SpendOn(result))
	}
	return result, nil
}

// call is one use of a function, whose arguments have the types of its signature. An error that is
// not an *Error is a phrase that follows the function's name.
type call struct {
	*Evaluator
	name      string
	arguments []any
}

func (c call) text(i int) string           { return c.arguments[i].(string) }
func (c call) number(i int) float64        { return c.arguments[i].(float64) }
func (c call) object(i int) map[string]any { return c.arguments[i].(map[string]any) }

// standard runs the library's own implementation.
func standard(c call) (any, error) {
	result, err := c.library.CallFunction(c.name, c.arguments, syntax.NewInterpreter())
	if _, ours := errors.AsType[*Error](err); err != nil && !ours {
		return nil, errors.New("cannot work with values of these types")
	}
	return result, err
}
