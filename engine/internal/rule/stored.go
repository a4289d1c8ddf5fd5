package rule

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
)

// Stock is what the cluster holds of one kind, in the order in which the API server lists it.
type Stock []*yamlnode.Node

// Stored returns the cluster text's objects of a kind, as the API server has stored them. The text is
// taken as complete for a kind that it has. For any other, what the cluster holds is not known.
func (e *Evaluation) Stored(kind kube.GVK) (stock Stock, isKnown bool) {
	if e.AsCLI {
		return e.Cluster.OnShelf(cluster.InFiles, kind), true
	}
	hold := e.Server.Hold
	if e.AsWritten {
		hold = nil
	}
	stored := e.Cluster.Stored(kind, hold)
	return stored.Objects, stored.IsComplete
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
	for _, key := range []string{namespace + "/" + name, "/" + name} {
		if i, isThere := cluster.Search(s, key); isThere {
			return s[i]
		}
	}
	return nil
}

// Holding returns the stock with an object, in the place of one that has its name.
func (s Stock) Holding(object *yamlnode.Node) Stock { return s.With(cluster.KeyOf(object), object) }

// With returns the stock with another object under a key, or with none if that is nil.
func (s Stock) With(key string, object *yamlnode.Node) Stock {
	i, isThere := cluster.Search(s, key)
	rest := s[i:]
	if isThere {
		rest = rest[1:]
	}
	if object == nil {
		return slices.Concat(s[:i], rest)
	}
	return slices.Concat(s[:i], Stock{object}, rest)
}
