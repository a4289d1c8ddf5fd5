package compare

import (
	"cmp"
	"fmt"
	"slices"

	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// listRewrite is for a pair whose texts cannot be held against each other field by field.
func (x *explorer) listRewrite() {
	p := x.pair
	gaps := len(x.part.Gaps)
	switch {
	case slices.ContainsFunc(x.findings, func(f *finding) bool { return f.sort == ofBody }):
		x.addSearch(false)
	case !p.changesDialect() || x.evidence.objects == 0:
		x.addGap(after, p.any().info.At, "No object was found that the rewrite of "+p.title()+" judges or changes differently, which is no proof that there is none.")
	default:
		x.listUntried()
		if len(x.part.Gaps) == gaps {
			x.addSearch(true)
		}
	}
	x.listSettings()
}

// setting is one that no admission request shows, under each path that it has in a rule or in a spec.
type setting struct {
	name     string
	of       []policy.RuleType
	standard any
	paths    [][]string
}

var settings = []setting{
	{"background", []policy.RuleType{policy.Validate, policy.VerifyImages}, true,
		[][]string{{"background"}, {"evaluation", "background", "enabled"}}},
	{"failurePolicy", []policy.RuleType{policy.Validate, policy.VerifyImages, policy.Mutate}, "Fail",
		[][]string{{"webhookConfiguration", "failurePolicy"}, {"failurePolicy"}}},
	{"synchronize", []policy.RuleType{policy.Generate}, false,
		[][]string{{"generate", "synchronize"}, {"evaluation", "synchronize", "enabled"}}},
	{"generateExisting", []policy.RuleType{policy.Generate}, false,
		[][]string{{"generate", "generateExisting"}, {"generateExisting"}, {"evaluation", "generateExisting", "enabled"}}},
}

func (s setting) in(u *unit) string {
	for _, path := range s.paths {
		if n := cmp.Or(u.node.Get(path...), u.Policy.Spec.Get(path...)); !n.IsNull() {
			return fmt.Sprint(n.Value())
		}
	}
	return fmt.Sprint(s.standard)
}

// listSettings names those that a rewrite has not carried over.
func (x *explorer) listSettings() {
	for _, s := range settings {
		for _, now := range x.pair.units[after] {
			isOther := func(old *unit) bool { return s.in(old) != s.in(now) }
			if slices.ContainsFunc(s.of, now.is) && slices.ContainsFunc(x.pair.units[before], isOther) {
				x.addGap(after, now.info.At, "In "+report.Code(now.info.Title())+", "+report.Code(s.name)+" is now "+report.Code(s.in(now))+", and no derived request shows what this does.")
			}
		}
	}
}
