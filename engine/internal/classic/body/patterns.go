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
	options.FloatPattern = isOneOfSeveral
	options.FloatValue = v.subject.Owner() != "" && !v.Request.Background // an element comes from the variables
	return pattern.Match(want, v.subject, options)
}

func (v *validation) pattern(want *yamlnode.Node) rule.Effect {
	result := v.match(want, false)
	effect := rule.Effect{Status: result.Status, Step: result.Step()}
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
	var failures []string
	for i, want := range list.Items() {
		result := v.match(want, true)
		child := result.Step()
		switch result.Status {
		case report.StatusPass:
			child.Text = v.subject.String() + " fits pattern " + strconv.Itoa(i+1) + " of `anyPattern`"
			return endAny(step, append(step.Children, child), report.StatusPass)
		case report.StatusUnknown:
			return endAny(step, append(step.Children, child), report.StatusUnknown)
		case report.StatusError:
			child.Verdict = report.No
			child.Text = result.Reason()
			failures = append(failures, "rule "+v.Rule.Name+"["+strconv.Itoa(i)+"] failed: "+result.Message())
		case report.StatusFail:
			failures = append(failures, "rule "+v.Rule.Name+"["+strconv.Itoa(i)+"] failed at path "+result.Path())
		case report.StatusSkip:
			child.Verdict = report.NotRun
		}
		step.Children = append(step.Children, child)
	}
	switch {
	case failures != nil:
		return v.withAnyPatternMessage(endAny(step, step.Children, report.StatusFail), strings.Join(failures, " "))
	case list.Len() > 0:
		return endAny(step, step.Children, report.StatusSkip)
	}
	step.Text = "`anyPattern` is empty, which Kyverno lets pass"
	return endAny(step, nil, report.StatusPass)
}

func endAny(step report.Step, children []report.Step, status report.Status) rule.Effect {
	step.Verdict = verdicts[status]
	step.Children = children
	for i := range children {
		children[i].Decisive = children[i].Verdict == step.Verdict
	}
	return rule.Effect{Status: status, Step: step}
}
