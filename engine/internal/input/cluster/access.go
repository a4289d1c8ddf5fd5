package cluster

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// ReadVerbs are what a controller needs to follow a kind.
var ReadVerbs = []string{"get", "list", "watch"}

// Access is something that one of Kyverno's controllers does at the API server.
type Access struct {
	By    Controller
	Verbs []string
	// Resource is a plural, and perhaps a subresource: "pods/status".
	Group, Resource string
	// Namespace and Name are empty for all of them.
	Namespace, Name string
	// IsReview is set where Kyverno only asks whether it may. It then names the ServiceAccount without its groups.
	IsReview bool
}

// Lacking returns the access with only the verbs that the controller's roles do not allow.
func (c *Cluster) Lacking(a Access) Access {
	permits := c.permitsOf(holder{a.By, !a.IsReview})
	a.Verbs = slices.DeleteFunc(slices.Clone(a.Verbs), func(verb string) bool {
		return slices.ContainsFunc(permits, func(p permit) bool { return p.allows(verb, a) })
	})
	return a
}

// Kubernetes: RuleAllows in plugin/pkg/auth/authorizer/rbac/rbac.go.
func (p permit) allows(verb string, a Access) bool {
	covers := func(list []string, wanted string) bool {
		return slices.Contains(list, wanted) || slices.Contains(list, "*")
	}
	_, subResource, isSub := strings.Cut(a.Resource, "/")
	return covers(p.verbs, verb) && covers(p.groups, a.Group) &&
		(covers(p.resources, a.Resource) || isSub && slices.Contains(p.resources, "*/"+subResource)) &&
		(len(p.names) == 0 || slices.Contains(p.names, a.Name)) && (p.namespace == "" || p.namespace == a.Namespace)
}

// Denial is a clause for an access that is lacking: "Kyverno's background controller may not create `secrets`".
func (a Access) Denial() string {
	verbs := report.Join(a.Verbs, "or")
	return "Kyverno's " + string(a.By) + " controller may not " + verbs + " " + report.Code(a.Qualified())
}

// Qualified is the resource as kubectl spells it: "deployments.apps".
func (a Access) Qualified() string {
	plural, subResource, _ := strings.Cut(a.Resource, "/")
	return strings.TrimSuffix(strings.TrimSuffix(plural+"."+a.Group, ".")+"/"+subResource, "/")
}

// Grant returns the documents that give the controllers what they lack: a ClusterRole for each.
func (c *Cluster) Grant(lacking ...Access) (documents []*yamlnode.Node) {
	for _, controller := range controllers {
		var rules []*yamlnode.Node
		name := ""
		for _, a := range lacking {
			rule := yamlnode.Object("apiGroups", []string{a.Group}, "resources", []string{a.Resource}, "verbs", a.Verbs)
			isSame := func(other *yamlnode.Node) bool { return yamlnode.Compare(other, rule) == nil }
			if a.By != controller || len(a.Verbs) == 0 || slices.ContainsFunc(rules, isSame) {
				continue
			}
			if rules == nil {
				name = c.unusedRoleName(c.Settings.names.full + ":" + controller.component() + ":" + strings.ReplaceAll(a.Resource, "/", "-"))
			}
			rules = append(rules, rule)
		}
		if rules != nil {
			documents = append(documents, c.boundRole(controller, name, rules)...)
		}
	}
	return documents
}

func (c *Cluster) unusedRoleName(wanted string) string {
	name := wanted
	for i := 2; c.role(clusterRoleKind, "/"+name) != nil; i++ {
		name = wanted + "-" + strconv.Itoa(i)
	}
	return name
}

// boundRole has a binding too if the chart makes no role that the label could add to.
func (c *Cluster) boundRole(controller Controller, name string, rules []*yamlnode.Node) []*yamlnode.Node {
	metadata := yamlnode.Object("name", name)
	role := yamlnode.Object("apiVersion", clusterRoleKind.APIVersion(), "kind", clusterRoleKind.Kind, "metadata", metadata, "rules", rules)
	if c.Settings.hasChartRoles(controller) {
		return []*yamlnode.Node{role.With("metadata", metadata.With("labels", yamlnode.Object(controller.aggregationLabel(), "true")))}
	}
	namespace, account, _ := kube.SplitServiceAccount(c.Settings.User(controller))
	binding := role.Without("rules").With("kind", "ClusterRoleBinding").
		With("roleRef", yamlnode.Object("apiGroup", clusterRoleKind.Group, "kind", clusterRoleKind.Kind, "name", name)).
		With("subjects", []any{yamlnode.Object("kind", "ServiceAccount", "name", account, "namespace", namespace)})
	return []*yamlnode.Node{role, binding}
}

// Escalation returns what the background controller lacks to write a role or a binding. The API server
// lets nobody hand out more than they hold. Kubernetes: pkg/registry/rbac/validation/rule.go.
// For a binding to a role that is not known, the access is needed only if that role is beyond the controller's own.
func (c *Cluster) Escalation(object *yamlnode.Node) (lacking Access, isKnown bool) {
	if object.Get("apiVersion").Str() != roleKind.APIVersion() {
		return Access{}, true
	}
	namespace := object.Get("metadata", "namespace").Str()
	kind := object.Get("kind").Str()
	way := Access{By: Background, Verbs: []string{"escalate"}, Group: roleKind.Group, Resource: kube.Plural(kind), Namespace: namespace, Name: object.Get("metadata", "name").Str()}
	handedOut := writtenPermits(object.Get("rules"))
	if reference := object.Get("roleRef"); reference != nil {
		way.Verbs = []string{"bind"}
		way.Resource = kube.Plural(reference.Get("kind").Str())
		way.Name = reference.Get("name").Str()
		handedOut = c.boundBy(object)
		if way.Name != "" && !c.knowsRoleOf(object) {
			lacking = c.Lacking(way)
			return lacking, len(lacking.Verbs) == 0
		}
	}
	isBeyond := func(p permit) bool { return !c.holds(p, namespace) }
	if !slices.ContainsFunc(handedOut, isBeyond) {
		return Access{}, true
	}
	return c.Lacking(way), true
}

func (c *Cluster) knowsRoleOf(binding *yamlnode.Node) bool {
	name := binding.Get("roleRef", "name").Str()
	if binding.Get("roleRef", "kind").Str() == roleKind.Kind {
		return c.role(roleKind, kube.NamespaceOf(binding)+"/"+name) != nil
	}
	return c.role(clusterRoleKind, "/"+name) != nil || tablePermits(name) != nil
}

func (c *Cluster) holds(p permit, namespace string) bool {
	names := p.names
	if len(names) == 0 {
		names = []string{""}
	}
	// Each combination is a check, and no controller holds a rule with this many by a list of its own.
	if len(p.groups)*len(p.resources)*len(names)*len(p.verbs) > mostCombinations {
		return false
	}
	for _, group := range p.groups {
		for _, resource := range p.resources {
			for _, name := range names {
				if len(c.Lacking(Access{By: Background, Verbs: p.verbs, Group: group, Resource: resource, Namespace: namespace, Name: name}).Verbs) > 0 {
					return false
				}
			}
		}
	}
	return true
}

const mostCombinations = 5_000
