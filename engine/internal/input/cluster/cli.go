package cluster

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// The files of Kyverno's CLI. Kyverno: cmd/cli/kubectl-kyverno/apis/v1alpha1.

const (
	kindValues          = "Values"
	kindUserInfo        = "UserInfo"
	kindContext         = "Context"
	kindTest            = "Test"
	kindClusterResource = "ClusterResource"
)

var (
	headerFields   = []string{"apiVersion", "kind", "metadata"}
	valuesFields   = []string{"globalValues", "policies", "namespaceSelector", "namespaces", "subresources"}
	userInfoFields = []string{"userInfo", "roles", "clusterRoles"}
)

// cliKind returns which of the CLI's files a document is, or "". Older files have no kind.
func cliKind(object *yamlnode.Node) string {
	isCLIs := strings.HasPrefix(object.Get("apiVersion").Str(), "cli.kyverno.io/")
	switch kind := object.Get("kind").Str(); {
	case kind == kindValues, kind == "Value" && (isCLIs || !object.Has("apiVersion")):
		return kindValues
	case kind == kindUserInfo, isCLIs && (kind == kindContext || kind == kindClusterResource || kind == kindTest && holdsOnlyMocks(object)):
		return kind
	case kind != "":
		return ""
	case object.Has("globalValues"), object.Get("namespaceSelector").Kind() == yamlnode.List, hasValuesOfPolicies(object):
		return kindValues
	case object.Has("userInfo") && !object.Has("object") && !object.Has("oldObject") && !object.Has("operation"):
		return kindUserInfo
	}
	return ""
}

func hasValuesOfPolicies(object *yamlnode.Node) bool {
	first := object.Get("policies").Child(0)
	return cmp.Or(first.Get("rules"), first.Get("resources")).Child(0).Has("values")
}

// IsForCLI reports whether a document is the CLI's Values, UserInfo, Context or ClusterResource, or a Test's mocks.
func IsForCLI(object *yamlnode.Node) bool { return cliKind(object) != "" }

// withContextResources adds the objects that a Context or a ClusterResource says the cluster has.
func withContextResources(objects []*yamlnode.Node) (all []*yamlnode.Node) {
	for _, object := range objects {
		all = append(all, object)
		if kind := cliKind(object); kind == kindContext || kind == kindClusterResource {
			all = append(all, object.Get("spec", "resources").Items()...)
		}
	}
	return all
}

func (c *Cluster) addForCLI(object *yamlnode.Node) []report.Problem {
	switch cliKind(object) {
	case kindValues:
		c.values = append(c.values, object)
		return checkValues(object)
	case kindTest:
		return c.addMocks(object)
	case kindClusterResource:
		c.hasClusterResources = true
		return checkFields(object.Get("spec"), "resources", "crds")
	case kindUserInfo:
		c.UserInfo = object
		return slices.Concat(
			checkFields(object, slices.Concat(headerFields, userInfoFields)...),
			checkFields(object.Get("userInfo"), "username", "uid", "groups", "extra"),
			checkKinds(object, yamlnode.List, "roles", "clusterRoles"), checkKinds(object.Get("userInfo"), yamlnode.List, "groups"))
	}
	c.images = append(c.images, object.Get("spec", "images").Items()...)
	return slices.Concat(checkFields(object, append(headerFields, "spec")...), checkFields(object.Get("spec"), "resources", "images"))
}

func checkValues(values *yamlnode.Node) []report.Problem {
	problems := slices.Concat(checkFields(values, slices.Concat(headerFields, valuesFields)...), checkKinds(values, yamlnode.List, valuesFields[1:]...), checkKinds(values, yamlnode.Map, "globalValues"))
	for _, policy := range values.Get("policies").Items() {
		problems = slices.Concat(problems, checkFields(policy, "name", "rules", "resources"), checkKinds(policy, yamlnode.List, "rules", "resources"))
		for _, rule := range policy.Get("rules").Items() {
			problems = slices.Concat(problems, checkFields(rule, "name", "values", "foreachValues"), checkKinds(rule, yamlnode.Map, "values"))
		}
		for _, resource := range policy.Get("resources").Items() {
			problems = slices.Concat(problems, checkFields(resource, "name", "values"), checkKinds(resource, yamlnode.Map, "values"))
		}
	}
	for _, namespace := range values.Get("namespaceSelector").Items() {
		problems = slices.Concat(problems, checkFields(namespace, "name", "labels"), checkKinds(namespace, yamlnode.Map, "labels"))
	}
	for _, entry := range values.Get("subresources").Items() {
		problems = append(problems, checkFields(entry, "subresource", "parentResource")...)
	}
	return problems
}

func checkFields(n *yamlnode.Node, known ...string) (problems []report.Problem) {
	for _, field := range n.Fields() {
		if slices.Contains(known, field.Name) {
			continue
		}
		problem := report.Warning(codeUnknown, field.Value.HeadRange(), "Kyverno's CLI has no field "+report.Code(field.Name)+" here, so it does nothing.")
		if meant := spelling.Closest(field.Name, known); meant != "" && n.Get(meant) == nil {
			problem = didYouMean(problem, field, meant, true)
		} else {
			problem.Message += " It has " + report.Join(known, "and") + "."
		}
		problems = append(problems, problem)
	}
	return problems
}

func checkKinds(n *yamlnode.Node, wanted yamlnode.Kind, names ...string) (problems []report.Problem) {
	for _, name := range names {
		if value := n.Get(name); !value.IsNull() && value.Kind() != wanted {
			problems = append(problems, report.Warning(codeInvalid, value.HeadRange(),
				"`"+name+"` must be "+wanted.String()+", and this is "+value.Kind().String()+", so it is left unread."))
		}
	}
	return problems
}

// addNamespacesOf adds to what a Namespace document has. As in the CLI, an entry of `namespaces`
// replaces the entry of `namespaceSelector` with the same name.
func (c *Cluster) addNamespacesOf(values *yamlnode.Node) (problems []report.Problem) {
	given := map[string]*yamlnode.Node{}
	add := func(metadata *yamlnode.Node) {
		given[metadata.Get("name").Str()] = metadata
		problems = append(problems, NonStrings(metadata.Get("labels"), "label")...)
	}
	for _, entry := range values.Get("namespaceSelector").Items() {
		add(entry)
	}
	for _, namespace := range values.Get("namespaces").Items() {
		add(namespace.Get("metadata"))
	}
	for name, metadata := range given {
		c.namespaces[name] = yamlnode.Merge(c.namespaces[name], metadata.Derive(yamlnode.Object("apiVersion", "v1", "kind", "Namespace", "metadata", metadata)))
	}
	return problems
}

func kindOfResource(resource *yamlnode.Node) kube.GVK {
	return kube.GVK{Group: resource.Get("group").Str(), Version: resource.Get("version").Str(), Kind: resource.Get("kind").Str()}
}

func (c *Cluster) addSubresourcesOf(values *yamlnode.Node) {
	for _, entry := range values.Get("subresources").Items() {
		parent := kindOfResource(entry.Get("parentResource"))
		plural := entry.Get("parentResource", "name").Str()
		_, name, _ := strings.Cut(entry.Get("subresource", "name").Str(), "/")
		if parent.Kind == "" || plural == "" || name == "" {
			continue
		}
		// The CLI's files seldom say `namespaced`, and most kinds are.
		served := c.Discovery.ByPath(parent.Group, parent.Version, plural)
		if served == nil {
			served = c.Discovery.Add(parent, plural, "", parent, entry.Get("parentResource", "namespaced").BoolOr(true))
		}
		if c.Discovery.ByPath(parent.Group, parent.Version, plural+"/"+name) == nil {
			c.Discovery.Add(parent, plural, name, kindOfResource(entry.Get("subresource")), served.Namespaced)
		}
	}
}

// SubresourceFor returns the fields that send an object of a kind to the subresource that Values
// list for it, or nil.
func (c *Cluster) SubresourceFor(kind kube.GVK) (fields *yamlnode.Node) {
	for _, values := range c.values {
		for _, entry := range values.Get("subresources").Items() {
			parent, written := entry.Get("parentResource"), entry.Get("subresource", "name")
			_, name, _ := strings.Cut(written.Str(), "/")
			if name != "" && kindOfResource(entry.Get("subresource")) == kind {
				resource := yamlnode.Object("group", parent.Get("group"), "version", parent.Get("version"), "resource", parent.Get("name"))
				fields = yamlnode.Object("resource", parent.Derive(resource), "subResource", written.Derive(name))
			}
		}
	}
	return fields
}
