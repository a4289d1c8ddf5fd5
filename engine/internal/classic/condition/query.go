package condition

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// mostShown is how many variables of one side get a step, beside one that fails.
const mostShown = 24

// resolutions collects what the variables of one side, or of one context entry, resolved to.
type resolutions struct {
	steps []report.Step
	reads report.Facts
	// bare is the default to offer for a missing key.
	bare string
}

// nested runs work with resolutions of its own, and passes what it read on to the present ones.
func (s *Scope) nested(work func()) resolutions {
	outer := s.resolutions
	inner := resolutions{bare: outer.bare}
	s.resolutions = &inner
	work()
	s.resolutions = outer
	outer.reads |= inner.reads
	return inner
}

// substitute resolves the variables of a value that is written at node.
func (s *Scope) substitute(node *yamlnode.Node, value any) (any, error) {
	return variable.Substitute(value, s.budget, func(use variable.Use) (any, error) {
		query := use.Expression
		if query == "@" {
			query = s.itself(use.Path)
		}
		// Kyverno: substituteVariablesIfAny in pkg/engine/variables/vars.go.
		if s.request.Is("DELETE") {
			query = strings.ReplaceAll(query, "request.object", "request.oldObject")
		}
		return s.query(query, occurrence{stringAt(node, use), use})
	})
}

// itself spells out `{{ @ }}`, which is meant for patterns: the field of the object that has the
// variable's own path, less two levels.
func (s *Scope) itself(path []string) string {
	steps := jmespath.Path{"request", "object"}
	if s.root[target] != nil || slices.ContainsFunc(s.entries, func(e *entry) bool { return e.name == target }) {
		steps = jmespath.Path{target}
	}
	path = path[slices.Index(path, "foreach")+1:]
	for _, step := range path[min(2, len(path)):] {
		if index, err := strconv.ParseUint(step, 10, 31); err == nil {
			steps = append(steps, int(index))
		} else {
			steps = append(steps, step)
		}
	}
	return show.Path(steps)
}

// query loads the context entries that an expression names, evaluates it and records its step.
// Kyverno: Query in pkg/engine/context/evaluate.go.
func (s *Scope) query(text string, at occurrence) (value any, err error) {
	var expression *jmespath.Expression
	step := report.Step{Kind: report.StepVariable}
	loads := s.nested(func() { err = s.loadNamed(text) })
	if err == nil && s.request.Lacks(text) {
		err = jmespath.Errorf(jmespath.Outside, "%s", request.NotLogged(report.Code(text)))
	}
	if err == nil {
		expression, value, err = s.search(text, nil)
	}
	if err == nil && len(s.resolutions.steps) >= mostShown {
		s.resolutions.reads |= s.factsOf(expression)
		return value, nil
	}
	step.Verdict = verdictOf(err)
	step.Children = loads.steps
	step.Reads = loads.reads | s.factsOf(expression)
	step.Want = report.Value{Text: report.Shorten(text), At: at.Range()}
	step.Got.At = s.placeOf(expression)
	step.Got.Origin = s.writerOf(expression)
	if err == nil {
		step.Got.Text = show.Value(value)
		step.Text = report.Code(text) + " is " + report.Code(step.Got.Text)
		s.explainValue(&step, at, expression, value)
	} else {
		step.Text = choose(endsInFailure(loads.steps), noValue(text), err.Error())
		step.Notes = s.remedies(expression, at, err)
		step.Message = s.missingKeyMessage(text, expression, at, err)
	}
	s.resolutions.steps = append(s.resolutions.steps, withDecisive(step))
	s.resolutions.reads |= step.Reads
	return value, err
}

// missingKeyMessage is Kyverno's text for the commonest error. It is empty for any other.
func (s *Scope) missingKeyMessage(text string, expression *jmespath.Expression, at occurrence, err error) string {
	if expression == nil || jmespath.KindOf(err) != jmespath.MissingKey {
		return ""
	}
	gap, isFound := expression.Gap(s.root)
	if !isFound {
		return ""
	}
	failure := "JMESPath query failed: Unknown key " + strconv.Quote(gap.Key) + " in path"
	if at.End == 0 {
		return failure // it is no variable, but the whole of a `list` or a `jmesPath`
	}
	return "failed to resolve " + text + " at path " + variable.Pointer(at.Path) + ": " + failure
}

// noValue is the text of a variable whose reason is told by the step above it or below it.
func noValue(expression string) string { return report.Code(expression) + " has no value" }

func endsInFailure(steps []report.Step) bool { return len(steps) > 0 && !steps[len(steps)-1].Holds() }

// search evaluates an expression over data, or with nil over the variables.
func (s *Scope) search(text string, data *any) (expression *jmespath.Expression, value any, err error) {
	err = s.budget.Spend(len(text) / 4)
	if err == nil {
		expression, err = s.env.parse(strings.TrimSpace(text))
	}
	if err == nil {
		value, err = s.evaluate(expression, data)
	}
	if err != nil {
		verb := choose(verdictOf(err) == report.Unknown, " has no answer here because ", " fails because ")
		err = jmespath.Errorf(jmespath.KindOf(err), "%s", report.Code(text)+verb+err.Error())
	}
	return expression, value, err
}

// evaluate copies the data first if the expression sorts it in place. As in Kyverno, later
// expressions of the rule then see the new order.
func (s *Scope) evaluate(expression *jmespath.Expression, data *any) (any, error) {
	var subject any = s.root
	if data != nil {
		subject = *data
	}
	if expression.Reorders() {
		if err := s.budget.SpendOn(subject); err != nil {
			return nil, err
		}
		subject = mapScalars(subject, func(v any) any { return v })
		if data == nil {
			s.root = subject.(map[string]any)
		}
	}
	return s.env.evaluator.Search(expression, subject, s.budget)
}

// explainValue adds why a variable has its value, where that is not plain to see.
func (s *Scope) explainValue(step *report.Step, at occurrence, expression *jmespath.Expression, value any) {
	if path, plain := expression.DefaultedPath(); plain {
		if found, steps := jmespath.Follow(s.root, path); steps < len(path) {
			step.Text += ", since " + report.Code(show.Path(path[:steps+1])) + " is missing"
		} else if found == false && value != false {
			step.Text += ", since `||` replaces `false`"
			step.Notes = []report.Note{{
				Code: "default-replaces-false", At: step.Want.At,
				Text: report.Code(show.Path(path)) + " is `false`, and `||` gives its default for `false` and empty values too. `not_null` replaces only what is missing.",
			}}
		}
	}
	if s.request.Is("DELETE") && strings.Contains(at.Expression, "request.object") {
		step.Text += "; on a DELETE, `request.object` stands for the old object"
	}
}
