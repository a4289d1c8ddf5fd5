package apiserver

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
)

// Fills reports whether the API server gives a field to every new object of these resources that
// has the field's parent. The path is of keys and indexes. It finds out by sending such an object.
func Fills(resources []*kube.Resource, path []any) bool {
	lacks := func(resource *kube.Resource) bool { return !fills(resource, path) }
	return len(resources) > 0 && len(path) > 0 && !slices.ContainsFunc(resources, lacks)
}

func fills(resource *kube.Resource, path []any) bool {
	object := yamlnode.Object("apiVersion", resource.Object.APIVersion(), "kind", resource.Object.Kind, "metadata", yamlnode.Object("name", "example"))
	if resource.Object == kube.Pod { // any Pod can decline the token's volume and mounts
		object = object.With("spec", yamlnode.Object("automountServiceAccountToken", false))
	}
	parent := yamlnode.Object()
	for _, step := range slices.Backward(path[:len(path)-1]) {
		if name, isKey := step.(string); isKey {
			parent = yamlnode.Object(name, parent)
		} else {
			parent = yamlnode.From([]any{parent})
		}
	}
	written := yamlnode.Merge(parent, object)
	r := &request.Request{Operation: yamlnode.From(kube.Create), Kind: resource.Object, Resource: resource, Object: written}
	c := &cluster.Cluster{} // what the cluster text adds is not so in every cluster
	server := Server{Cluster: c}
	return follow(written, path) == nil && !follow(server.RunPlugins(server.Receive(r)).Object, path).IsNull()
}

// follow takes the first item for any index.
func follow(n *yamlnode.Node, path []any) *yamlnode.Node {
	for _, step := range path {
		if _, isKey := step.(string); !isKey {
			step = 0
		}
		n = n.Child(step)
	}
	return n
}
