package admission

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

const (
	undecided    = "Whether it is allowed cannot be told from here: "
	mostWarnings = 100
)

// decide says whether the cluster lets the request in, from what the rules have found so far.
func (w *way) decide() report.Admission {
	r := w.state.Request
	decided := report.Admission{Way: w.stops}
	switch {
	case r.LacksObject:
	case w.hasAPIServer():
		decided.Object = w.state.Server.Returned(r).Value()
	default:
		decided.Object = r.Object.Value()
	}
	if r.Background {
		return decided
	}
	if m := w.unknownMutation; m != nil {
		decided.Notes = []report.Note{{Code: "unknown-mutation", At: m.Info.At,
			Text: "The object is shown without what " + report.Code(m.Info.Title()) + " changes, which cannot be told from here."}}
	}
	decided.Warnings = w.warnings()
	if more := len(decided.Warnings) - mostWarnings; more > 0 {
		decided.Warnings = decided.Warnings[:mostWarnings]
		decided.Notes = append(decided.Notes, report.Note{Code: "more-warnings", Text: report.Sentence(report.NotShown("warnings", more).Text)})
	}
	denying := w.denials()
	open := w.findingsWhere(finding.leavesOpen)
	unlisted := w.unlistedObstacle()
	switch {
	case len(denying) > 0:
		decided.Decision = report.DecisionDenied
		decided.DecidedBy = indexesOf(denying)
		decided.Summary = "Denied: " + describe(denying, finding.whyDenied) + "."
		decided.Message = w.denial(denying[0])
	case len(open) > 0:
		decided.Decision = report.DecisionUnknown
		decided.DecidedBy = indexesOf(open)
		decided.Summary = undecided + describe(open, w.whyOpen) + "."
	case unlisted != nil:
		decided.Decision = report.DecisionUnknown
		decided.Summary = undecided + report.Code(unlisted.Policy.Key()+"/"+unlisted.Definition.Name) + " could block it. Kyverno does not list a rule with such a name, and may still run it."
	default:
		decided.Decision = report.DecisionAllowed
		decided.Summary = w.whyAllowed()
	}
	return decided
}

func (w *way) findingsWhere(fits func(finding) bool) []finding {
	return slices.DeleteFunc(slices.Clone(w.findings), func(f finding) bool { return !fits(f) })
}

// denials are in the order in which a request meets them: mutating webhooks, native policies, validating webhooks.
func (w *way) denials() []finding {
	denying := w.findingsWhere(finding.denies)
	collect.Sort(denying, func(a, b finding) int { return a.phase() - b.phase() })
	return denying
}

func (f finding) phase() int {
	switch {
	case isMutation(f.Rule.Definition):
		return phaseMutating
	case f.stakes.IsNative:
		return phaseNative
	}
	return phaseValidating
}

// The phases of admission, in their order.
const (
	phaseMutating = iota
	phaseNative
	phaseValidating
)

func (f finding) denies() bool {
	blocks := f.misfit != "" || isFailure(f.Finding) && f.stakes.Of(f.Status) == rule.Blocks
	return (f.refusal != nil || blocks) && !f.isDoubtful
}

func (f finding) leavesOpen() bool {
	couldBlock := f.refusal != nil || f.misfit != "" || f.stakes.Of(report.StatusUnknown) == rule.Blocks
	if f.isDoubtful {
		return couldBlock || f.stakes.IfChanged == rule.Blocks
	}
	return couldBlock && f.Status == report.StatusUnknown
}

func indexesOf(findings []finding) (indexes []int) {
	for _, f := range findings {
		indexes = append(indexes, f.Rule.Index)
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}

func describe(findings []finding, clause func(finding) string) string {
	var steps []*report.Step
	// A mutation has a finding for each round.
	told := map[string]bool{}
	for _, f := range findings {
		if text := clause(f); !told[text] {
			told[text] = true
			steps = append(steps, &report.Step{Text: text})
		}
	}
	return clauses(steps)
}

func (f finding) name() string { return report.Code(f.Rule.Info.Title()) }

func (f finding) whyDenied() string {
	switch {
	case f.refusal != nil:
		return "the API server cannot evaluate the `matchConditions` of the webhook " + report.Code(f.stakes.Webhook.Name)
	case f.misfit != "":
		return f.name() + " " + f.misfit
	case f.Status == report.StatusError:
		return f.name() + " ends in an error"
	}
	return "the object fails " + f.name()
}

func (w *way) whyOpen(f finding) string {
	if f.Status != report.StatusUnknown {
		return f.name() + " could block it once " + report.Code(w.unknownMutation.Info.Title()) + " has changed the object"
	}
	return f.name() + " could block it"
}

func (w *way) whyAllowed() string {
	failures := w.findingsWhere(func(f finding) bool { return isFailure(f.Finding) })
	refused := slices.IndexFunc(w.rules, func(r *rule.Rule) bool { return r.Refused })
	switch {
	case len(failures) > 0:
		return "Allowed, although " + describe(failures, finding.whyDenied) + ": " + whyLetIn(failures) + "."
	case refused >= 0:
		return "Allowed: no installed rule blocks it, and " + report.Code(w.rules[refused].Info.Policy) + " would not install."
	}
	return "Allowed: no rule blocks it."
}

func whyLetIn(failures []finding) string {
	allFailOpen := !slices.ContainsFunc(failures, func(f finding) bool { return !f.failsOpen() })
	comesTo := func(consequence rule.Consequence) bool {
		return slices.ContainsFunc(failures, func(f finding) bool { return f.stakes.Of(f.Status) == consequence })
	}
	switch {
	case allFailOpen && failures[0].stakes.IsNative:
		return "under `failurePolicy: Ignore` the API server passes over that"
	case allFailOpen:
		return "under `failurePolicy: Ignore` the webhook fails open"
	case comesTo(rule.Reported) && comesTo(rule.Warns):
		return "each of these only warns or is audited"
	case comesTo(rule.Reported):
		return "that is only audited"
	}
	return "that only warns"
}

// failsOpen is true of an error that would block the request under `failurePolicy: Fail`.
func (f finding) failsOpen() bool {
	isReliedOn := f.stakes.Violation == rule.Blocks || isMutation(f.Rule.Definition)
	ignores := f.stakes.Webhook == nil || f.stakes.Webhook.FailurePolicy == "Ignore"
	return f.Status == report.StatusError && isReliedOn && ignores
}

// warnings leaves out those of a webhook that denies the request, unless it sends them all the same, and of all that
// the request then does not get to.
func (w *way) warnings() (warnings []string) {
	denying := w.findingsWhere(finding.denies)
	isGiven := map[string]bool{}
	send := func(hook *delivery.Hook, phase int, texts []string) {
		isSilenced := slices.ContainsFunc(denying, func(denial finding) bool {
			return hook != nil && hook == denial.stakes.Webhook && !hook.WarnsWhileDenying || denial.phase() < phase
		})
		for _, warning := range texts {
			if !isSilenced && !isGiven[warning] {
				isGiven[warning] = true
				warnings = append(warnings, warning)
			}
		}
	}
	for _, f := range w.findings {
		send(f.asideHook, phaseMutating, f.asides)
		send(f.stakes.Webhook, f.phase(), f.warnings())
	}
	return warnings
}

func (f finding) warnings() []string {
	warns := f.stakes.Of(f.Status) == rule.Warns || f.stakes.AlsoWarns && isFailure(f.Finding)
	if f.stakes.IsNative || f.Status == report.StatusUnknown || !warns {
		return f.stakes.Warnings
	}
	return []string{f.Rule.Warning(f.Finding)}
}

// denial is what kubectl prints when a finding has made its webhook deny the request.
func (w *way) denial(first finding) string {
	r := first.state.Request
	if first.stakes.IsNative {
		return first.Rule.Denial(first.state, []rule.Finding{first.Finding})
	}
	if first.refusal != nil {
		resource := strings.TrimSuffix(r.Resource.Name+"."+r.Resource.Group, ".")
		return fmt.Sprintf("%s %q is forbidden: %s", resource, r.Name.Str(), clauses(first.refusal.Reasons()))
	}
	if first.misfit != "" {
		return "Internal error occurred: " + first.whyDenied()
	}
	var failures []rule.Finding
	for _, f := range w.findings {
		if f.stakes.Webhook == first.stakes.Webhook && isFailure(f.Finding) && f.refusal == nil {
			failures = append(failures, f.Finding)
		}
	}
	return fmt.Sprintf("admission webhook %q denied the request: %s", first.stakes.Webhook.Name, first.Rule.Denial(first.state, failures))
}
