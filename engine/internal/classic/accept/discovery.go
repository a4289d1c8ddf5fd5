package accept

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// isClusterScoped knows a kind by its bare name, or with the preferred version of its group, and
// in no other spelling. Kyverno: getClusteredResources in pkg/validation/policy/validate.go.
func (c *checker) isClusterScoped(text string) bool {
	named := c.discovery.Named(text[strings.LastIndexByte(text, '/')+1:])
	for i, r := range named {
		preferred := !slices.ContainsFunc(named[:i], func(earlier *kube.Resource) bool { return earlier.Group == r.Group })
		if preferred && !r.Namespaced && (text == r.Kind || text == r.String()) {
			return true
		}
	}
	return false
}

// resolveMatchedKinds refuses a kind that Kyverno can match but cannot look up for its check of
// its own permissions. That check ends at the first wildcard.
func (c *checker) resolveMatchedKinds(match *yamlnode.Node) {
	for _, kind := range kindsOf(match) {
		if kube.HasWildcard(kind.Str()) {
			return
		}
		served := c.discovery.Find(kube.ParseKind(kind.Str()))
		if len(served) == 0 || c.discovery.Resolve(kind.Str()) != nil {
			continue
		}
		spellings := collect.Map(served, func(r *kube.Resource) string { return r.APIVersion() + "/" + r.Title() })
		problem := schema.Refusal(codeUnresolvedKind, kind.Range(), "Kyverno cannot look up "+report.Code(kind.Str())+", because a version with no group means the core group", "Write "+schema.Choice(spellings)+".")
		for _, full := range spellings {
			problem = problem.WithFix("Write", report.Code(full), edit.Replace(kind, full)...)
		}
		c.add(problem)
	}
}

// resolveTarget refuses a kind to generate or to mutate that Kyverno cannot look up under the given name.
func (c *checker) resolveTarget(target *yamlnode.Node, name string) {
	switch {
	case c.discovery.Resolve(name) != nil:
	case target.Kind() == yamlnode.Map && (!target.Has("apiVersion") || !target.Has("kind")):
		c.require(target, "this resource", "apiVersion", "kind")
	default:
		remedy := "Correct it or, if it is a custom kind, add its CustomResourceDefinition to the cluster text"
		// Another project's group may well have a kind of the same name.
		if named := c.discovery.Named(name[strings.LastIndexByte(name, '/')+1:]); len(named) > 0 && !c.isForeignGroup(kube.ParseKind(name).Group) {
			remedy = "The built-in kind of that name has the `apiVersion` " + report.Code(named[0].APIVersion()) + ". " + remedy
		}
		c.add(schema.Refusal(codeUnresolvedKind, target.Nearest("kind").Range(), "Kyverno must check its permissions for "+report.Code(strings.TrimPrefix(name, "/"))+", which this cluster does not serve", remedy+".").
			OnClusterIf(c.discovery.MayBeCustom(name)))
	}
}

func (c *checker) isForeignGroup(group string) bool {
	return strings.Contains(group, ".") && !slices.ContainsFunc(c.discovery.All(), func(r *kube.Resource) bool { return r.Group == group })
}
