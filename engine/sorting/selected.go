package sorting

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// selection is what some policies list: kinds, and the plural resources of the CEL kinds.
// It also has what they need from the cluster.
type selection struct {
	kinds     []kube.KindSelector
	resources []string
	needs     []need
}

func selectionOf(policies []File) (s selection) {
	var documents []*yamlnode.Node
	for _, file := range policies {
		for _, object := range file.read(report.SourcePolicy).Objects {
			if p, _, _ := policy.Read(object); p != nil {
				p.Node.Walk(s.add)
				p.Node.Walk(s.addNeeds)
				documents = append(documents, p.Node)
			}
		}
	}
	s.addBoundNeeds(documents)
	return s
}

func (s *selection) add(n *yamlnode.Node) {
	if n.Key().Str() == "cloneList" || n.Parent().Parent().Key().Str() == "targetMatchConstraints" {
		return
	}
	for _, kind := range n.Get("kinds").Strings() {
		s.kinds = append(s.kinds, kube.ParseKind(kind))
	}
	for _, resource := range n.Get("resources").Strings() {
		plural, _, _ := strings.Cut(resource, "/")
		s.resources = append(s.resources, plural)
	}
}

// mayTake reports whether a rule could select an object of a kind, by name, by a wildcard or by autogen.
func (s selection) mayTake(kind string) bool {
	if _, isController := kube.PodControllers[kind]; isController && s.lists(kube.Pod.Kind) {
		return true
	}
	return s.lists(kind)
}

func (s selection) lists(kind string) bool {
	return slices.Contains(s.resources, "*") || slices.Contains(s.resources, kube.Plural(kind)) ||
		slices.ContainsFunc(s.kinds, func(listed kube.KindSelector) bool { return kube.Wildcard(listed.Kind, kind) })
}
