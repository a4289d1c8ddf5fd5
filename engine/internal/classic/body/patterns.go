package body

import (
	"strconv"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

func (v *validation) patterns(label string) rule.Effect {
	written := v.body.Get(label)
	if v.resolved != nil {
		written = v.resolved // the old object meets the pattern as the new one has made it
	}
	resolved := v.Scope.Resolve(written)
	v.resolved = resolved.Node
	var effect rule.Effect
	switch {
	case resolved.Failure != nil:
		return broken(*resolved.Failure, "variable substitution failed")
	case v.subject == nil:
		return noResult(written, "on a DELETE there is no new object to hold against a pattern")
	case v.Request.LacksObject && v.subject.Node == v.Request.Object:
		return v.notLogged(report.StepPattern, "the pattern", written)
	case label == "pattern":
		effect = v.pattern(resolved.Node)
	default:
		effect = v.anyPattern(resolved.Node)
	}
	effect.Step = withVariables(effect.Step, resolved.Steps)
	return effect
}

func (v *validation) match(want *yamlnode.Node, isOneOfSeveral bool) pattern.Result {
	options := v.options()
	options.SeeksChanges = v.SeeksChanges
	options.FloatPattern = isOneOfSeveral
	// An element comes from the variables, and in Kyverno's CLI so does the object.
	options.FloatValue = v.subject.Owner() != "" && !v.Request.Background || v.AsCLI
	return pattern.Match(want, v.subject, options)
}

func (v *validation) pattern(want *yamlnode.Node) rule.Effect {
	result := v.match(want, false)
	effect := rule.Effect{Status: result.Status, Step: v.explain(&result)}
	v.noteUnchecked(&result)
	if result.Status == report.StatusError {
		pattern.Conclude(&effect.Step, result.WhyError())
		effect.Step.Verdict = report.Failed
	}
	if result.Status == report.StatusFail || result.Status == report.StatusError {
		return v.withPatternMessage(effect, &result)
	}
	return effect
}

func (v *validation) anyPattern(list *yamlnode.Node) rule.Effect {
	step := report.Step{
		Kind: report.StepAnyPattern, Text: v.subject.String() + " must fit one of the patterns", Group: true, IsOr: true,
		Want: report.Value{At: list.HeadRange()},
	}
	if list.Kind() != yamlnode.List {
		step.Verdict = report.Failed
		step.Text = "`anyPattern` must be a list, and is " + list.Kind().String()
		return broken(step, "failed to deserialize anyPattern, expected type array")
	}
	var results []pattern.Result
	var failures []string
	for i, want := range list.Items() {
		result := v.match(want, true)
		results = append(results, result)
		switch alternative := "rule " + v.Rule.Name + "[" + strconv.Itoa(i) + "] failed"; result.Status {
		case report.StatusPass, report.StatusUnknown:
			v.noteUnchecked(&result)
			return endAny(step, v.alternatives(results), result.Status)
		case report.StatusError:
			failures = append(failures, alternative+": "+result.Message())
		case report.StatusFail:
			failures = append(failures, alternative+" at path "+result.Path())
		}
	}
	switch {
	case failures != nil:
		effect := endAny(step, v.alternatives(results), report.StatusFail)
		pattern.SumUpAlternatives(&effect.Step)
		return v.withAnyPatternMessage(effect, strings.Join(failures, " "))
	case list.Len() > 0:
		return endAny(step, v.alternatives(results), report.StatusSkip)
	}
	step.Text = "`anyPattern` is empty, which Kyverno lets pass"
	return endAny(step, nil, report.StatusPass)
}

func (v *validation) alternatives(results []pattern.Result) (steps []report.Step) {
	for i := range results {
		result := &results[i]
		step := v.explain(result)
		name := "pattern " + strconv.Itoa(i+1) + " of `anyPattern`"
		switch result.Status {
		case report.StatusPass:
			step.Text = result.Passing(name)
		case report.StatusFail, report.StatusError:
			step.Text = v.subject.String() + " does not fit " + name
		case report.StatusSkip:
			step.Verdict = report.NotRun
			step.Text = name + " is passed over"
		}
		steps = append(steps, step)
	}
	return steps
}

func (v *validation) explain(result *pattern.Result) (step report.Step) {
	v.aside(func() {
		result.Survey()
		step = result.Step()
	})
	return step
}

func (v *validation) noteUnchecked(result *pattern.Result) {
	if result.Status == report.StatusPass && v.unchecked == "" {
		v.unchecked = result.Unchecked()
	}
}

func endAny(step report.Step, children []report.Step, status report.Status) rule.Effect {
	step.Verdict = verdicts[status]
	step.Children = children
	for i := range children {
		children[i].Decisive = children[i].Verdict == step.Verdict
	}
	return rule.Effect{Status: status, Step: step}
}
