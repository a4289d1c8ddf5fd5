package rule

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// What both dialects do for Kyverno's CLI.

// HandedOver is the CLI's delivery.
func HandedOver() *report.Step {
	return &report.Step{Kind: report.StepAdmission, Verdict: report.Yes, Text: "Kyverno's CLI has no webhooks and no filters, so each policy gets every resource"}
}

// Target is an existing object that a rule has taken up. The CLI has a result for each.
type Target struct {
	Status report.Status
	// Object is the target after the rule, or nil if the rule has not got as far as one.
	Object *yamlnode.Node
	// Reason is a clause.
	Reason string
}

// TargetMutator is a Logic that the CLI runs on targets, whether or not it selects the resource.
type TargetMutator interface {
	MutateTargets(s *State) []Target
}
