package sorting

import (
	"cmp"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// PlaygroundFields are the texts in a link from the official Kyverno playground.
type PlaygroundFields struct {
	Policy           string `json:"policy"`
	Resource         string `json:"resource"`
	OldResource      string `json:"oldResource"`
	Context          string `json:"context"`
	Config           string `json:"config"`
	CRDs             string `json:"customResourceDefinitions"`
	ClusterResources string `json:"clusterResources"`
	Exceptions       string `json:"exceptions"`
	VAPBindings      string `json:"vapBindings"`
}

// Converted is a scenario, and a sentence for each thing that did not carry over as it was.
type Converted struct {
	Scenario report.Scenario `json:"scenario"`
	Notes    []string        `json:"notes"`
}

func (c *Converted) note(sentence string) { c.Notes = append(c.Notes, sentence) }

// FromPlayground asks the question that the link asked there.
func FromPlayground(f PlaygroundFields) Converted {
	c := Converted{Notes: []string{}}
	context := yamlnode.Read(report.SourceRequest, f.Context)
	var parameters *yamlnode.Node
	if len(context.Objects) > 0 {
		parameters = context.Objects[0]
	}
	c.Scenario = report.Scenario{
		Policy:  c.withBindings(joined(f.Policy, f.VAPBindings, f.Exceptions)),
		Request: c.requests(f, parameters.Get("context")),
		Cluster: joined(kyvernoConfig(f.Config), f.CRDs, f.ClusterResources, c.values(parameters.Get("variables")), features(f, parameters.Get("flags"))),
	}
	if context.Unreadable {
		c.keepAside("context", f.Context, "it is not valid YAML")
	}
	return c
}

// withBindings binds each native policy that has no binding. The playground runs it without one, and a cluster does not.
func (c *Converted) withBindings(text string) string {
	documents := yamlnode.Read(report.SourcePolicy, text).Objects
	bound := map[string]bool{}
	for _, d := range documents {
		bound[d.Get("spec", "policyName").Str()] = true
	}
	for _, d := range documents {
		if name := d.Get("metadata", "name").Str(); d.Get("kind").Str() == policy.NativeKind && !bound[name] {
			text = joined(text, yamlnode.YAML(policy.NewBinding(name, yamlnode.From([]string{"Deny"}), nil))+"\n")
			c.note("A binding is added for " + report.Code(name) + ": the playground runs a ValidatingAdmissionPolicy without one, and a cluster does not.")
		}
	}
	return text
}

// keepAside keeps a text that could not be used, as a comment under the request.
func (c *Converted) keepAside(what, text, reason string) {
	c.Scenario.Request += "\n# The link’s " + what + ":\n" + prefixed("# ", strings.ReplaceAll(text, "\r", ""))
	c.note("The link’s " + what + " is not used, because " + reason + ". It is kept as a comment under the request.")
}

func (c *Converted) requests(f PlaygroundFields, context *yamlnode.Node) string {
	operation := context.Get("operation").Str()
	head := requestFields(context)
	if !head.Has("operation") && isOnlyForScans(f.Policy) {
		head = head.With("background", true)
		c.note("The request is a background scan: the link’s policy turns admission off, and the playground runs it all the same.")
	}
	objects := yamlnode.Read(report.SourceRequest, f.Resource).Objects
	olds := yamlnode.Read(report.SourceRequest, f.OldResource)
	c.Scenario.Request = f.Resource
	switch {
	case head.Len() == 0:
	case len(objects) == 0:
		c.keepAside("context", yamlnode.YAML(head), "the link has no resource that can be read")
	default:
		c.Scenario.Request = shortForms(head, operation, objects, olds.Objects)
	}
	switch {
	case olds.Unreadable:
		c.keepAside("old resource", f.OldResource, "it is not valid YAML")
	case len(olds.Objects) > 0 && operation != "UPDATE":
		c.keepAside("old resource", f.OldResource, "the link’s operation is not `UPDATE`")
	case len(olds.Objects) > len(objects):
		c.keepAside("last old resource", writtenBlock(olds.Objects[len(olds.Objects)-1]), "there are more old resources than resources")
	}
	return c.Scenario.Request
}

// isOnlyForScans reports whether every policy of a text turns admission off and leaves scans on.
func isOnlyForScans(text string) (found bool) {
	for _, d := range yamlnode.Read(report.SourcePolicy, text).Objects {
		p, _, _ := policy.Read(d)
		if p == nil {
			continue
		}
		isOn := func(name string) bool {
			return cmp.Or(p.Spec.Get("evaluation", name, "enabled"), p.Spec.Get(name)).BoolOr(true)
		}
		if isOn("admission") || !isOn("background") {
			return false
		}
		found = true
	}
	return found
}

// requestFields leaves out the playground's defaults, so that ours apply and are shown as assumed.
func requestFields(context *yamlnode.Node) *yamlnode.Node {
	given := func(name string) *yamlnode.Node {
		n := context.Get(name)
		if n.Len() > 0 || n.BoolOr(false) || n.Str() != "" && n.Str() != "CREATE" {
			return n
		}
		return nil
	}
	user := yamlnode.Object("username", given("username"), "groups", given("groups"))
	if user.Len() == 0 {
		user = nil
	}
	return yamlnode.Object("operation", given("operation"), "userInfo", user, "roles", given("roles"),
		"clusterRoles", given("clusterRoles"), "namespaceLabels", given("namespaceLabels"), "dryRun", given("dryRun"))
}

func shortForms(head *yamlnode.Node, operation string, objects, olds []*yamlnode.Node) string {
	key := "object"
	if operation == "DELETE" {
		key = "oldObject"
	}
	fields := yamlnode.YAML(head) + "\n"
	requests := make([]string, len(objects))
	for i, object := range objects {
		requests[i] = fields + key + ":\n" + prefixed("  ", writtenBlock(object))
		if operation == "UPDATE" && i < len(olds) {
			requests[i] += "oldObject:\n" + prefixed("  ", writtenBlock(olds[i]))
		}
	}
	return strings.Join(requests, "---\n")
}

// kyvernoConfig names the ConfigMap as Kyverno's own: the playground takes it whatever its name.
func kyvernoConfig(text string) string {
	for _, field := range []string{"name", "namespace"} {
		objects := yamlnode.Read(report.SourceCluster, text).Objects
		if len(objects) > 0 && objects[0].Get("kind").Str() == "ConfigMap" && objects[0].Get("metadata", field).Str() != "kyverno" {
			text = report.Scenario{Cluster: text}.Apply(edit.Set(objects[0], []string{"metadata", field}, "kyverno")).Cluster
		}
	}
	return text
}

// features are the link's flags as Helm values. Unlike the chart, the playground has exceptions on,
// and takes no namespace to mean all.
func features(f PlaygroundFields, flags *yamlnode.Node) string {
	all := yamlnode.Object()
	if exceptions := flags.Get("exceptions"); strings.Contains(f.Policy+f.Exceptions, "PolicyException") && exceptions.Get("enabled").BoolOr(true) {
		all = all.With("policyExceptions", yamlnode.Object("enabled", true, "namespace", cmp.Or(exceptions.Get("namespace").Str(), "*")))
	}
	for _, name := range []string{"forceFailurePolicyIgnore", "protectManagedResources"} {
		if flags.Get(name, "enabled").BoolOr(false) {
			all = all.With(name, yamlnode.Object("enabled", true))
		}
	}
	if strings.Contains(f.Policy, "context") && !flags.Get("enableDeferredLoading", "enabled").BoolOr(true) {
		all = all.With("deferredLoading", yamlnode.Object("enabled", false))
	}
	if all.Len() == 0 {
		return ""
	}
	return yamlnode.YAML(yamlnode.Object("features", all)) + "\n"
}

func (c *Converted) values(variables *yamlnode.Node) string {
	for _, variable := range variables.Fields() {
		if root, _, _ := strings.Cut(variable.Name, "."); root == "request" {
			variables = variables.Without(variable.Name)
			c.note("The link sets " + report.Code(variable.Name) + " to " + report.Code(yamlnode.Inline(variable.Value)) +
				", which is left out: here that comes from the request, so write it there.")
		}
	}
	if variables.Len() == 0 {
		return ""
	}
	return yamlnode.YAML(yamlnode.Object("apiVersion", "cli.kyverno.io/v1alpha1", "kind", "Values", "globalValues", variables)) + "\n"
}
