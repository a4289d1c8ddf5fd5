package admission

import (
	"slices"
	"strings"

	"whymatch/engine/report"
)

// refuse turns a result into that of a policy that does not install. Its trace, if it has one,
// stays as what the checks would have said.
func refuse(result *report.Result, refusals []report.Problem) {
	if trace := result.Trace; trace != nil {
		checks := make([]report.Step, min(len(refusals), mostRefusals))
		for i := range checks {
			checks[i] = report.Step{Kind: report.StepRefusal, Verdict: report.No, Text: strings.TrimSuffix(refusals[i].Message, "."), Want: report.Value{At: refusals[i].Range}}
		}
		step := report.All(report.StepInstall, "the cluster must accept the policy", report.Range{}, checks...)
		for i := range trace.Stages {
			trace.Stages[i].Deciding = false
		}
		trace.Stages = slices.Insert(trace.Stages, 0, report.Stage{Name: report.StageInstall, Label: string(report.StageInstall), State: report.StateStopped, Deciding: true, Step: &step})
		trace.WouldBe = result.Outcome
		trace.WouldBeSummary = result.Summary
		trace.Recorded = recorded[report.OutcomeInvalidPolicy]
		trace.Enforcement, trace.ClusterChecks = nil, nil
	}
	result.PastLimit = false
	result.Outcome = report.OutcomeInvalidPolicy
	result.Delivery = ""
	result.At = refusals[0].Range
	result.Summary = "The policy would not install: " + refusals[0].Finding + "."
}

// The problems list has them all; each result repeats only this many.
const mostRefusals = 5
