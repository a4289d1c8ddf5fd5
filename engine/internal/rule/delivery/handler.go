package delivery

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// And returns the step of Filters with more checks.
func And(filters *report.Step, more ...report.Step) *report.Step {
	if len(more) == 0 {
		return filters
	}
	step := report.All(filters.Kind, filters.Text, report.Range{}, slices.Concat(filters.Children, more)...)
	return &step
}

// NotTriggered lists why a request does not start work in the background controller: it is a dry
// run, there is no such controller, or it comes from that controller while skipBackgroundRequests
// is not false. Only the last counts for a rule that is not triggered, but runs at admission.
func (route *Route) NotTriggered(what string, isTriggered bool, skipBackgroundRequests *yamlnode.Node) (reasons []report.Step) {
	r := route.request
	if isTriggered && r.DryRun {
		reasons = append(reasons, report.Step{Kind: report.StepHandler, Verdict: report.No, Got: r.Written("dryRun").Located("true"), Text: "a dry run does not trigger " + what})
	}
	if off := route.cluster.Settings.SwitchedOff(cluster.Background); off != nil && isTriggered {
		reasons = append(reasons, report.Step{Kind: report.StepSetting, Verdict: report.No, Want: off.Located("false"),
			Text: "your Helm values leave the background controller out, so nothing runs " + what})
	}
	if user := route.cluster.Settings.BackgroundUser; r.Username.Str() == user && skipBackgroundRequests.BoolOr(true) {
		reasons = append(reasons, report.Step{Kind: report.StepHandler, Verdict: report.No, Want: skipBackgroundRequests.Located("true"), Got: r.Username.Located(user),
			Operands: &report.Operands{Found: user},
			Text:     "Kyverno's own background controller does not trigger " + what + " unless it has `skipBackgroundRequests: false`"})
	}
	return reasons
}

// Of reads the delivery from its two steps. An unknown is left for the outcome to report.
func Of(sent, filters *report.Step) report.Delivery {
	switch {
	case sent.Verdict == report.No || sent.Verdict == report.Failed:
		return report.DeliveryNotSent
	case filters != nil && filters.Verdict == report.No:
		return report.DeliveryFiltered
	}
	return report.DeliveryDelivered
}
