package compare

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// What can change for a rule that nobody has edited: the cluster text, and the webhook that it shares.

// ownDocuments returns the documents of each cluster text that the other lacks.
func ownDocuments(sides [2]Side) (own [2][]*yamlnode.Node) {
	if sides[before].Cluster == sides[after].Cluster {
		return own
	}
	has := [2]map[string]bool{{}, {}}
	for i, s := range sides {
		own[i] = yamlnode.Read(report.SourceCluster, s.Cluster).Objects
		for _, document := range own[i] {
			has[i][printOfNode(document)] = true
		}
	}
	for i := range own {
		own[i] = slices.DeleteFunc(own[i], func(document *yamlnode.Node) bool { return has[1-i][printOfNode(document)] })
	}
	return own
}

// readWith has the words, in lower case, of which a rule has one if a document of a kind bears on its selection.
var readWith = map[string][]string{
	"Namespace":                {"namespaceselector", "namespaceobject", "namespacelabels"},
	"RoleBinding":              {"roles"},
	"ClusterRoleBinding":       {"roles"},
	"ClusterRole":              lookupWords,
	"ConfigMap":                nil,
	"CustomResourceDefinition": nil,
}

var lookupWords = []string{`"context"`, `"clone`, `"target`, `"paramkind"`, `"generate"`, "resource.", "globalcontext.", "generator."}

// noteCluster reports whether the documents that only one side has can bear on a pair.
func (c *Comparer) noteCluster(p *pair, own [2][]*yamlnode.Node) (bears bool) {
	if len(own[before])+len(own[after]) == 0 {
		return false
	}
	text := strings.ToLower(p.any().print)
	has := func(word string) bool { return strings.Contains(text, strings.ToLower(word)) }
	looksUp := slices.ContainsFunc(lookupWords, has)
	for i, documents := range own {
		for _, document := range documents {
			kind := document.Get("kind").Str()
			words, isKnown := readWith[kind]
			switch {
			case cluster.HoldsSettings(document) || kind == "":
				bears = true
			case looksUp && (has(kind) || has(kube.Plural(kind)) || cluster.IsForCLI(document)):
				p.data[i] = append(p.data[i], document)
			case kind == "CustomResourceDefinition":
				names := document.Get("spec", "names")
				bears = bears || has(names.Get("kind").Str()) || has(names.Get("plural").Str()) || has(`"*"`)
			case !isKnown || slices.ContainsFunc(words, has) || c.settingsRead(kind):
				p.data[i] = append(p.data[i], document)
			}
		}
	}
	return bears || len(p.data[before])+len(p.data[after]) > 0
}

// settingsRead reports whether Kyverno's own settings make a kind of document count for every rule.
func (c *Comparer) settingsRead(kind string) bool {
	settings := c.sides[after].Loaded.Cluster.Settings
	if kind == "Namespace" {
		onOwnLabel := func(n *yamlnode.Node) bool { return n.Get("key").Str() != kube.NameLabel }
		return settings.NamespaceSelector.Has("matchLabels") || slices.ContainsFunc(settings.NamespaceSelector.Get("matchExpressions").Items(), onOwnLabel)
	}
	return strings.HasSuffix(kind, "Binding") && slices.ContainsFunc(settings.Exclusions, func(e cluster.Exclusion) bool {
		return e.Key == cluster.KeyExcludeRoles || e.Key == cluster.KeyExcludeClusterRoles
	})
}

// route is an operation on a resource.
type route struct {
	resource  *kube.Resource
	operation string
}

// rerouting finds what a webhook is sent on one side only. It keeps that for all the rules that share the webhook.
type rerouting struct {
	sides  [2]*side
	routes map[[2]*delivery.Hook][]route
}

// bearsOn reports whether a ClusterPolicy's rule names something that only one side sends to its webhook.
// A policy of a CEL kind puts all that it selects in its webhook by itself.
func (r rerouting) bearsOn(p *pair) bool {
	if u := p.any(); u.Refused || u.Policy.IsCEL() {
		return false
	}
	var hooks [2]*delivery.Hook
	for i, s := range r.sides {
		pod := request.Creating(yamlnode.Object(), s.Loaded.Cluster.Discovery.ByKind(kube.Pod))
		hooks[i] = p.units[i][0].rules[0].Stakes(s.plain.State(pod)).Webhook
	}
	if hooks[before] == nil || hooks[after] == nil {
		return hooks[before] != hooks[after]
	}
	routes, isKnown := r.routes[hooks]
	if !isKnown {
		routes = oneSided(hooks, r.sides[after].Loaded.Cluster.Discovery)
		r.routes[hooks] = routes
	}
	return slices.ContainsFunc(routes, func(to route) bool {
		return slices.ContainsFunc(p.any().rules, func(generated *rule.Rule) bool { return mayTake(generated.Definition.Match, to) })
	})
}

func oneSided(hooks [2]*delivery.Hook, discovery *kube.Discovery) (routes []route) {
	for _, resource := range discovery.All() {
		sent := request.Creating(yamlnode.Object(), resource)
		for _, operation := range resource.Operations {
			takes := func(r delivery.Rule) bool { return r.Takes(operation) && r.Covers(sent) }
			if slices.ContainsFunc(hooks[before].Rules, takes) != slices.ContainsFunc(hooks[after].Rules, takes) {
				routes = append(routes, route{resource, operation})
			}
		}
	}
	return routes
}

func mayTake(match *policy.Selection, to route) bool {
	_, filters := match.Active()
	return slices.ContainsFunc(filters, func(f *policy.Filter) bool {
		names := func(kind policy.Kind) bool { return kind.Selects(to.resource.GVK, to.resource.SubResource) }
		return (f.Operations == nil || slices.Contains(f.Operations.Strings(), to.operation)) && (len(f.Kinds) == 0 || slices.ContainsFunc(f.Kinds, names))
	})
}
