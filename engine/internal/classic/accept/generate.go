package accept

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

// generated returns the maps that each describe what a generate rule makes.
func generated(body *yamlnode.Node) []*yamlnode.Node {
	if body.Has("foreach") {
		return body.Get("foreach").Items()
	}
	return []*yamlnode.Node{body}
}

// generateTargets checks what is made, and where. Kyverno: Generation.Validate in api/kyverno/v1/common_types.go.
func (c *checker) generateTargets(body *yamlnode.Node) {
	sources := body
	if !body.Has("cloneList", "kinds") {
		sources = body.Without("cloneList")
	}
	if len(c.atMostOne(sources, "`generate`", "data", "clone", "cloneList", "foreach")) > 1 {
		return
	}
	for _, target := range generated(body) {
		c.generatedScope(target)
		if target.Get("cloneList", "kinds").Len() == 0 {
			c.require(target, "the resource to generate", "apiVersion", "kind", "name")
		} else {
			c.cloneList(target.Get("cloneList"))
		}
		if body.Get("synchronize").BoolOr(false) {
			c.fixedSource(target)
		}
	}
}

// fixedSource warns of what `synchronize` cannot follow. Kyverno warns without it too, where nothing is lost.
func (c *checker) fixedSource(target *yamlnode.Node) {
	for _, name := range []string{"apiVersion", "kind", "clone", "cloneList"} {
		eachText(target.Get(name), func(text *yamlnode.Node) {
			if variable.Has(text.Str()) {
				c.add(warning(codeVariableInClone, text.Range(), "With a variable in `%s`, Kyverno cannot keep the generated resource in step with its source. Use a fixed value if you need `synchronize`.", name))
			}
		})
	}
}

func (c *checker) generatedScope(target *yamlnode.Node) {
	kind, namespace := target.Get("kind"), target.Get("namespace")
	preferred := c.preferredVersion(target)
	switch clusterScoped := c.isClusterScoped(target.Get("apiVersion").Str() + "/" + kind.Str()); {
	case clusterScoped && c.namespace != "":
		c.refuse(codeWrongScope, kind.Range(), report.Code(kind.Str())+" is cluster-scoped, and a Policy can generate only in its own namespace", "Make this a ClusterPolicy.")
	case clusterScoped && namespace != nil:
		c.add(schema.Refusal(codeWrongScope, namespace.HeadRange(), report.Code(kind.Str())+" is cluster-scoped, so it has no namespace", "Remove this field.").
			WithFix("Remove", "`namespace`", edit.Remove(namespace)...))
	case !clusterScoped && namespace == nil && c.namespace == "" && preferred != "":
		written := target.Get("apiVersion")
		finding := "Kyverno takes " + report.Code(kind.Str()) + " for cluster-scoped only at " + report.Code(preferred) + ", and so demands a `namespace` here"
		c.add(schema.Refusal(schema.CodeMissingField, written.Range(), finding, "Write that version.").WithFix("Write", report.Code(preferred), edit.Replace(written, preferred)...))
	case !clusterScoped && namespace == nil && (kind != nil || c.namespace != ""):
		c.add(schema.Refusal(schema.CodeMissingField, target.HeadRange(), "the resource to generate has no `namespace`", "Add one or, if its kind is a cluster-scoped custom one, add its CustomResourceDefinition to the cluster text.").
			OnClusterIf(c.namespace == "" && c.discovery.MayBeCustom(target.Get("apiVersion").Str()+"/"+kind.Str())))
	}
	c.ownNamespace(namespace, "generate")
	if clone := target.Get("clone"); c.namespace != "" && clone.Has("name") {
		c.require(clone, "`clone`", "namespace")
		c.ownNamespace(clone.Get("namespace"), "clone")
	}
}

// preferredVersion returns the `apiVersion` at which Kyverno would know a target to be cluster-scoped, or "".
func (c *checker) preferredVersion(target *yamlnode.Node) string {
	group, _, _ := strings.Cut(target.Get("apiVersion").Str(), "/")
	for _, r := range c.discovery.Named(target.Get("kind").Str()) {
		if r.Group == group && c.isClusterScoped(r.String()) {
			return r.APIVersion()
		}
	}
	return ""
}

func (c *checker) cloneList(list *yamlnode.Node) {
	kinds, namespace := list.Get("kinds").Items(), list.Get("namespace")
	clusterScoped := c.isClusterScoped(kinds[0].Str())
	for _, kind := range kinds {
		if c.namespace != "" && c.isClusterScoped(kind.Str()) {
			c.refuse(codeWrongScope, kind.Range(), report.Code(kind.Str())+" is cluster-scoped, and a Policy can clone only in its own namespace", "Make this a ClusterPolicy.")
		} else if c.isClusterScoped(kind.Str()) != clusterScoped {
			c.add(schema.Refusal(codeWrongScope, kind.Range(), "`cloneList` mixes namespaced and cluster-scoped kinds", "Give each its own rule.").
				OnClusterIf(c.discovery.MayBeCustom(kind.Str()) || c.discovery.MayBeCustom(kinds[0].Str())))
		}
	}
	c.ownNamespace(namespace, "clone")
	if !clusterScoped && namespace.IsNull() {
		c.add(schema.Refusal(schema.CodeMissingField, list.HeadRange(), "`cloneList` has no `namespace`, which Kyverno requires", "Fill it in.").
			OnClusterIf(c.namespace == "" && c.discovery.MayBeCustom(kinds[0].Str())))
	} else if clusterScoped && namespace != nil {
		c.refuse(codeWrongScope, namespace.HeadRange(), "these kinds are cluster-scoped, so they have no namespace", "Remove this field.")
	}
}

// generate checks the rest of a generate rule. Kyverno: pkg/policy/generate/validate.go.
func (c *checker) generate(rule *yamlnode.Node) {
	body := rule.Get("generate")
	eachText(body.Get("cloneList", "selector"), func(text *yamlnode.Node) {
		if kube.HasWildcard(text.Str()) {
			c.refuse(codeInvalidSelector, text.Range(), "the selector of `cloneList` takes no wildcards", "List the values, or use `Exists`.")
		}
	})
	eachAnchor(body.Get("data"), func(_ pattern.Anchor, field yamlnode.Field) {
		c.refuse(codeInvalidPattern, field.Key.Range(), report.Code(field.Name)+" is an anchor, and generated data can have none", "Write the key without it.")
	})
	for _, target := range generatedKinds(body) {
		c.resolveTarget(target.written, target.kind)
	}
	if kind := body.Get("kind"); slices.Contains(rule.Get("match", "resources", "kinds").Strings(), kind.Str()) {
		c.refuse(schema.CodeConflict, kind.Range().Or(body.HeadRange()),
			"the rule generates the kind that triggers it, which Kyverno refuses in the older form of `match`",
			"Put the filters under `any`, and see that the new resource does not match them.")
	}
}
