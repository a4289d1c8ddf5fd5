package cluster

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// store keeps an object that the cluster could hold, and reports whether the document is one.
func (c *Cluster) store(object *yamlnode.Node) bool {
	kind := kube.KindOf(object.Get("apiVersion").Str(), object.Get("kind").Str())
	if kind.Version == "" || kind.Kind == "" || object.Get("metadata", "name").Str() == "" {
		return false
	}
	if c.stored[kind] == nil {
		c.storedKinds = append(c.storedKinds, kind)
	}
	c.stored[kind] = append(c.stored[kind], object)
	return true
}

// Stock is what the text has of one kind.
type Stock struct {
	// Objects are in the order in which the API server lists them.
	Objects []*yamlnode.Node
	// IsComplete is false if the cluster may well have more: the text has only Kyverno's own settings
	// of the kind, or has some of it in another version.
	IsComplete bool
}

type stockKey struct {
	kind   kube.GVK
	kinds  string
	isHeld bool
	shelf  Shelf
}

// Stored returns the text's objects of a kind, each passed through hold unless that is nil. Each is
// in the namespace that `kubectl apply` gives it, and of two with one name the later counts.
func (c *Cluster) Stored(kind kube.GVK, hold func(*yamlnode.Node) *yamlnode.Node) Stock {
	key := stockKey{kind: kind, kinds: c.Discovery.Key(), isHeld: hold != nil}
	stock, isReady := c.stocks[key]
	if isReady {
		return stock
	}
	written := c.stored[kind]
	if kind == kube.Namespace {
		written = collect.Map(c.NamespaceNames(), c.Namespace) // with what Values add
	}
	byKey := map[string]*yamlnode.Node{}
	for _, object := range written {
		placed := c.inNamespace(kind, object)
		byKey[KeyOf(placed)] = placed
		stock.IsComplete = stock.IsComplete || !HoldsSettings(object)
	}
	for _, name := range slices.Sorted(maps.Keys(byKey)) {
		stock.Objects = append(stock.Objects, byKey[name])
	}
	if hold != nil {
		stock.Objects = collect.Map(stock.Objects, hold)
	}
	stock.IsComplete = stock.IsComplete && c.OtherVersion(kind) == ""
	c.stocks[key] = stock
	return stock
}

// KeyOf is what tells an object from the others of its kind, and puts them in order.
func KeyOf(object *yamlnode.Node) string {
	return object.Get("metadata", "namespace").Str() + "/" + object.Get("metadata", "name").Str()
}

// OtherVersion returns another apiVersion in which the text has objects of a kind, or "".
func (c *Cluster) OtherVersion(kind kube.GVK) (apiVersion string) {
	for _, other := range c.storedKinds {
		if other.Group == kind.Group && other.Kind == kind.Kind && other != kind {
			apiVersion = max(apiVersion, other.APIVersion())
		}
	}
	return apiVersion
}

// HasInOtherVersion reports whether the text has the object with a key in another version of a kind.
func (c *Cluster) HasInOtherVersion(kind kube.GVK, key string) bool {
	return slices.ContainsFunc(c.storedKinds, func(other kube.GVK) bool {
		if other.Group != kind.Group || other.Kind != kind.Kind || other == kind {
			return false
		}
		_, isThere := Search(c.Stored(other, nil).Objects, key)
		return isThere
	})
}

func (c *Cluster) inNamespace(kind kube.GVK, object *yamlnode.Node) *yamlnode.Node {
	metadata := object.Get("metadata")
	if kind == kube.Namespace {
		metadata = metadata.WithPath([]string{"labels", kube.NameLabel}, metadata.Get("name"))
	}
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

// WithStoredKinds returns the same cluster serving each custom kind of which the text has an object.
func (c *Cluster) WithStoredKinds() *Cluster {
	serving := c
	for _, kind := range c.storedKinds {
		first := c.stored[kind][0]
		isInGroup := func(r *kube.Resource) bool { return r.Group == kind.Group }
		if !strings.Contains(kind.Group, ".") || IsForCLI(first) || HoldsSettings(first) || slices.ContainsFunc(c.Discovery.Named(kind.Kind), isInGroup) {
			continue
		}
		if serving == c {
			serving = c.WithDiscovery(c.Discovery.Extend())
		}
		serving.Discovery.Add(kind, kube.Plural(kind.Kind), "", kind, c.ResourceOf(kind).Namespaced)
	}
	return serving
}

// ResourceAt is ResourceOf for a plural.
func (c *Cluster) ResourceAt(group, version, plural string) *kube.Resource {
	if served := c.Discovery.ByPath(group, version, plural); served != nil {
		return served
	}
	for _, kind := range c.storedKinds {
		if kind.Group == group && kind.Version == version && kube.Plural(kind.Kind) == plural {
			return c.ResourceOf(kind)
		}
	}
	return nil
}

// Search finds where the object with a key is in a Stock's objects, or would be.
func Search(objects []*yamlnode.Node, key string) (index int, isThere bool) {
	index = sort.Search(len(objects), func(i int) bool { return KeyOf(objects[i]) >= key })
	return index, index < len(objects) && KeyOf(objects[index]) == key
}
