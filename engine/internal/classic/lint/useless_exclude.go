package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/report"
)

var uselessExclude = Check{Code: "useless-exclude", Run: findUselessExclude}

func findUselessExclude(p *pass) {
	if len(p.live(p.written)) == 0 {
		return // the match is the mistake
	}
	for i, excluded := range p.written.excluded {
		if excluded.hasBlank() {
			// Under `any` it is never-delivered's, and autogen gives it a kind.
			if excluded.node.Key().Str() == "all" && len(p.generated) == 0 {
				p.Warn(excluded.node.HeadRange(), "An entry with no filter never holds, and under `all` every entry must, so this excludes nothing. Fill it in or remove it.")
			}
			continue
		}
		found := p.neverMeets(p.written, i)
		if found == nil || slices.ContainsFunc(p.generated, func(generated selection) bool { return p.neverMeets(generated, i) == nil }) {
			continue
		}
		if own := p.conflictIn(excluded.region); own != nil {
			problem := p.Warn(own.at.HeadRange(), "%s", report.Sentence(own.clause+", so this excludes nothing"))
			problem.Message += " " + p.offerAny(excluded, problem)
			continue
		}
		say := p.Warn
		if sparesOnlyTheSystem(excluded) {
			say = p.Advise
		}
		problem := say(found.at.HeadRange(), "This excludes nothing that `match` selects: %s. Correct it, or remove it.", found.clause)
		if !p.removalStartsAutogen(excluded) {
			problem.Fix("Remove", "it", edit.Prune(excluded.node, p.rule))
		}
	}
}

// sparesOnlyTheSystem recognises the entry that charts and teams put in every rule, whatever it matches.
func sparesOnlyTheSystem(excluded part) bool {
	isSystem := func(namespace string) bool { return strings.HasPrefix(namespace, "kube-") || namespace == "kyverno" }
	return every(excluded.region, func(c region.Constraint) bool {
		return c.Subject == region.Namespaces && every(c.Node.Strings(), isSystem)
	})
}

// neverMeets returns a reason if one part of exclude holds for nothing that is matched.
func (p *pass) neverMeets(s selection, i int) *conflict {
	if i >= len(s.excluded) {
		return nil
	}
	found := &conflict{}
	for _, matched := range s.matched {
		found = p.conflictIn(slices.Concat(matched.region, s.excluded[i].region))
		if found == nil {
			return nil
		}
	}
	if excluded := s.excluded[i].node.Range(); found.at.Range().Line < excluded.Line || found.at.Range().Line > excluded.EndLine {
		found.at = s.excluded[i].node
	}
	return found
}

// removalStartsAutogen reports whether taking a part away could change which autogen rules there are.
// Kinds, names, a selector or annotations in an exclude all have a say in that, in any rule of the policy.
func (p *pass) removalStartsAutogen(excluded part) bool {
	return p.hasPods && slices.ContainsFunc(excluded.filters, func(filter *yamlnode.Node) bool {
		return filter.Get("resources").Without("namespaces").Without("operations").Without("namespaceSelector").Len() > 0
	})
}
