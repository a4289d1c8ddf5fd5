package rule

import (
	"slices"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// Stock is what the cluster holds of one kind, in the order in which the API server lists it.
type Stock []*yamlnode.Node

// Stored returns the cluster text's objects of a kind, as the API server has stored them. The text is
// taken as complete for a kind that it has. For any other, what the cluster holds is not known.
func (e *Evaluation) Stored(kind kube.GVK) (stock Stock, isKnown bool) {
	stocks := Cached(&e.Cache, func() map[kube.GVK]Stock { return map[kube.GVK]Stock{} })
	if _, isReady := stocks[kind]; !isReady {
		stocks[kind] = e.Cluster.Stored(kind)
		if !e.AsWritten {
			stocks[kind] = collect.Map(stocks[kind], e.Server.Hold)
		}
	}
	return stocks[kind], len(stocks[kind]) > 0
}

// In keeps the objects of one namespace. With no namespace it keeps all, and so it does of a cluster-scoped kind.
func (s Stock) In(namespace string) Stock {
	return slices.DeleteFunc(slices.Clone(s), func(object *yamlnode.Node) bool {
		own := object.Get("metadata", "namespace").Str()
		return namespace != "" && own != "" && own != namespace
	})
}

// Named returns one object, or nil. The namespace of a cluster-scoped one does not count.
func (s Stock) Named(namespace, name string) *yamlnode.Node {
	for _, object := range s {
		own := object.Get("metadata", "namespace").Str()
		if object.Get("metadata", "name").Str() == name && (own == "" || own == namespace) {
			return object
		}
	}
	return nil
}
