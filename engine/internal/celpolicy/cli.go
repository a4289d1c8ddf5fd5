package celpolicy

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/native"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// compileInCLI asks only what Kyverno's CLI does: that a document has its shape, and that a policy of Kyverno's compiles.
func compileInCLI(d *rule.Document) []report.Problem {
	problems := schema.CheckInCLI(d.Root)
	switch {
	case d.Exception != nil:
		return problems
	case policy.IsNative(d.Policy.Kind):
		d.Compiled = native.CompileInCLI(d.Policy)
		return problems
	}
	var refusals []report.Problem
	d.Compiled, refusals = definition.Read(d.Policy)
	if report.HasError(problems) {
		return problems
	}
	return slices.DeleteFunc(refusals, func(p report.Problem) bool {
		return !strings.HasPrefix(p.Code, "cel-") && p.Code != report.CodeLimitExceeded
	})
}
