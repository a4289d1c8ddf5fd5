package native

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/validation"
	"whymatch/engine/internal/celpolicy/variables"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// The API server runs a policy once for each binding and each of that binding's parameters.
// Kubernetes: Dispatch in pkg/admission/plugin/policy/validating/dispatcher.go of k8s.io/apiserver.

// mostTrials bounds how often one policy is run for one request.
const mostTrials = 400

// trial is one such run. It ends at the last of its steps that is not nil.
type trial struct {
	// binding has no Policy in a scan without one.
	binding binding
	// param is nil if the policy has none.
	param                           *yamlnode.Node
	params, conditions, validations *report.Step
	findings                        []validation.Finding
}

// runner holds what the trials of one request share, so that they also share the limit on work.
type runner struct {
	*rule.State
	policy    *compiled
	matcher   *expression.Run
	validator *validation.Validator
	trials    []*trial
}

func (p *compiled) runner(s *rule.State) *runner {
	return &runner{State: s, policy: p, matcher: expression.NewRun(variables.Native(s.Request).On(s)), validator: validation.New(p.validations, s)}
}

func (p *compiled) run(s *rule.State, bindings []binding) []*trial {
	r := p.runner(s)
	for _, b := range bindings {
		if len(r.trials) >= mostTrials {
			limit := report.Step{Kind: report.StepBinding, Want: report.Value{At: b.Node.HeadRange()}}
			limit.StopAtLimit("its bindings and their parameters ask for more than " + strconv.Itoa(mostTrials) + " runs")
			return []*trial{stoppedAt(limit, slices.MaxFunc(bindings, byConsequence))}
		}
		r.tryBinding(b)
	}
	if len(bindings) == 0 {
		r.try(&trial{}, "the policy has no binding")
	}
	return r.trials
}

func byConsequence(a, b binding) int { return int(a.consequence()) - int(b.consequence()) }

func (r *runner) tryBinding(b binding) {
	kind, ref := r.policy.Spec.Get("paramKind"), b.Spec.Get("paramRef")
	if kind.IsNull() || ref.IsNull() {
		r.try(&trial{binding: b}, b.title()+" has no `paramRef`")
		return
	}
	found := validation.ParamRef{Kind: kind, Ref: ref, Namespace: subject(r.Request).Namespace.Str()}.Find(r.State)
	switch {
	case len(found.Objects) == 0:
		r.trials = append(r.trials, stoppedAt(found.Step, b))
	case len(found.Objects) > 1 && r.Request.Background:
		found.Step.Verdict = report.Unknown
		found.Step.Text = "a scan gives the policy all of its parameters as one list, and whymatch does not run it that way"
		r.trials = append(r.trials, stoppedAt(found.Step, b))
	default:
		for _, param := range found.Objects {
			r.try(&trial{binding: b, param: param, params: &found.Step}, "")
		}
	}
}

// stoppedAt is a trial that has no parameters to run with.
func stoppedAt(params report.Step, b binding) *trial {
	t := &trial{binding: b, params: &params}
	t.findUnless(params.Holds(), &params, "failed to configure binding: "+params.Message)
	return t
}

// findUnless records a step that fails or cannot be judged.
func (t *trial) findUnless(isSettled bool, step *report.Step, message string) {
	switch {
	case isSettled:
	case step.Verdict == report.Unknown:
		t.findings = []validation.Finding{{Status: report.StatusUnknown}}
	default:
		t.findings = []validation.Finding{{Status: report.StatusError, Message: message}}
	}
}

func (r *runner) try(t *trial, whyNoParam string) {
	r.trials = append(r.trials, t)
	in := variables.Native(r.Request).With("params", t.param, whyNoParam)
	if len(r.policy.conditions) > 0 {
		r.checkConditions(t, in)
	}
	if t.conditions == nil || t.conditions.Holds() {
		result := r.validator.AsKubernetes(variables.WithNamespace(in, r.Request))
		t.validations = &result.Step
		t.findings = result.Findings
	}
}

// checkConditions evaluates them all, and a false one outweighs one that fails.
// Kubernetes: Match in pkg/admission/plugin/webhook/matchconditions/matcher.go.
func (r *runner) checkConditions(t *trial, in expression.Input) {
	r.matcher.Restart(in.On(r.State), expression.ConditionBudget)
	var checks []report.Step
	var errors []string
	for _, condition := range r.policy.conditions {
		check := expression.Titled(report.StepCELCondition, "the condition "+report.Code(condition.Name()), "", r.matcher.Check(condition.Expression))
		if r.SeeksChanges && !check.PastLimit {
			check.Changes = r.matcher.Changes(condition.Expression, report.Is(!check.Holds()))
		}
		if r.matcher.Overspent() {
			checks = []report.Step{check}
			errors = []string{expression.OverBudget}
			break
		}
		checks = append(checks, check)
		if check.Verdict == report.Failed {
			errors = append(errors, validation.ErrorMessage(condition.Expression, &check))
		}
	}
	step := report.All(report.StepCELConditions, "every condition must hold", r.policy.Spec.Get("matchConditions").HeadRange(), checks...)
	step.Message = aggregate(errors)
	if step.Verdict == report.Failed && r.policy.ignoresErrors() {
		step.Verdict = report.No
		reasons := step.Reasons()
		reasons[len(reasons)-1].Text += "; under `failurePolicy: Ignore` that counts as false"
	}
	t.conditions = &step
	t.findUnless(step.Holds() || step.Verdict == report.No, &step, step.Message)
}

// aggregate joins errors as Kubernetes does.
func aggregate(errors []string) string {
	if errors = slices.Compact(errors); len(errors) == 1 {
		return errors[0]
	}
	return "[" + strings.Join(errors, ", ") + "]"
}

// isSkipped is true if a condition is false.
func (t *trial) isSkipped() bool { return t.conditions != nil && t.conditions.Verdict == report.No }

// last returns the step at which the trial has ended.
func (t *trial) last() *report.Step {
	return cmp.Or(t.validations, t.conditions, t.params)
}
