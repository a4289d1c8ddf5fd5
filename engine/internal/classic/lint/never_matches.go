package lint

import (
	"slices"

	"whymatch/engine/internal/advice/lint"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/report"
)

var neverMatches = Check{Code: "never-matches", Run: findNeverMatches}

func findNeverMatches(p *pass) {
	for i, matched := range p.written.matched {
		found := p.conflictIn(matched.region)
		if found == nil {
			continue
		}
		consequence := "this entry selects nothing"
		if len(p.written.matched) == 1 && p.isException {
			consequence = "the exception covers nothing"
		} else if len(p.written.matched) == 1 {
			consequence = "the rule never applies"
		}
		if slices.ContainsFunc(p.generated, func(generated selection) bool {
			return i < len(generated.matched) && p.conflictIn(generated.matched[i].region) == nil
		}) {
			consequence = "it selects something only in the rule's autogen rules"
		}
		problem := p.Warn(found.at.HeadRange(), "%s", report.Sentence(found.clause+", so "+consequence))
		problem.Message += " " + p.offerAny(matched, problem)
	}
	if by := p.coveredBy(p.written); by != nil && !slices.ContainsFunc(p.generated, func(generated selection) bool { return len(p.live(generated)) > 0 && p.coveredBy(generated) == nil }) {
		p.Warn(by.node.HeadRange(), "`exclude` removes everything that `match` selects, so the rule never applies. Narrow `exclude`: the fields of one entry must all hold, while any one entry of `any` is enough.")
	}
}

// offerAny returns the remedy, and adds the fix if the entries of `all` make sense one by one.
func (p *pass) offerAny(matched part, problem *lint.Finding) string {
	alone := func(filter *yamlnode.Node) bool { return p.conflictIn(region.Of(filter)) == nil }
	if len(matched.filters) < 2 || !every(matched.filters, alone) {
		return "Correct or remove it."
	}
	if matched.node.Parent().Get("any") == nil {
		problem.Fix("Change", "`all` to `any`", edit.Rename(matched.node, "any"))
	}
	return "Under `all` every entry must hold for the same request: use `any` if one is enough."
}

// coveredBy returns a part of exclude, if exclude removes all that is matched and something is.
func (p *pass) coveredBy(s selection) *part {
	excluded := slices.DeleteFunc(slices.Clone(s.excluded), func(e part) bool { return e.hasBlank() || len(e.region) == 0 && e.node.Key().Str() == "exclude" })
	regions := collect.Map(excluded, func(e part) region.Region { return e.region })
	var by *part
	for _, matched := range p.live(s) {
		used, covered := p.prover.Covered(matched.region.Premise(), regions)
		if !covered {
			return nil
		}
		by = &excluded[used[0]]
	}
	return by
}
