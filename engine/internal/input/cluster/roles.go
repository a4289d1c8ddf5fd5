package cluster

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

type subject struct {
	isGroup bool
	name    string
}

func (c *Cluster) bind(binding *yamlnode.Node) {
	home := ""
	if binding.Get("kind").Str() == "RoleBinding" {
		home = kube.NamespaceOf(binding)
	}
	for _, written := range binding.Get("subjects").Items() {
		who := subject{name: written.Get("name").Str()}
		switch namespace := cmp.Or(written.Get("namespace").Str(), home); written.Get("kind").Str() {
		case "User":
		case "Group":
			who.isGroup = true
		case "ServiceAccount":
			if namespace == "" {
				continue
			}
			who.name = kube.ServiceAccountUser(namespace, who.name)
		default:
			continue
		}
		c.bindings[who] = append(c.bindings[who], binding)
	}
}

// HasBindings reports whether the text says anything about who holds which role.
func (c *Cluster) HasBindings() bool { return len(c.bindings) > 0 }

// Roles resolves a requester's roles, each placed at its binding. A Role counts whatever the
// request's namespace is; a ClusterRole from a RoleBinding counts only in the binding's own.
// Kyverno: GetRoleRef in pkg/userinfo/roleRef.go.
func (c *Cluster) Roles(username string, groups []string, namespace string) (roles, clusterRoles []*yamlnode.Node) {
	bindings := slices.Clone(c.bindings[subject{name: username}])
	for _, group := range groups {
		bindings = append(bindings, c.bindings[subject{isGroup: true, name: group}]...)
	}
	for _, binding := range bindings {
		name := binding.Get("roleRef", "name")
		isLocal := binding.Get("kind").Str() == "RoleBinding"
		switch kind := binding.Get("roleRef", "kind").Str(); {
		case kind == "Role" && isLocal:
			roles = append(roles, name.Derive(kube.NamespaceOf(binding)+":"+name.Str()))
		case kind == "ClusterRole" && (!isLocal || kube.NamespaceOf(binding) == namespace):
			clusterRoles = append(clusterRoles, name.Derive(name.Str()))
		}
	}
	return roles, clusterRoles
}
