package condition

import (
	"strings"

	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

// side is a condition's key or its value, with its variables resolved.
type side struct {
	node  *yamlnode.Node
	value any
	shown string
	// expression is set if the side is one variable and nothing else.
	expression string
	resolutions
}

// checkCondition evaluates one key, operator and value. decode gives the two their number types.
func (s *Scope) checkCondition(condition *yamlnode.Node, decode func(any) any) (report.Step, error) {
	operator := field(condition, "operator")
	c := comparison{operator: findOperator(operator.Str()), written: operator.Str(), budget: s.budget}
	key := side{node: field(condition, "key")}
	value := side{node: field(condition, "value")}
	key.bare, value.bare = Fallback(c.written, value.node), Fallback(c.written, key.node)
	failing := "key"
	c.err = s.resolveSide(&key, decode)
	if c.err == nil {
		failing = "value"
		c.err = s.resolveSide(&value, decode)
	}
	if c.err == nil && c.operator == nil {
		c.err = jmespath.Errorf(jmespath.Invalid, "%s is not an operator", report.Code(c.written))
	}
	step := report.Step{Kind: report.StepCondition, Children: append(key.steps, value.steps...), Reads: key.reads | value.reads}
	var f finding
	if c.err == nil {
		c.key, c.value = key.value, value.value
		f = c.operator.compare(&c)
	}
	if c.err != nil {
		step = failed(step, condition, c.err)
		if step.Message != "" {
			step.Message = "failed to substitute variables in condition " + failing + ": " + step.Message
		}
		return step, c.err
	}
	key.shown, value.shown = show.Value(key.value), show.Value(value.value)
	step.Verdict = report.Is(f.holds)
	step.Text = sentence(&c, f, &key, &value)
	step.Want, step.Got = sides(condition, &key, &value)
	step.Notes = traps(&c, f, &key, &value)
	for i := range step.Children {
		step.Children[i].Decisive = true
	}
	return step, nil
}

func (s *Scope) resolveSide(side *side, decode func(any) any) (err error) {
	s.resolutions = &side.resolutions
	side.value, err = s.substitute(side.node, decode(side.node.Value()))
	side.expression = soleExpression(side.node.Str())
	return err
}

// soleExpression is empty unless a text is one variable, which may have others inside it.
func soleExpression(text string) string {
	if m, isWhole := wholeVariable(text); isWhole {
		return m.Expression
	}
	outer := variable.Replace(text, func(variable.Match) string { return "x" })
	if _, isWhole := wholeVariable(outer); isWhole {
		return strings.TrimSpace(text[len("{{") : len(text)-len("}}")])
	}
	return ""
}

func wholeVariable(text string) (variable.Match, bool) {
	if matches := variable.Find(text); len(matches) == 1 && matches[0].End-matches[0].Start == len(text) {
		return matches[0], true
	}
	return variable.Match{}, false
}

// failed completes the step of something that could not be evaluated. If a variable is the cause,
// it is the last child.
func failed(step report.Step, written *yamlnode.Node, err error) report.Step {
	step.Verdict = verdictOf(err)
	step.Text = err.Error()
	step.Want = report.Value{At: written.Range()}
	if last := len(step.Children) - 1; last >= 0 && step.Children[last].Verdict == step.Verdict {
		cause := &step.Children[last]
		cause.Decisive = true
		cause.Text = noValue(cause.Want.Text)
		step.Want = report.Value{Text: cause.Want.Text, At: cause.Want.At.Or(step.Want.At)}
		step.Got = cause.Got
		step.Message = cause.Message
	} else if jmespath.KindOf(err) == jmespath.Limit {
		step.Text = "the " + string(step.Kind) + " is stopped because " + step.Text
	}
	step.PastLimit = jmespath.KindOf(err) == jmespath.Limit
	return step
}

func verdictOf(err error) report.Verdict {
	switch {
	case err == nil:
		return report.Yes
	case jmespath.KindOf(err) == jmespath.Outside, jmespath.KindOf(err) == jmespath.Limit:
		return report.Unknown
	}
	return report.Failed
}

// isOrdinary reports whether err is one that Kyverno can carry on from.
func isOrdinary(err error) bool { return err != nil && !jmespath.IsFatal(err) }

// sentence reads "`request.operation` is `CREATE`, which is not in `[UPDATE, DELETE]`".
func sentence(c *comparison, f finding, key, value *side) string {
	var text strings.Builder
	switch {
	case key.expression != "":
		text.WriteString(report.Code(key.expression) + " is " + report.Code(key.shown) + ", which ")
	case len(key.steps) > 0:
		text.WriteString("the key comes to " + report.Code(key.shown) + ", which ")
	default:
		text.WriteString("the key " + report.Code(key.shown) + " ")
	}
	text.WriteString(f.relation + " " + report.Code(value.shown))
	if value.expression != "" {
		text.WriteString(" (from " + report.Code(value.expression) + ")")
	}
	if f.reading != "" {
		text.WriteString(" " + f.reading)
	}
	if !f.holds && (c.operator.Negative || f.relation == incomparable || f == unusable) {
		text.WriteString(", so " + report.Code(c.written) + " is false")
	}
	return text.String()
}

// sides takes the key for what the request has, unless only the value reads something.
func sides(condition *yamlnode.Node, key, value *side) (want, got report.Value) {
	if len(key.steps) == 0 && len(value.steps) > 0 {
		key, value = value, key
	}
	want = report.Value{Text: value.shown, At: value.node.Range().Or(condition.Range())}
	got = report.Value{Text: key.shown}
	for i := len(key.steps) - 1; i >= 0 && got.At.IsZero(); i-- {
		got.At = key.steps[i].Got.At
	}
	return want, got
}
