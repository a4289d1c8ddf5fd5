package cluster

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

//go:embed roles.tsv
var roleTable string

// permit is one rule of a role, as it is bound.
type permit struct {
	groups, resources, verbs, names []string
	// namespace is the only one that it holds in, or "".
	namespace string
}

// holder is a controller, with or without the groups that a ServiceAccount is in.
type holder struct {
	controller Controller
	hasGroups  bool
}

var (
	roleKind        = kube.GVK{Group: "rbac.authorization.k8s.io", Version: "v1", Kind: "Role"}
	clusterRoleKind = kube.GVK{Group: roleKind.Group, Version: "v1", Kind: "ClusterRole"}
)

// User is the username of a controller.
func (s *Settings) User(c Controller) string {
	if c == Background {
		return s.BackgroundUser
	}
	account := s.names.serviceAccount(c)
	if d := s.deployments[c]; d != nil {
		account = cmp.Or(d.object.Get("spec", "template", "spec", "serviceAccountName").Str(), account)
	}
	return kube.ServiceAccountUser(s.names.home.Str(), account)
}

func (s *Settings) rbacOf(c Controller) *yamlnode.Node { return s.names.values.Get(c.key(), "rbac") }

func (s *Settings) hasChartRoles(c Controller) bool { return s.rbacOf(c).Get("create").BoolOr(true) }

func (c Controller) aggregationLabel() string { return "rbac.kyverno.io/aggregate-to-" + c.component() }

func (c *Cluster) permitsOf(h holder) []permit {
	permits, isReady := c.permits[h]
	if isReady {
		return permits
	}
	if c.Settings.hasChartRoles(h.controller) {
		permits = c.chartPermits(h.controller)
	}
	user := c.Settings.User(h.controller)
	bindings := slices.Clone(c.bindings[subject{name: user}])
	if h.hasGroups {
		for _, group := range kube.DefaultGroups(user) {
			bindings = append(bindings, c.bindings[subject{isGroup: true, name: group}]...)
		}
	}
	for _, binding := range bindings {
		permits = append(permits, c.boundBy(binding)...)
	}
	c.permits[h] = permits
	return permits
}

// chartPermits follows the roles and the bindings under templates/CONTROLLER-controller in the chart.
func (c *Cluster) chartPermits(controller Controller) []permit {
	names := c.Settings.names
	rbac := c.Settings.rbacOf(controller)
	core := controller.component() + ":core"
	permits := within(names.home.Str(), tablePermits(controller.component()))
	if c.role(clusterRoleKind, "/"+names.full+":"+core) == nil {
		permits = slices.Concat(permits, tablePermits(core), writtenPermits(rbac.Get("coreClusterRole", "extraResources")))
	}
	for _, extra := range writtenPermits(rbac.Get("clusterRole", "extraResources")) {
		if controller == Reports {
			extra = permit{groups: extra.groups, resources: extra.resources, verbs: ReadVerbs}
		}
		permits = append(permits, extra)
	}
	seen := map[string]bool{}
	if rbac.Get("createViewRoleBinding").BoolOr(true) {
		permits = append(permits, c.clusterRole(cmp.Or(rbac.Get("viewRoleName").Str(), "view"), seen)...)
	}
	ofChart := yamlnode.Object("app.kubernetes.io/component", controller.component(), "app.kubernetes.io/instance", names.release, "app.kubernetes.io/part-of", names.full)
	return slices.Concat(permits, c.aggregated(yamlnode.Object(controller.aggregationLabel(), "true"), seen), c.aggregated(ofChart, seen))
}

func (c *Cluster) boundBy(binding *yamlnode.Node) []permit {
	name := binding.Get("roleRef", "name").Str()
	namespace := ""
	if binding.Get("kind").Str() == "RoleBinding" {
		namespace = kube.NamespaceOf(binding)
	}
	if binding.Get("roleRef", "kind").Str() == roleKind.Kind {
		return within(namespace, writtenPermits(c.role(roleKind, namespace+"/"+name).Get("rules")))
	}
	return within(namespace, c.clusterRole(name, map[string]bool{}))
}

func (c *Cluster) role(kind kube.GVK, key string) *yamlnode.Node {
	roles := c.Stored(kind, nil).Objects
	if i, isThere := Search(roles, key); isThere {
		return roles[i]
	}
	return nil
}

// includedIn has the built-in role that each of the others takes in.
var includedIn = map[string]string{"admin": "edit", "edit": "view"}

// clusterRole gives what a role holds with all that it aggregates. Seen keeps a role from counting twice.
func (c *Cluster) clusterRole(name string, seen map[string]bool) (permits []permit) {
	if name == "" || seen[name] {
		return nil
	}
	seen[name] = true
	written := c.role(clusterRoleKind, "/"+name)
	if written == nil {
		permits = tablePermits(name)
	}
	if name == "view" || includedIn[name] != "" {
		label := yamlnode.Object(roleKind.Group+"/aggregate-to-"+name, "true")
		permits = slices.Concat(permits, c.clusterRole(includedIn[name], seen), c.aggregated(label, seen))
	}
	for _, selector := range written.Get("aggregationRule", "clusterRoleSelectors").Items() {
		permits = append(permits, c.selected(selector, seen)...)
	}
	return append(permits, writtenPermits(written.Get("rules"))...)
}

func (c *Cluster) aggregated(labels *yamlnode.Node, seen map[string]bool) []permit {
	return c.selected(yamlnode.Object("matchLabels", labels), seen)
}

func (c *Cluster) selected(selector *yamlnode.Node, seen map[string]bool) (permits []permit) {
	for _, role := range c.Stored(clusterRoleKind, nil).Objects {
		if len(seen) < mostRoles && kube.Selects(selector, role) {
			permits = append(permits, c.clusterRole(role.Get("metadata", "name").Str(), seen)...)
		}
	}
	return permits
}

// mostRoles bounds the roles that are gathered into one, and so the depth of the recursion.
const mostRoles = 400

func tablePermits(role string) (permits []permit) {
	for line := range strings.Lines(roleTable) {
		if rest, isOfRole := strings.CutPrefix(line, role+"\t"); isOfRole {
			cells := strings.Split(strings.TrimSuffix(rest, "\n"), "\t")
			permits = append(permits, permit{groups: strings.Split(cells[0], ","), resources: strings.Split(cells[1], ","), verbs: strings.Split(cells[2], ",")})
		}
	}
	return permits
}

func writtenPermits(rules *yamlnode.Node) (permits []permit) {
	for _, rule := range rules.Items() {
		permits = append(permits, permit{
			groups: rule.Get("apiGroups").Strings(), resources: rule.Get("resources").Strings(),
			verbs: rule.Get("verbs").Strings(), names: rule.Get("resourceNames").Strings(),
		})
	}
	return permits
}

func within(namespace string, permits []permit) []permit {
	for i := range permits {
		permits[i].namespace = namespace
	}
	return permits
}
