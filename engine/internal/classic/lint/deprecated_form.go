package lint

import (
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var deprecatedForm = Check{Code: "deprecated-form", Run: findDeprecatedForm}

// One fix rewrites both blocks, because Kyverno refuses `any` in exclude beside the older form in match.
func findDeprecatedForm(p *pass) {
	var blocks []*yamlnode.Node
	var edits []report.Edit
	for _, part := range slices.Concat(p.written.matched, p.written.excluded) {
		if name := part.node.Key().Str(); (name == "match" || name == "exclude") && !part.hasBlank() && (part.node.Has("resources") || len(policy.Identities(part.node)) > 0) {
			blocks = append(blocks, part.node)
			edits = append(edits, edit.Enlist(part.node, "any")...)
		}
	}
	if slices.ContainsFunc(blocks, func(block *yamlnode.Node) bool { return block.Get("any") != nil || block.Get("all") != nil }) {
		edits = nil
	}
	for _, block := range blocks {
		p.Advise(block.HeadRange(), "Filters directly under `%s` still work, but the form is deprecated and `kyverno.io/v2beta1` refuses it. Put them in an entry of `any`, which means the same.", block.Key().Str()).
			Fix("Rewrite", "with `any`", edits)
	}
}
