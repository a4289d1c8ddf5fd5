package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/advice/lint"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/accept"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var unknownKind = Check{Code: "unknown-kind", Run: findUnknownKind}

var (
	kindName = lazy.Regexp(`^[A-Z][A-Za-z0-9*?]*$`)
	// shortNames are the abbreviations that people bring from kubectl.
	shortNames = map[string]string{
		"po": "Pod", "deploy": "Deployment", "svc": "Service", "ns": "Namespace", "cm": "ConfigMap", "sa": "ServiceAccount", "ds": "DaemonSet",
		"sts": "StatefulSet", "rs": "ReplicaSet", "cj": "CronJob", "ing": "Ingress", "netpol": "NetworkPolicy", "pv": "PersistentVolume",
		"pvc": "PersistentVolumeClaim", "hpa": "HorizontalPodAutoscaler", "pdb": "PodDisruptionBudget", "crd": "CustomResourceDefinition",
	}
	// notKinds are names that look like a custom kind and are more likely a mistake.
	notKinds = map[string]string{
		"Container":         "a container is part of a Pod. Match `Pod`",
		"PodSecurityPolicy": "Kubernetes has not had that kind since 1.25",
		"All":               "every kind is written `*`",
		"all":               "every kind is written `*`",
	}
)

func findUnknownKind(p *pass) {
	for _, kind := range kindsOf(p.written.filters()...) {
		text := kind.Str()
		if p.Full() || len(p.served(text)) > 0 || strings.Contains(text, "{{") || len(p.carriers(text)) > 0 {
			continue
		}
		p.explainUnknown(kind)
	}
}

func (p *pass) explainUnknown(kind *yamlnode.Node) {
	text := kind.Str()
	parsed := kube.ParseKind(kind.Str())
	say := func(format string, arguments ...any) *lint.Finding {
		return p.Warn(kind.Range(), "%s matches nothing"+format, append([]any{report.Code(text)}, arguments...)...)
	}
	meant, why := p.respell(text)
	switch parent := p.cluster.Discovery.Named(parsed.Kind); {
	case strings.Contains(text, ","):
		say(": a comma does not make a list. Give each kind its own entry.").Fix("Split", "it at the commas", splitAtCommas(kind))
	case meant != "":
		p.fixKind(say(": %s. Write %s.", why, report.Code(meant)), kind, meant)
	case notKinds[text] != "":
		say(": %s.", notKinds[text])
	case len(parent) > 0 && parsed.SubResource != "" && parsed.MatchesKind(parent[0].GVK):
		say(": a %s has no such subresource. For a kind of another API group, write `group/version/Kind`.", parsed.Kind)
	case (kindName().MatchString(parsed.Kind) || parsed.Kind == "*") && parsed.SubResource == strings.ToLower(parsed.SubResource):
		p.Advise(kind.Range(), "%s is not built in, so it matches nothing until it is installed, and Kyverno warns about it. If your cluster has it, add its CustomResourceDefinition to the cluster text.", report.Code(text))
	default:
		say(". Write the singular `Kind` as a manifest spells it, or `group/version/Kind`, or `Kind/subresource`.")
	}
}

// fixKind offers another kind. A subresource in a validate rule also needs scans turned off.
func (p *pass) fixKind(problem *lint.Finding, kind *yamlnode.Node, meant string) {
	what := report.Code(meant)
	edits := edit.Replace(kind, meant)
	if kube.ParseKind(meant).SubResource != "" && p.ruleType == policy.Validate && p.spec.Get("background").BoolOr(true) {
		what += " and set `background: false` (existing resources then go unreported)"
		edits = append(edits, accept.BackgroundOff(p.root)...)
	}
	problem.Fix("Write", what, edits)
}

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
		why = "the cluster does not serve that version"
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
	return named[0].String(), "that kind is not in that group"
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
	if near := spelling.Closest(name, kinds); near != "" && !kube.HasWildcard(name) && !strings.Contains(name, near) && name[0] == near[0] {
		return resources[slices.Index(kinds, near)]
	}
	return nil
}
