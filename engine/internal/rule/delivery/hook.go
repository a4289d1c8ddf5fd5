// Package delivery decides what happens to a request before Kyverno's engine: whether the API
// server sends it, and whether Kyverno's filters let it through.
package delivery

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
)

// Hook is one webhook, as the API server holds it.
type Hook struct {
	Name          string
	Mutating      bool
	FailurePolicy string
	Rules         []Rule
	// IsExact is set by `matchPolicy: Exact`. Any other webhook gets a resource's other versions too.
	IsExact bool
	// IsCalledOnce is set by `reinvocationPolicy: Never`.
	IsCalledOnce bool
	// WarnsWhileDenying is set if its answer keeps the warnings when it denies a request.
	WarnsWhileDenying bool
	// NamespaceSelector and ObjectSelector can be nil, and so can the list MatchConditions.
	NamespaceSelector, ObjectSelector, MatchConditions *yamlnode.Node
}

// The scopes of a Rule. Any other takes everything.
const (
	ScopeNamespaced = "Namespaced"
	ScopeCluster    = "Cluster"
	ScopeAll        = "*"
)

// Rule is one resource of a webhook's rules. Each string is exact or "*".
type Rule struct {
	Group, Version, Resource, SubResource, Scope string
	Operations                                   []string
	// Source is the part of a policy that put the rule there.
	Source *yamlnode.Node
}

func exactOrAll(pattern, value string) bool { return pattern == "*" || pattern == value }

// Names reports whether the rule is for a resource, whatever the subresource and the scope.
func (rule *Rule) Names(kind kube.GVK, resource string) bool {
	return exactOrAll(rule.Resource, resource) && exactOrAll(rule.Group, kind.Group) && exactOrAll(rule.Version, kind.Version)
}

// Covers reports whether the rule is for a request's resource, whatever the operation.
func (rule *Rule) Covers(r *request.Request) bool {
	resource := r.Resource
	if !rule.Names(resource.GVK, resource.Name) || !exactOrAll(rule.SubResource, resource.SubResource) {
		return false
	}
	namespaced := r.Namespace != nil && resource.GVK != kube.Namespace
	return (rule.Scope != ScopeNamespaced || namespaced) && (rule.Scope != ScopeCluster || !namespaced)
}

// Takes reports whether the rule lists an operation.
func (rule *Rule) Takes(operation string) bool {
	return slices.Contains(rule.Operations, operation) || slices.Contains(rule.Operations, "*")
}

func (rule *Rule) path() string {
	if rule.SubResource == "" {
		return rule.Resource
	}
	return rule.Resource + "/" + rule.SubResource
}
