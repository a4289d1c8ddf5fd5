package lint

import (
	"slices"
	"strings"
	"unicode"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/spelling"
)

// shortNames are the abbreviations that people bring from kubectl.
var shortNames = map[string]string{
	"po": "Pod", "deploy": "Deployment", "svc": "Service", "ns": "Namespace", "cm": "ConfigMap", "sa": "ServiceAccount", "ds": "DaemonSet",
	"sts": "StatefulSet", "rs": "ReplicaSet", "cj": "CronJob", "ing": "Ingress", "netpol": "NetworkPolicy", "pv": "PersistentVolume",
	"pvc": "PersistentVolumeClaim", "hpa": "HorizontalPodAutoscaler", "pdb": "PodDisruptionBudget", "crd": "CustomResourceDefinition",
}

// Two of the reasons that respell gives.
const (
	notServed  = "the cluster does not serve that version"
	notInGroup = "that kind is not in that group"
)

// respell returns the kind that was probably meant, and a clause that says what is wrong with the text.
func (p *pass) respell(text string) (meant, why string) {
	parsed := kube.ParseKind(text)
	group, name, slashed := strings.Cut(text, "/")
	if !slashed {
		name, group, _ = strings.Cut(text, ".")
	}
	if group != "" && !strings.Contains(name, "/") && !kube.IsVersion(group) {
		const form = "a group is written `group/version/Kind`"
		if name == "*" && len(p.served(group+"/*/*")) > 0 {
			return group + "/*/*", form
		}
		if r := p.resourceNamed(name, group); r != nil {
			return r.String(), form
		}
		if kindName().MatchString(name) && kube.IsSubdomain(group) && strings.Contains(group, ".") {
			return group + "/*/" + name, form
		}
	}
	r := p.resourceNamed(parsed.Kind, parsed.Group)
	if r == nil {
		return p.regroup(parsed)
	}
	meant = r.Kind
	why = "a kind is singular, and its letter case counts"
	if spelt := strings.ToLower(parsed.Kind); spelt != strings.ToLower(r.Kind) && spelt != r.Name {
		why = "no kind has that name"
	}
	if parsed.Group != "*" || parsed.Version != "*" {
		meant = r.String()
	}
	if r.Kind == parsed.Kind {
		why = notServed
	}
	if parsed.SubResource != "" {
		known := collect.Map(p.served(r.String()+"/*"), func(sub *kube.Resource) string { return sub.SubResource })
		subresource := spelling.Closest(parsed.SubResource, known)
		if subresource == "" {
			return "", ""
		}
		meant += "/" + subresource
		if r.Kind == parsed.Kind && subresource != parsed.SubResource {
			why = "the subresource is spelt otherwise"
		}
	}
	return meant, why
}

// regroup finds a built-in kind that was given a built-in group which is not its own.
func (p *pass) regroup(parsed kube.KindSelector) (meant, why string) {
	named := p.cluster.Discovery.Named(parsed.Kind)
	if len(named) == 0 || parsed.SubResource != "" || strings.Contains(parsed.Group, ".") {
		return "", ""
	}
	return named[0].String(), notInGroup
}

// resourceNamed finds a kind in some groups by its name in any case, its plural, its short name or a near spelling.
func (p *pass) resourceNamed(name, group string) *kube.Resource {
	var kinds []string
	var resources []*kube.Resource
	lower := strings.ToLower(name)
	for _, r := range p.cluster.Discovery.All() {
		if r.SubResource != "" || !kube.Wildcard(group, r.Group) {
			continue
		}
		if strings.EqualFold(r.Kind, name) || r.Name == lower || shortNames[lower] == r.Kind {
			return r
		}
		kinds = append(kinds, r.Kind)
		resources = append(resources, r)
	}
	// A custom kind is often a built-in one with a letter or two before or after it.
	if near := spelling.Closest(name, kinds); near != "" && !kube.HasWildcard(name) && !strings.Contains(name, near) && name[0] == near[0] && !endsInOtherWord(name, near) {
		return resources[slices.Index(kinds, near)]
	}
	return nil
}

// endsInOtherWord is true of `CronTab` beside `CronJob`: in a short word, other letters make another word and not a slip.
func endsInOtherWord(name, near string) bool {
	start := strings.LastIndexFunc(near, unicode.IsUpper)
	if len(name) != len(near) || len(near)-start > 4 {
		return false
	}
	return strings.Trim(name[start:], near[start:]) != ""
}
