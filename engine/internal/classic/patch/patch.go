// Package patch applies the two kinds of patch that a mutate rule can have, as Kyverno does, and
// says why a patch changes nothing.
package patch

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/rule/mutated"
	"whymatch/engine/report"
)

// Result is what a patch has made of an object. What it has added has its place in the patch.
type Result struct {
	Object *yamlnode.Node
	// IsApplied is set if Kyverno counts the patch as a change. It compares JSON texts, so the
	// object can be equal all the same.
	IsApplied bool
	// Idle has the reasons why the patch, or a part of it, does nothing.
	Idle  []report.Step
	Notes []report.Note
	// At is the patch, or the operation of it that has failed or is the only one to take something away.
	At report.Range
	// Err ends the rule. Its kind is as in an expression.
	Err error
	// Message is Kyverno's own text for Err, where that is known.
	Message string
}

// checkOutcome refuses a changed object that Kyverno could not read back, or that is past a limit.
func checkOutcome(before, after *yamlnode.Node, budget *jmespath.Budget) error {
	if after.Get("kind").Str() == "" {
		return jmespath.Errorf(jmespath.Invalid, "it leaves no object with a `kind`")
	}
	if err := budget.SpendOn(after.Value()); err != nil {
		return err
	}
	if clause := mutated.PastLimit(before, after); clause != "" {
		return jmespath.Errorf(jmespath.Limit, "%s", clause)
	}
	return nil
}
