package compare

import (
	"slices"
	"strings"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/policy"
)

// bringCustomKinds makes both clusters serve each kind that a policy of either side names. The CEL kinds
// come first: they name a group and a plural, where a ClusterPolicy may name no more than the kind.
func (c *Comparer) bringCustomKinds() {
	units := slices.Concat(c.sides[before].units, c.sides[after].units)
	spellings := map[string]string{}
	for _, u := range units {
		for _, kind := range u.rules[0].Definition.Match.Kinds() {
			spellings[kube.Plural(kind.Kind)] = kind.Kind
		}
	}
	for _, hasGroups := range []bool{true, false} {
		var bringers strings.Builder
		for _, u := range units {
			if u.Policy.IsCEL() == hasGroups {
				bringers.WriteString(c.bringersOf(u.Policy, u.rules[0].Definition, spellings))
			}
		}
		for _, s := range c.sides {
			s.Run.Bringers += bringers.String()
		}
		c.load("")
	}
}

// bringersOf writes a request for each resource that a rule names, and that a side does not serve.
func (c *Comparer) bringersOf(p *policy.Policy, written *policy.Rule, spellings map[string]string) (bringers string) {
	for _, s := range c.sides {
		discovery := s.Loaded.Cluster.Discovery
		for _, r := range sample.Targets(p, written, discovery) {
			if discovery.ByPath(r.Group, r.Version, r.Path()) != nil {
				continue
			}
			if kind := spellings[r.Name]; kind != "" && r.SubResource == "" {
				gvk := kube.GVK{Group: r.Group, Version: r.Version, Kind: kind}
				r = discovery.Extend().Add(gvk, r.Name, "", gvk, true)
			}
			bringers += "---\n" + sample.New(r).YAML()
		}
	}
	return bringers
}
