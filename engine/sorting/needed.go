package sorting

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// need is what a policy clones, targets or takes as a parameter. Only a name or a namespace that is
// written out is set.
type need struct{ plural, namespace, name string }

func needOf(kind string, where *yamlnode.Node) need {
	literal := func(field string) string {
		if text := where.Get(field).Str(); !strings.Contains(text, "{{") && !kube.HasWildcard(text) {
			return text
		}
		return ""
	}
	return need{kube.Plural(kube.BareKind(kind)), literal("namespace"), literal("name")}
}

func (s *selection) addNeeds(n *yamlnode.Node) {
	if n.Has("clone") {
		s.needs = append(s.needs, needOf(n.Get("kind").Str(), n.Get("clone")))
	}
	for _, kind := range n.Get("cloneList", "kinds").Strings() {
		s.needs = append(s.needs, needOf(kind, n.Get("cloneList")))
	}
	for _, target := range n.Get("mutate", "targets").Items() {
		s.needs = append(s.needs, needOf(target.Get("kind").Str(), target))
	}
	for _, entry := range n.Get("targetMatchConstraints", "resourceRules").Items() {
		for _, plural := range entry.Get("resources").Strings() {
			s.needs = append(s.needs, need{plural: plural})
		}
	}
	if n.Has("paramKind") {
		s.needs = append(s.needs, needOf(n.Get("paramKind", "kind").Str(), n.Get("paramRef")))
	}
}

// addBoundNeeds joins a native policy's paramKind to the paramRef of each of its bindings.
func (s *selection) addBoundNeeds(documents []*yamlnode.Node) {
	kinds := map[string]string{}
	for _, d := range documents {
		if kind := d.Get("spec", "paramKind", "kind").Str(); kind != "" {
			kinds[d.Get("metadata", "name").Str()] = kind
		}
	}
	for _, d := range documents {
		if kind := kinds[d.Get("spec", "policyName").Str()]; kind != "" {
			s.needs = append(s.needs, needOf(kind, d.Get("spec", "paramRef")))
		}
	}
}

// isNeeded reports whether an object is plainly there to be read: a policy names it, or reads
// objects of its kind while no rule could select one.
func (s selection) isNeeded(object *yamlnode.Node) bool {
	kind := object.Get("kind").Str()
	return slices.ContainsFunc(s.needs, func(n need) bool {
		switch {
		case n.plural != kube.Plural(kind) || n.namespace != "" && n.namespace != kube.NamespaceOf(object):
			return false
		case n.name != "":
			return n.name == object.Get("metadata", "name").Str()
		}
		return !s.mayTake(kind)
	})
}
