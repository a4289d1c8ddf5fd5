package assist

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// read returns the requests that can be read, and the cluster with the kinds that they bring.
func read(s report.Scenario) ([]*request.Request, *cluster.Cluster) {
	c, _ := cluster.Parse(s.Cluster)
	requests, c, _ := request.Parse(s.Request, c)
	return requests, c
}

// leading returns the documents that start within the first bytes of a text. Help that comes from
// a sample of a long text is better than help that makes typing wait.
func leading(text string, bytes int) string {
	_, end := documentAround(text, min(bytes, len(text)))
	return text[:end]
}

func sampled(s report.Scenario) report.Scenario {
	return s.WithText(report.SourceRequest, leading(s.Request, 20_000))
}

func firstRequest(s report.Scenario) *yamlnode.Node {
	if requests, _ := read(sampled(s)); len(requests) > 0 {
		return requests[0].Fields()
	}
	return nil
}

// discovered returns the values that come from what the cluster serves, or nil for another field.
func (p place) discovered() []Item {
	inPolicy := p.source == report.SourcePolicy
	namesObject := !inPolicy || slices.Contains([]string{"generate", "foreach", "targets", "paramKind"}, p.path[max(len(p.path)-2, 0)])
	switch {
	case inPolicy && (len(p.path) == 1 && p.endsWith("kind") || p.endsWith("policyRefs", "kind")):
		return policyKinds(func(k schema.Kind) string { return k.Kind })
	case inPolicy && len(p.path) == 1 && p.endsWith("apiVersion"):
		return policyKinds(func(k schema.Kind) string { return k.APIVersion })
	case p.endsWith("kinds"):
		return p.served(p.kindSpellings)
	case p.endsWith("resources") && inPolicy:
		return p.served(func(r *kube.Resource) []string { return []string{r.Path()} })
	case p.endsWith("apiGroups"):
		return p.servedNames(func(r *kube.Resource) string { return r.Group })
	case p.endsWith("apiVersions"):
		return p.servedNames(func(r *kube.Resource) string { return r.Version })
	case namesObject && p.endsWith("apiVersion"):
		return p.servedNames(func(r *kube.Resource) string { return r.Object.APIVersion() })
	case namesObject && p.endsWith("kind"):
		return p.servedNames(func(r *kube.Resource) string { return r.Object.Kind })
	}
	return nil
}

func policyKinds(name func(schema.Kind) string) []Item {
	var names []string
	for _, kind := range schema.Kinds() {
		if kind.Shape.At("spec", "schedule") == nil { // those on a schedule see no requests
			names = append(names, name(kind))
		}
	}
	return named(names)
}

// The longer spellings are offered only once a slash or a lower-case letter asks for them.
func (p place) kindSpellings(r *kube.Resource) []string {
	if strings.Contains(p.typed, "/") || (p.typed != "" && p.typed == strings.ToLower(p.typed)) {
		return []string{r.Title(), r.APIVersion() + "/" + r.Title()}
	}
	return []string{r.Title()}
}

// admitted lists the resources for which a request can reach admission.
func (p place) admitted() []*kube.Resource {
	_, c := read(sampled(p.scenario))
	return slices.DeleteFunc(slices.Clone(c.Discovery.All()), func(r *kube.Resource) bool { return len(r.Operations) == 0 })
}

func (p place) servedNames(name func(*kube.Resource) string) []Item {
	return named(collect.Map(p.admitted(), name))
}

// served makes an item of each spelling, and describes it by every resource that it stands for.
func (p place) served(spellings func(*kube.Resource) []string) []Item {
	var items []Item
	positions := map[string]int{}
	for _, r := range p.admitted() {
		for _, label := range spellings(r) {
			if i, seen := positions[label]; seen {
				items[i].Help += " Also served by " + report.Code(r.APIVersion()) + "."
				continue
			}
			positions[label] = len(items)
			items = append(items, Item{Label: label, Brief: r.APIVersion(), Help: describe(r), Common: label == r.Kind || label == r.Name})
		}
	}
	return items
}

func describe(r *kube.Resource) string {
	served := " of " + report.Code(r.APIVersion())
	operations := " It gets " + report.Join(r.Operations, "and") + "."
	switch {
	case r.SubResource != "":
		return "A subresource" + served + ", whose object is of the kind " + report.Code(r.Object.Kind) + "." + operations
	case r.Namespaced:
		return "A namespaced kind" + served + "." + operations
	}
	return "A cluster-scoped kind" + served + "." + operations
}
