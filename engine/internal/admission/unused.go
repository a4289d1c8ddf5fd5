package admission

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/paste"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Input that takes no part in the answer, and can be explained only beside the policies.

// addPasted says what each thing is, and leads to the first rule that one of them names.
func (s *Loaded) addPasted(all []paste.Found) {
	if len(all) == 0 {
		return
	}
	rules := make([]report.RuleInfo, len(s.Rules))
	for i, e := range s.Rules {
		rules[i] = e.Info
	}
	for _, found := range all {
		i := found.Names(rules)
		if i >= 0 {
			found.Message += " It names " + report.Code(rules[i].Title()) + ", which is in the policy text."
		}
		if i >= 0 && s.Named == nil {
			s.Named = s.Rules[i]
		}
		s.Problems = append(s.Problems, found.Problem)
	}
}

// checkValues waits for a request: without one, the policies are being linted a file at a time.
func (s *Loaded) checkValues(otherResources []string) []report.Problem {
	if !s.Cluster.HasValues() || len(s.Requests) == 0 || len(s.Rules) == 0 {
		return nil
	}
	readers := map[*rule.Document]int{}
	var all []cluster.Reader
	for _, e := range s.Rules {
		if _, known := readers[e.Document]; !known {
			readers[e.Document] = len(all)
			all = append(all, cluster.Reader{Name: e.Policy.Name, Entries: outsideEntries(e.Policy.Spec)})
		}
		reader := &all[readers[e.Document]]
		reader.Rules = append(reader.Rules, e.Info.Rule)
	}
	return s.Cluster.CheckGiven(all, slices.Concat(namesOf(s.Requests), otherResources))
}

// outsideEntries names the context entries that Values can answer for, those inside a body too.
func outsideEntries(spec *yamlnode.Node) (names []string) {
	spec.Walk(func(n *yamlnode.Node) {
		for _, entry := range n.Get("context").Items() {
			if name := entry.Get("name").Str(); !entry.Has("variable") && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	})
	return names
}
