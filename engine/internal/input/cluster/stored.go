package cluster

import (
	"cmp"
	"maps"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// store keeps an object that the cluster could hold, and reports whether the document is one.
func (c *Cluster) store(object *yamlnode.Node) bool {
	kind := kube.KindOf(object.Get("apiVersion").Str(), object.Get("kind").Str())
	if kind.Version == "" || kind.Kind == "" || object.Get("metadata", "name").Str() == "" {
		return false
	}
	c.stored[kind] = append(c.stored[kind], object)
	return true
}

// Stored lists the text's objects of a kind as the API server does, by namespace and name. Each is in
// the namespace that `kubectl apply` gives it, and of two with one name the later counts.
func (c *Cluster) Stored(kind kube.GVK) []*yamlnode.Node {
	byKey := map[string]*yamlnode.Node{}
	for _, object := range c.stored[kind] {
		placed := c.inNamespace(kind, object)
		byKey[placed.Get("metadata", "namespace").Str()+"/"+placed.Get("metadata", "name").Str()] = placed
	}
	var objects []*yamlnode.Node
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		objects = append(objects, byKey[key])
	}
	return objects
}

func (c *Cluster) inNamespace(kind kube.GVK, object *yamlnode.Node) *yamlnode.Node {
	metadata := object.Get("metadata")
	if !c.ResourceOf(kind).Namespaced {
		return object.With("metadata", metadata.Without("namespace"))
	}
	return object.With("metadata", metadata.With("namespace", cmp.Or(metadata.Get("namespace").UnlessEmpty(), yamlnode.From("default"))))
}

// ResourceOf returns what serves a kind, or nil. One that only the text's objects bring has the
// usual plural, and is namespaced if the first of them has a namespace.
func (c *Cluster) ResourceOf(kind kube.GVK) *kube.Resource {
	if served := c.Discovery.ByKind(kind); served != nil || len(c.stored[kind]) == 0 {
		return served
	}
	return &kube.Resource{GVK: kind, Name: kube.Plural(kind.Kind), Object: kind, Namespaced: c.stored[kind][0].Has("metadata", "namespace"), Watchable: true}
}

// ResourceAt is ResourceOf for a plural.
func (c *Cluster) ResourceAt(group, version, plural string) *kube.Resource {
	if served := c.Discovery.ByPath(group, version, plural); served != nil {
		return served
	}
	for kind := range c.stored {
		if kind.Group == group && kind.Version == version && kube.Plural(kind.Kind) == plural {
			return c.ResourceOf(kind)
		}
	}
	return nil
}
