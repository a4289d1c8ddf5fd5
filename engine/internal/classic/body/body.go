// Package body runs the bodies of classic rules.
package body

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/exception"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Run is one rule that applies to one request.
type Run struct {
	*rule.State
	Policy *policy.Policy
	// Rule is as autogen has rewritten it, if it is a generated one.
	Rule *policy.Rule
	// Scope has been through the rule's preconditions.
	Scope *condition.Scope
	// Earlier are the findings of the policy's earlier rules.
	Earlier []rule.Finding
	// Exceptions can pardon single controls of `podSecurity`.
	Exceptions exception.Index
}

// Effect runs the body.
func (run Run) Effect() rule.Effect {
	switch run.Rule.Type() {
	case policy.Mutate:
		return run.mutate()
	case policy.MutateExisting:
		return run.mutateExisting()
	case policy.Generate:
		return run.generate()
	case policy.VerifyImages:
		return run.verifyImages()
	}
	// These have handlers of their own, and this is Kyverno's order of precedence.
	switch validate := run.Rule.Node.Get("validate"); {
	case validate.Get("manifests").Len() > 0:
		return rule.NotRun("manifests", validate.Get("manifests"))
	case validate.Get("podSecurity").Len() > 0:
		return run.podSecurity()
	case validate.Get("cel").Len() > 0:
		return run.CEL.Validations(run.Policy, run.Rule, run.State)
	}
	return run.validate()
}

func (run Run) options() pattern.Options {
	return pattern.Options{Budget: run.Scope.Budget(), Explain: run.Explain}
}

// labelOf is the first of some fields that a body has, or else the last of them.
func labelOf(body *yamlnode.Node, names ...string) string {
	for _, name := range names {
		if body.Has(name) {
			return name
		}
	}
	return names[len(names)-1]
}

// broken is the effect of a step that has ended in an error, or is unknown. The lead is Kyverno's.
func broken(step report.Step, lead string) rule.Effect {
	if step.Verdict == report.Unknown {
		return rule.Effect{Status: report.StatusUnknown, Step: step}
	}
	return rule.Effect{Status: report.StatusError, Step: step, Message: lead + ": " + step.Cause()}
}

func noResult(written *yamlnode.Node, text string) rule.Effect {
	return rule.Effect{Status: report.StatusNone, Step: report.Step{
		Kind: report.StepNoResult, Verdict: report.NotRun, Text: text, Want: report.Value{At: written.HeadRange()},
	}}
}

// notLogged is the effect of a body that needs an object which an audit event lacks.
func (run Run) notLogged(kind report.StepKind, reader string, written *yamlnode.Node) rule.Effect {
	return rule.Effect{Status: report.StatusUnknown, Step: report.Step{
		Kind: kind, Verdict: report.Unknown, Text: request.NotLogged(reader),
		Want: report.Value{At: written.HeadRange()}, Got: report.Value{At: run.Request.Node.Nearest("level").FieldRange()},
	}}
}

// withVariables puts the steps of a body's variables before its checks. They are not its reason.
func withVariables(step report.Step, variables []report.Step) report.Step {
	for i := range variables {
		variables[i].Decisive = !step.Group
	}
	step.Children = append(variables, step.Children...)
	return step
}

var verdicts = map[report.Status]report.Verdict{
	report.StatusPass: report.Yes, report.StatusFail: report.No, report.StatusSkip: report.NotRun,
	report.StatusError: report.Failed, report.StatusUnknown: report.Unknown,
}
