package sample

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
)

// Of everything that a wildcard takes, these are the ones to show.
var familiar = []string{"pods", "deployments", "configmaps", "namespaces", "services"}

// Of returns resources that an entry of a kinds list selects, the most familiar first. For a
// misspelt built-in kind it returns what was probably meant. For any other that the cluster lacks
// it makes up a custom one, which a request then brings with it.
func Of(kind kube.KindSelector, discovery *kube.Discovery) []*kube.Resource {
	if found := best(discovery.Find(kind)); len(found) > 0 {
		return found
	}
	if meant := best(lookalikes(kind, discovery)); len(meant) > 0 {
		return meant
	}
	gvk := kube.GVK{Group: kube.Instance(kind.Group, "example.com"), Version: kube.Instance(kind.Version, "v1"), Kind: kube.Instance(kind.Kind, "Widget")}
	if !kube.IsDNSLabel(strings.ToLower(gvk.Kind)) || gvk.Version == "" {
		return nil
	}
	return []*kube.Resource{discovery.Extend().Add(gvk, kube.Plural(gvk.Kind), kube.Instance(kind.SubResource, "status"), gvk, true)}
}

// lookalikes are named by their plural, in another letter case, or by what a subresource carries.
func lookalikes(kind kube.KindSelector, discovery *kube.Discovery) []*kube.Resource {
	return slices.DeleteFunc(slices.Clone(discovery.All()), func(r *kube.Resource) bool {
		if strings.Contains(kind.Group, ".") && kind.Group != r.Group {
			return true
		}
		if r.SubResource != "" && (kind.Kind == r.SubResource || r.Object != r.GVK && kind.Kind == r.Object.Kind) {
			return false
		}
		isNamed := strings.EqualFold(kind.Kind, r.Kind) || strings.EqualFold(kind.Kind, r.Name)
		return !isNamed || r.SubResource != "" && r.SubResource != kind.SubResource
	})
}

// OfRule does the same for one of a CEL policy's resourceRules. For an entry that can match nothing,
// such as a kind in place of a plural, it returns what was probably meant.
func OfRule(rule *yamlnode.Node, discovery *kube.Discovery) (resources []*kube.Resource) {
	takes := func(field, value string) bool {
		return slices.ContainsFunc(rule.Get(field).Strings(), func(item string) bool { return item == "*" || item == value })
	}
	where := func(fits func(*kube.Resource) bool) []*kube.Resource {
		return best(slices.DeleteFunc(slices.Clone(discovery.All()), func(r *kube.Resource) bool { return !fits(r) }))
	}
	for _, path := range rule.Get("resources").Strings() {
		name, subResource, _ := strings.Cut(path, "/")
		found := where(func(r *kube.Resource) bool {
			return takes("apiGroups", r.Group) && takes("apiVersions", r.Version) && rule.Get("scope").Str() != otherScope[r.Namespaced] &&
				(name == "*" || name == r.Name) && (subResource == "*" || subResource == r.SubResource)
		})
		if len(found) == 0 {
			found = custom(rule, name, subResource, discovery)
		}
		if len(found) == 0 {
			found = where(func(r *kube.Resource) bool {
				return r.SubResource == subResource && (kube.Wildcard(strings.ToLower(name), r.Name) || strings.EqualFold(name, r.Kind))
			})
		}
		resources = append(resources, found[:min(len(found), mostOfOne)]...)
	}
	return resources
}

// otherScope gives the scope that leaves out a resource that is namespaced, or is not.
var otherScope = map[bool]string{true: "Cluster", false: "Namespaced"}

// custom makes up a resource in a group that a CustomResourceDefinition could have.
func custom(rule *yamlnode.Node, name, subResource string, discovery *kube.Discovery) []*kube.Resource {
	groups, versions := rule.Get("apiGroups").Strings(), rule.Get("apiVersions").Strings()
	i := slices.IndexFunc(groups, func(group string) bool { return group == "*" || strings.Contains(group, ".") })
	if i < 0 || len(versions) == 0 || name != "*" && !kube.IsDNSLabel(name) {
		return nil
	}
	if subResource == "*" {
		subResource = ""
	}
	return Of(kube.KindSelector{Group: groups[i], Version: versions[0], Kind: singular(name), SubResource: subResource}, discovery)
}

// singular returns a kind whose usual plural is name.
func singular(name string) string {
	for _, stem := range []string{strings.TrimSuffix(name, "ies") + "y", strings.TrimSuffix(name, "s"), strings.TrimSuffix(name, "es")} {
		if stem != "" && kube.Plural(stem) == name {
			return strings.ToUpper(stem[:1]) + stem[1:]
		}
	}
	return name
}

// One wildcard contributes at most this many resources.
const mostOfOne = 3

func best(resources []*kube.Resource) []*kube.Resource {
	rank := func(r *kube.Resource) int {
		i := slices.Index(familiar, r.Name)
		if i < 0 {
			i = len(familiar)
		}
		return i + len(familiar)*min(len(r.SubResource), 1)*2
	}
	sent := slices.DeleteFunc(slices.Clone(resources), func(r *kube.Resource) bool { return len(r.Operations) == 0 })
	collect.Sort(sent, func(a, b *kube.Resource) int { return cmp.Compare(rank(a), rank(b)) })
	return slices.CompactFunc(sent, func(a, b *kube.Resource) bool { return a.Group == b.Group && a.Path() == b.Path() })
}

// Targets lists resources that a rule names.
func Targets(p *policy.Policy, rule *policy.Rule, discovery *kube.Discovery) (resources []*kube.Resource) {
	for _, entry := range p.Spec.Get("matchConstraints", "resourceRules").Items() {
		resources = append(resources, OfRule(entry, discovery)...)
	}
	_, filters := rule.Match.Active()
	for _, filter := range filters {
		for _, kind := range filter.Kinds {
			found := Of(kind.KindSelector, discovery)
			resources = append(resources, found[:min(len(found), mostOfOne)]...)
		}
	}
	return resources
}

// Subject returns a requester that one item of `subjects` selects.
func Subject(subject *yamlnode.Node) Requester {
	name := kube.Instance(kube.SubjectPattern(subject), "any")
	if subject.Get("kind").Str() != "Group" {
		return Requester{Username: name}
	}
	return Member(name)
}

// Member returns a requester in a group.
func Member(group string) Requester {
	switch namespace, ofServiceAccounts := strings.CutPrefix(group, "system:serviceaccounts"); {
	case ofServiceAccounts && (namespace == "" || kube.IsDNSLabel(strings.TrimPrefix(namespace, ":"))):
		return Requester{Username: kube.ServiceAccountUser(cmp.Or(strings.TrimPrefix(namespace, ":"), "ci"), "default")}
	case group == "system:nodes":
		return Requester{Username: "system:node:worker-1", Groups: []string{group, kube.Authenticated}}
	}
	return Requester{Username: "bob", Groups: slices.Compact([]string{group, kube.Authenticated})}
}
