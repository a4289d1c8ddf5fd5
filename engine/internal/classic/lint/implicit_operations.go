package lint

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var implicitOperations = Check{Code: "implicit-operations", Run: findImplicitOperations}

func findImplicitOperations(p *pass) {
	if !p.spec.Get("admission").BoolOr(true) || mentions(p.rule.Get("preconditions"), "request.operation") || mentions(p.rule.Get("validate"), "request.operation") {
		return
	}
	var first *yamlnode.Node
	var edits []report.Edit
	for _, matched := range p.written.matched {
		kinds := matched.region.With(region.Kinds)
		if len(kinds) == 0 || len(matched.region.With(region.Operations)) > 0 || !hasSeveralOperations(kinds[0]) {
			continue
		}
		first = cmp.Or(first, kinds[0].Node.Parent())
		edits = append(edits, limitOperations(kinds[0].Node.Parent())...)
	}
	if first != nil && !slices.ContainsFunc(p.written.excluded, func(e part) bool { return len(e.region.With(region.Operations)) > 0 }) {
		p.Advise(first.HeadRange(), "With no `operations`, this %s. List the ones that you mean.", p.defaultOperations()).Fix("Limit", "it to CREATE and UPDATE", edits)
	}
}

// hasSeveralOperations is also false beside a connection, which the fix would leave out.
func hasSeveralOperations(kinds region.Constraint) bool {
	return !slices.ContainsFunc(kinds.Values, isConnection) && slices.ContainsFunc(kinds.Values, func(kind region.Value) bool { return onlyOperations[kind[3]] == "" })
}

func limitOperations(resources *yamlnode.Node) []report.Edit {
	if empty := resources.Get("operations"); empty != nil {
		return edit.Replace(empty, []string{"CREATE", "UPDATE"})
	}
	return edit.AddLine(resources, "operations: [CREATE, UPDATE]")
}

func (p *pass) defaultOperations() string {
	switch body := p.rule.Get("validate"); {
	case p.ruleType == policy.Mutate:
		return "mutate rule gets CREATE and UPDATE, so it runs again on every edit"
	case p.ruleType == policy.MutateExisting:
		return "mutate-existing rule is set off by CREATE, UPDATE and CONNECT, and not by DELETE"
	case p.ruleType == policy.Generate:
		return "generate rule is set off by CREATE, UPDATE and CONNECT, and not by DELETE"
	case p.ruleType == policy.VerifyImages:
		return "rule checks images on CREATE and UPDATE, so also on edits that change no image"
	case body.Get("deny").IsWritten():
		return "validate rule gets CREATE, UPDATE, DELETE and CONNECT, so its `deny` can also block a deletion"
	case body.Has("pattern") || body.Has("anyPattern"):
		return "validate rule gets CREATE, UPDATE, DELETE and CONNECT, though a pattern gives no result on DELETE"
	}
	return "validate rule gets CREATE, UPDATE, DELETE and CONNECT"
}
