// Package apipath answers the `urlPath` of an `apiCall` from the cluster text, as the API server would.
package apipath

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// Answer is what a GET gives.
type Answer struct {
	// Object is nil if the call fails, or if its answer is unknown. The step says which.
	Object *yamlnode.Node
	Step   report.Step
	// Work is what it has cost, in units of a budget.
	Work int
}

const (
	unitsPerCall   = 200
	unitsPerObject = 10
)

var unknown = Answer{Step: report.Step{Verdict: report.Unknown}}

// Get answers for one object or for a list. Any other address is unknown.
func Get(s *rule.State, by cluster.Controller, address string, at report.Range) Answer {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host != "" {
		return unknown
	}
	lookup := parsePath(s.Cluster, parsed.Path)
	options, isPlain := parseQuery(parsed.RawQuery, lookup.Resource)
	if lookup.Resource == nil || !isPlain {
		return unknown
	}
	lookup.By = by
	lookup.At = at
	found := s.Look(lookup)
	answer := Answer{Step: found.Step, Work: unitsPerCall + unitsPerObject*len(found.Objects)*(1+options.labels.Size())}
	switch fault := selector.Fault(options.labels); {
	case fault != "" && lookup.Name == "":
		answer.Step = report.Step{Kind: report.StepLookup, Verdict: report.Failed, Want: found.Step.Want, Text: "the API server refuses the `labelSelector`, since " + fault}
	case !found.Step.Holds():
	case lookup.Name != "":
		answer.Object = found.Objects[0]
	default:
		answer.Object = options.list(lookup.Resource, found.Objects)
	}
	return answer
}

// parsePath gives no Resource for a subresource, or for what else is not a kind's objects.
func parsePath(c *cluster.Cluster, path string) (l rule.Lookup) {
	parts := strings.Split(strings.TrimSuffix(strings.TrimPrefix(path, "/"), "/"), "/")
	switch {
	case slices.Contains(parts, "") || slices.Contains(parts, ".") || slices.Contains(parts, ".."):
		return l
	case parts[0] == "api":
		parts[0] = ""
	case parts[0] == "apis":
		parts = parts[1:]
	default:
		return l
	}
	if len(parts) > 4 && parts[2] == "namespaces" {
		l.Namespace = parts[3]
		parts = slices.Delete(parts, 2, 4)
	}
	if len(parts) == 4 {
		l.Name = parts[3]
	}
	if len(parts) != 3 && len(parts) != 4 {
		return l
	}
	if resource := c.ResourceAt(parts[0], parts[1], parts[2]); resource != nil && (resource.Namespaced || l.Namespace == "") {
		l.Resource = resource
	}
	return l
}

func (o options) list(resource *kube.Resource, all rule.Stock) *yamlnode.Node {
	items := []*yamlnode.Node{}
	for _, object := range all {
		if !selector.Selects(o.labels, object) || slices.ContainsFunc(o.fields, func(f fieldTerm) bool { return !f.holds(object) }) {
			continue
		}
		if kubetype.Of(resource.GVK).IsKnown() { // only the items of a custom kind name it
			object = object.Without("apiVersion").Without("kind")
		}
		items = append(items, object)
	}
	metadata := yamlnode.Object("resourceVersion", "1")
	if rest := len(items) - o.limit; o.limit > 0 && rest > 0 {
		items = items[:o.limit]
		metadata = metadata.With("continue", "after-"+strconv.Itoa(o.limit))
		if o.labels == nil && o.fields == nil {
			metadata = metadata.With("remainingItemCount", rest)
		}
	}
	return yamlnode.Object("apiVersion", resource.APIVersion(), "kind", resource.Kind+"List", "metadata", metadata, "items", items)
}
