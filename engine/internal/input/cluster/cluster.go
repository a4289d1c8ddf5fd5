// Package cluster reads the third text: what the cluster knows and a request does not.
package cluster

import (
	"maps"
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Cluster is a fresh installation, changed by the documents of the cluster text.
type Cluster struct {
	Discovery *kube.Discovery
	Settings  *Settings
	// UserInfo is the Kyverno CLI's document of that kind, or nil.
	UserInfo *yamlnode.Node
	// IsCLI is set if the CLI stands in for the cluster.
	IsCLI bool

	text string
	// values are the CLI's documents of that kind, and policies the names that count in them.
	values      []*yamlnode.Node
	policies    []string
	namespaces  map[string]*yamlnode.Node
	configMaps  map[[2]string]*yamlnode.Node
	bindings    map[subject][]*yamlnode.Node
	byKind      map[string][]*yamlnode.Node
	schemas     map[kube.GVK]*yamlnode.Node
	stored      map[kube.GVK][]*yamlnode.Node
	storedKinds []kube.GVK
	// calls, globalEntries and images are mocked.
	calls, globalEntries, images []*yamlnode.Node
	hasClusterResources          bool
	// stocks and permits are worked out on first need, and last as long as the text.
	stocks  map[stockKey]Stock
	permits map[holder][]permit
}

// Read builds the cluster from the documents of text.
func Read(text string, objects []*yamlnode.Node) (*Cluster, []report.Problem) {
	c := &Cluster{
		Discovery: kube.NewDiscovery(), text: text,
		namespaces: map[string]*yamlnode.Node{}, configMaps: map[[2]string]*yamlnode.Node{}, bindings: map[subject][]*yamlnode.Node{},
		byKind: map[string][]*yamlnode.Node{}, schemas: map[kube.GVK]*yamlnode.Node{}, stored: map[kube.GVK][]*yamlnode.Node{},
		stocks: map[stockKey]Stock{}, permits: map[holder][]permit{},
	}
	var problems []report.Problem
	all := &sources{deployments: map[Controller]*deployment{}}
	for _, object := range withContextResources(objects) {
		isStored := c.store(object)
		switch {
		case IsForCLI(object):
			problems = append(problems, c.addForCLI(object)...)
		case !all.add(object):
			problems = append(problems, c.add(object, isStored)...)
		}
		if object.Get("kind").Str() == "ConfigMap" {
			all.configMaps = append(all.configMaps, object)
		}
	}
	for _, values := range c.values {
		problems = append(problems, c.addNamespacesOf(values)...)
		c.addSubresourcesOf(values)
	}
	settings, more := readSettings(all)
	c.Settings = settings
	return c, append(problems, more...)
}

// Parse is Read for a text that has not been parsed yet.
func Parse(text string) (*Cluster, []report.Problem) {
	read := yamlnode.Read(report.SourceCluster, text)
	c, problems := Read(text, read.Objects)
	return c, append(read.Problems, problems...)
}

// Kinds are those that can be asked about, and can also be what the cluster knows.
var Kinds = []string{"Namespace", "ConfigMap", "RoleBinding", "ClusterRoleBinding", "CustomResourceDefinition"}

func (c *Cluster) add(object *yamlnode.Node, isStored bool) []report.Problem {
	name := object.Get("metadata", "name").Str()
	switch kind := object.Get("kind").Str(); kind {
	case "Namespace":
		c.namespaces[name] = object
		return NonStrings(object.Get("metadata", "labels"), "label")
	case "ConfigMap":
		c.configMaps[[2]string{kube.NamespaceOf(object), name}] = object
		return NonStrings(object.Get("data"), "ConfigMap value")
	case "RoleBinding", "ClusterRoleBinding":
		c.bind(object)
	case "CustomResourceDefinition":
		return c.define(object)
	case "ServiceAccount", "LimitRange", "PriorityClass", "RuntimeClass", "StorageClass", "IngressClass":
		c.byKind[kind] = append(c.byKind[kind], object)
	default:
		return unused(object, isStored)
	}
	return nil
}

// unused warns of a document that is neither a setting nor an object that a rule could look up.
func unused(object *yamlnode.Node, isStored bool) []report.Problem {
	warning := func(at report.Range, text string) []report.Problem {
		return []report.Problem{report.Warning("unused-document", at, text)}
	}
	at := object.Nearest("kind").FieldRange()
	kind := object.Get("kind").Str()
	switch {
	case kind == "":
		return warning(object.HeadRange(), "This document has no `kind`, and no Helm value that bears on an answer, so it has no effect. The cluster text reads objects, the Kyverno CLI's files, and Kyverno's Helm values.")
	case kind == "HelmRelease" || kind == "Application":
		return warning(at, "This "+kind+" does not install the chart `kyverno`, so it sets nothing.")
	case strings.Contains(object.Get("apiVersion").Str(), "kyverno.io/") && strings.Contains(kind, "Policy"):
		return warning(at, "A "+report.Code(kind)+" has no effect here. Move it to the policy editor.")
	case !isStored:
		return warning(at, "This "+report.Code(kind)+" has no effect. An object of the cluster needs an `apiVersion` and a `metadata.name`.")
	}
	return nil
}

// NonStrings warns of each value in a map of strings that YAML reads as something else.
func NonStrings(n *yamlnode.Node, what string) []report.Problem {
	var problems []report.Problem
	for _, field := range n.Fields() {
		value := field.Value
		if kind := value.Kind(); kind == yamlnode.String || kind == yamlnode.Null {
			continue
		}
		problem := report.Warning("not-a-string", value.Range(),
			"The "+what+" "+report.Code(field.Name)+" is "+value.Kind().String()+", and the API server takes only a string here. Put it in quotes.")
		if value.Len() == 0 {
			problem = problem.WithFix("Put", "it in quotes", edit.Replace(value, value.Written())...)
		}
		problems = append(problems, problem)
	}
	return problems
}

func (c *Cluster) define(crd *yamlnode.Node) []report.Problem {
	spec := crd.Get("spec")
	group := spec.Get("group").Str()
	plural := spec.Get("names", "plural").Str()
	name := spec.Get("names", "kind").Str()
	if plural == "" || name == "" || spec.Get("versions").Len() == 0 {
		return []report.Problem{report.Warning("unused-document", crd.Nearest("spec").HeadRange(),
			"This CustomResourceDefinition defines nothing. It needs `spec.group`, `spec.names.kind`, `spec.names.plural` and `spec.versions`.")}
	}
	namespaced := spec.Get("scope").Str() != "Cluster"
	for _, version := range spec.Get("versions").Items() {
		kind := kube.GVK{Group: group, Version: version.Get("name").Str(), Kind: name}
		c.Discovery.Add(kind, plural, "", kind, namespaced)
		c.schemas[kind] = version.Get("schema", "openAPIV3Schema")
		if version.Has("subresources", "status") {
			c.Discovery.Add(kind, plural, "status", kind, namespaced)
		}
		if version.Has("subresources", "scale") {
			c.Discovery.Add(kind, plural, "scale", kube.KindOf("autoscaling/v1", "Scale"), namespaced)
		}
	}
	return nil
}

// WithDiscovery returns the same cluster serving other kinds.
func (c *Cluster) WithDiscovery(discovery *kube.Discovery) *Cluster {
	changed := *c
	changed.Discovery = discovery
	return &changed
}

// Namespace returns the Namespace document of that name, or nil.
func (c *Cluster) Namespace(name string) *yamlnode.Node { return c.namespaces[name] }

// NamespaceNames lists the Namespace documents, in alphabetical order.
func (c *Cluster) NamespaceNames() []string { return slices.Sorted(maps.Keys(c.namespaces)) }

// ConfigMap returns the ConfigMap document of that name, or nil.
func (c *Cluster) ConfigMap(namespace, name string) *yamlnode.Node {
	return c.configMaps[[2]string{namespace, name}]
}

// Objects lists the documents of a kind that the API server's admission plugins read.
func (c *Cluster) Objects(kind string) []*yamlnode.Node { return c.byKind[kind] }

// Schema returns the schema that a CustomResourceDefinition gives a kind, or nil.
func (c *Cluster) Schema(kind kube.GVK) *yamlnode.Node { return c.schemas[kind] }

// AppendDocument returns the edits that add one document (see yamlnode.From) or more to the cluster text.
func (c *Cluster) AppendDocument(first any, more ...*yamlnode.Node) []report.Edit {
	edits := edit.AppendDocument(report.SourceCluster, c.text, first)
	for _, document := range more {
		edits[0].Text += edit.AppendDocument(report.SourceCluster, c.text+edits[0].Text, document)[0].Text
	}
	return edits
}
