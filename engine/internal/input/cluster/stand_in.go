package cluster

import (
	"maps"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// What Kyverno's CLI has in place of a cluster.

// InCLI returns the same text as the CLI takes it.
func (c *Cluster) InCLI() *Cluster {
	changed := *c
	changed.IsCLI = true
	return &changed
}

// HasClusterResources is true if a test gives the CLI a fake cluster, which it then asks in place of a Context.
func (c *Cluster) HasClusterResources() bool { return c.hasClusterResources }

// IsKnownToCLI is true of Kubernetes' own kinds. The CLI's table has none that Kyverno installs.
func IsKnownToCLI(kind kube.GVK) bool {
	return kube.NewDiscovery().ByKind(kind) != nil && !strings.HasSuffix(kind.Group, "kyverno.io") && kind.Group != "wgpolicyk8s.io"
}

// LoadedByCLI returns a resource as the CLI reads it from a file. It takes every custom kind for
// namespaced. Kyverno: YamlToUnstructured in cmd/cli/kubectl-kyverno/resource/resource.go.
func LoadedByCLI(object *yamlnode.Node) *yamlnode.Node {
	kind := kube.KindOf(object.Get("apiVersion").Str(), object.Get("kind").Str())
	isClusterScoped := func(r *kube.Resource) bool { return r.Group == kind.Group && !r.Namespaced && IsKnownToCLI(r.GVK) }
	if object.Get("metadata", "namespace").Str() == "" && !slices.ContainsFunc(kube.NewDiscovery().Named(kind.Kind), isClusterScoped) {
		object = object.WithPath([]string{"metadata", "namespace"}, "default")
	}
	return withEmptyMaps(object)
}

var mapFields = []string{"annotations", "labels", "matchLabels", "nodeSelector", "data", "stringData"}

// withEmptyMaps puts an empty map where one of those fields is null. What has none stays the same node.
func withEmptyMaps(n *yamlnode.Node) *yamlnode.Node {
	for i, item := range n.Items() {
		if filled := withEmptyMaps(item); filled != item {
			n = n.WithAt([]any{i}, filled)
		}
	}
	for _, field := range n.Fields() {
		if field.Value.IsNull() && slices.Contains(mapFields, field.Name) {
			n = n.With(field.Name, field.Value.Derive(yamlnode.Object()))
		} else if filled := withEmptyMaps(field.Value); filled != field.Value {
			n = n.With(field.Name, filled)
		}
	}
	return n
}

// Shelf is one of the places where the CLI keeps objects.
type Shelf uint8

// The shelves.
const (
	// InFiles are the targets, parameters, sources and cluster resources.
	InFiles Shelf = iota + 1
	// InContext are the resources of a Context, which only CEL's lookups see.
	InContext
)

// OnShelf returns the CLI's objects of a kind, in the order of their keys.
func (c *Cluster) OnShelf(shelf Shelf, kind kube.GVK) []*yamlnode.Node {
	key := stockKey{kind: kind, shelf: shelf}
	stock, isReady := c.stocks[key]
	if isReady {
		return stock.Objects
	}
	byKey := map[string]*yamlnode.Node{}
	for _, object := range c.stored[kind] {
		holder := cliKind(object.Parent().Parent().Parent())
		if holder == "" {
			object = LoadedByCLI(object)
		}
		if (holder == kindContext) == (shelf == InContext) && !IsForCLI(object) {
			byKey[KeyOf(object)] = object
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byKey)) {
		stock.Objects = append(stock.Objects, byKey[name])
	}
	c.stocks[key] = stock
	return stock.Objects
}

// AllOnShelf is OnShelf for every kind.
func (c *Cluster) AllOnShelf(shelf Shelf) (objects []*yamlnode.Node) {
	for _, kind := range c.storedKinds {
		objects = append(objects, c.OnShelf(shelf, kind)...)
	}
	return objects
}

// GivenNamespace returns the Namespace that the Values have under a name, or nil.
func (c *Cluster) GivenNamespace(name string) (namespace *yamlnode.Node) {
	for _, values := range c.values {
		for _, entry := range named(values.Get("namespaceSelector"), name) {
			namespace = entry.Derive(yamlnode.Object("apiVersion", "v1", "kind", "Namespace", "metadata", entry))
		}
		for _, entry := range values.Get("namespaces").Items() {
			if entry.Get("metadata", "name").Str() == name {
				namespace = entry
			}
		}
	}
	return namespace
}

// GivenInCLI is Given, with the first of each of a rule's `foreachValues`. The CLI never gets to a second.
func (c *Cluster) GivenInCLI(to Asker) []yamlnode.Field {
	fields := c.Given(to)
	for _, values := range c.values {
		for _, policy := range named(values.Get("policies"), to.Policy) {
			for _, rule := range c.rulesFor(policy, to.Rule) {
				for _, field := range rule.Get("foreachValues").Fields() {
					if field.Value.Len() > 0 {
						fields = append(fields, yamlnode.Field{Name: field.Name, Value: field.Value.Child(0)})
					}
				}
			}
		}
	}
	return fields
}

// rulesFor returns the entries of a policy's Values that are for a rule. The CLI takes only the
// first, and for a generated rule also that of the written one. Kyverno: GetPolicyRule in cmd/cli/kubectl-kyverno/store.
func (c *Cluster) rulesFor(policy *yamlnode.Node, name string) []*yamlnode.Node {
	if !c.IsCLI {
		return named(policy.Get("rules"), name)
	}
	for _, entry := range policy.Get("rules").Items() {
		if IsRuleOrCopy(entry.Get("name").Str(), name) {
			return []*yamlnode.Node{entry}
		}
	}
	return nil
}

// IsRuleOrCopy reports whether a rule has the name that a file of the CLI gives, or is autogen's copy of that.
func IsRuleOrCopy(given, rule string) bool {
	return given != "" && slices.Contains([]string{given, "autogen-" + given, "autogen-cronjob-" + given}, rule)
}
