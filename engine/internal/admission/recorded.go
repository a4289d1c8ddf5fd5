package admission

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// What a cluster would record of a result. Kyverno: NeedsReports in pkg/webhooks/resource/validation,
// and the handlers that call it.

const nothingRecorded = "Kyverno records nothing for this request: no result, no event."

// recorded is for the outcomes that give Kyverno no result.
var recorded = map[report.Outcome]string{
	report.OutcomeInvalidPolicy: "`kubectl apply` fails, so the cluster has no such rule.",
	report.OutcomeNotSent:       "Kyverno never sees this request, so it records nothing, not even in its log.",
	report.OutcomeUnknown:       unknownRecorded,
}

const unknownRecorded = "What Kyverno records depends on data that only the cluster has."

// entry is a result that Kyverno has, and may or may not write down.
type entry struct {
	trace  *report.Trace
	rule   *rule.Rule
	stakes rule.Stakes
	status report.Status
	// remark follows the status in the sentence.
	remark  string
	applies bool
}

// annotate adds to a trace what the rule's stakes say. What is recorded waits for the decision.
func (w *way) annotate(r *rule.Rule, result *report.Result) {
	e := entry{trace: result.Trace, rule: r, applies: result.Outcome == report.OutcomeApplies}
	e.status, e.remark = kyvernosStatus(result, &w.stages)
	isStoppedBefore := result.Delivery != report.DeliveryDelivered
	if e.status == "" || isStoppedBefore {
		e.trace.Recorded = cmp.Or(e.trace.Recorded, recorded[result.Outcome], nothingRecorded)
		return
	}
	e.stakes = r.Stakes(w.state)
	if e.applies || result.Outcome == report.OutcomeError {
		e.trace.Enforcement = enforcement(r, e.status, e.stakes, w.state)
	}
	switch {
	case e.trace.Recorded != "":
	case e.status == report.StatusNone:
		e.trace.Recorded = nothingRecorded
	case e.status == report.StatusUnknown:
		e.trace.Recorded = unknownRecorded
	default:
		w.entries = append(w.entries, e)
	}
}

func kyvernosStatus(result *report.Result, stages *rule.Stages) (status report.Status, remark string) {
	switch {
	case stages.ErrorIsViolation:
		return report.StatusFail, " (an error in `celPreconditions` counts as a violation)"
	case stages.SkipIsPass:
		return report.StatusPass, " (as the exception's `reportResult` asks)"
	case result.Outcome == report.OutcomeError:
		return report.StatusError, ""
	case result.Outcome == report.OutcomeSkipped:
		return report.StatusSkip, ""
	case result.Outcome == report.OutcomeExcepted:
		return report.StatusSkip, " (by the exception)"
	}
	return result.Status, ""
}

// tellWhatIsRecorded words each entry, now that the decision is known.
func (w *way) tellWhatIsRecorded() {
	if len(w.entries) == 0 {
		return
	}
	denials := w.denials()
	withholding := w.withholdingPolicies()
	for _, e := range w.entries {
		answer := report.Code(string(e.status)) + e.remark
		if why := e.whyNotRun(denials); why != "" {
			e.trace.Recorded = "A cluster records nothing for this rule: " + why + "."
		} else if why := cmp.Or(w.whyUnreported(e, denials), e.whyWithheld(withholding[e.stakes.Webhook])); why != "" {
			e.trace.Recorded = "No policy report gets this " + answer + ": " + why + "."
		} else {
			e.record(answer)
		}
	}
}

func (e entry) record(answer string) {
	e.trace.Reported = e.rule.Policy.Reported(e.status)
	if e.trace.Reported == report.EntryWarn {
		answer += " as " + report.Code(string(e.trace.Reported)) + ": the policy has `" + policy.ScoredAnnotation + `: "false"` + "`"
	}
	e.trace.Recorded = "Kyverno records " + answer + "."
}

func (e entry) whyNotRun(denials []finding) string {
	own := finding{Finding: rule.Finding{Rule: e.rule}, stakes: e.stakes}
	for _, denial := range denials {
		switch {
		case denial.phase() < own.phase() || e.rule.Definition.IsTriggered():
			return "the request is denied before it gets there"
		case e.stakes.IsDeferred && denial.stakes.Webhook == e.stakes.Webhook:
			return "Kyverno runs an `Audit` rule only once it has let the request in"
		}
	}
	return ""
}

func (w *way) whyUnreported(e entry, denials []finding) string {
	r := w.state.Request
	isOwnDenial := func(denial finding) bool { return denial.stakes.Webhook == e.stakes.Webhook }
	switch {
	case e.rule.Policy.Node.Has("metadata", "labels", delivery.UnreportedLabel):
		return "the policy has the label " + report.Code(delivery.UnreportedLabel)
	case r.Background:
	case e.rule.Definition.IsTriggered() && !e.applies:
		return "the rule is not triggered"
	case e.rule.Definition.Type() == policy.Generate && e.status == report.StatusError:
		return "only an event on the policy tells of it"
	case e.rule.Definition.IsTriggered():
		return w.whyNobodyReports()
	case slices.ContainsFunc(denials, isOwnDenial), len(denials) > 0 && r.Is(kube.Create):
		return "the request is denied"
	case r.Is(kube.Delete):
		return "Kyverno writes none for a DELETE"
	case r.DryRun:
		return "Kyverno writes none for a dry run"
	case r.Kind.IsEvent():
		return "Kyverno writes none for an Event"
	case r.Is(kube.Connect), r.Is(kube.Create) && r.Resource.SubResource != "":
		return "a report belongs to a stored object, and this request has none"
	default:
		return cmp.Or(w.whyNobodyReports(), w.whyDiscarded())
	}
	return ""
}

func (w *way) whyNobodyReports() string {
	if w.state.Route.HeedsRoles && w.state.Cluster.Settings.SwitchedOff(cluster.Reports) != nil {
		return "your Helm values leave the reports controller out"
	}
	return ""
}

// whyDiscarded is about the reports controller, which looks the object up before it takes over a result
// from admission. Kyverno: adopt in pkg/controllers/report/aggregate/controller.go.
func (w *way) whyDiscarded() string {
	if !w.state.Route.HeedsRoles {
		return ""
	}
	r := w.state.Request
	lacking := w.state.Cluster.Lacking(cluster.Access{
		By: cluster.Reports, Verbs: []string{"get"}, Group: r.Resource.Group, Resource: r.Resource.Name,
		Namespace: r.ObjectNamespace().Str(), Name: r.Name.Str(),
	})
	if len(lacking.Verbs) > 0 {
		return lacking.Denial()
	}
	return ""
}

func (e entry) whyWithheld(by *rule.Rule) string {
	switch {
	case e.stakes.WithholdsReport:
		return "at admission Kyverno writes none for a policy with `Deny`"
	case by != nil:
		return "at admission Kyverno writes none for a webhook that also runs a policy with `Deny`, as " + report.Code(by.Info.Policy) + " is"
	}
	return ""
}

// withholdingPolicies finds, for each webhook that has one, a policy that keeps it from reporting.
func (w *way) withholdingPolicies() map[*delivery.Hook]*rule.Rule {
	found := map[*delivery.Hook]*rule.Rule{}
	for _, r := range w.rules {
		if r.Refused {
			continue
		}
		if stakes := r.Stakes(w.state); stakes.WithholdsReport && stakes.Webhook != nil {
			found[stakes.Webhook] = r
		}
	}
	return found
}
