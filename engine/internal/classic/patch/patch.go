// Package patch applies the two kinds of patch that a mutate rule can have, as Kyverno does, and
// says what a patch changes or why it changes nothing.
package patch

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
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

// These end a runaway that goes from rule to rule, each of which has a budget of its own. The API
// server takes 3 MiB in one request.
const (
	largestObject = 4 << 20
	mostPatchedIn = 20_000
)

var (
	errTooLarge = jmespath.Errorf(jmespath.Limit, "it makes the object larger than 4 MiB")
	errTooMany  = jmespath.Errorf(jmespath.Limit, "mutations have then written more than 20,000 of the object's values")
)

// checkOutcome refuses a changed object that Kyverno could not read back, or that is past a limit.
func checkOutcome(before, after *yamlnode.Node, budget *jmespath.Budget) error {
	if after.Get("kind").Str() == "" {
		return jmespath.Errorf(jmespath.Invalid, "it leaves no object with a `kind`")
	}
	if err := budget.SpendOn(after.Value()); err != nil {
		return err
	}
	if size := after.Size(); size > largestObject && size > before.Size() {
		return errTooLarge
	}
	patchedIn := 0
	after.Walk(func(n *yamlnode.Node) {
		if n.Source() == report.SourcePolicy {
			patchedIn++
		}
	})
	if patchedIn > mostPatchedIn {
		return errTooMany
	}
	return nil
}
