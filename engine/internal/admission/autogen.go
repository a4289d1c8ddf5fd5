package admission

import (
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// markSecondary leaves one result unmarked among those of a written rule and its generated rules:
// the one that concerns the request most.
func markSecondary(rules []*rule.Rule, results []report.Result, r *request.Request) {
	concern := func(i int) int {
		switch {
		case results[i].Outcome != report.OutcomeNotMatched:
			return 2
		case rules[i].Definition.Match.Names(r.Resource.GVK):
			return 1
		}
		return 0
	}
	leading := map[int]int{}
	for i, generated := range rules {
		origin := i - (generated.Index - generated.Info.Origin) // a policy's rules stay together
		if origin == i {
			continue
		}
		leader, contested := leading[origin]
		if !contested {
			leader = origin
		}
		if concern(i) > concern(leader) {
			results[leader].Secondary = true
			leading[origin] = i
		} else {
			results[i].Secondary = true
		}
	}
}
