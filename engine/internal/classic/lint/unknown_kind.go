package lint

import (
	"strings"

	"whymatch/engine/internal/advice/lint"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/accept"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var unknownKind = Check{Code: "unknown-kind", Run: findUnknownKind}

var (
	kindName = lazy.Regexp(`^[A-Z][A-Za-z0-9*?]*$`)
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
	case (why == notServed || why == notInGroup || parsed.Kind == "PodSecurityPolicy") && p.bansVersions(): // the served version would be banned instead
		p.Advise(kind.Range(), "%s is no longer served, so no request has it and this part of the rule has nothing left to do.", report.Code(text))
	case meant != "":
		p.fixKind(say(": %s. Write %s.", why, report.Code(meant)), kind, meant)
	case notKinds[text] != "":
		say(": %s.", notKinds[text])
	case len(parent) > 0 && parsed.SubResource != "" && parsed.MatchesKind(parent[0].GVK):
		say(": a %s has no such subresource. For a kind of another API group, write `group/version/Kind`.", parsed.Kind)
	case (kindName().MatchString(parsed.Kind) || parsed.Kind == "*" || strings.Contains(parsed.Group, ".")) && parsed.SubResource == strings.ToLower(parsed.SubResource):
		p.Advise(kind.Range(), "%s is not built in, so it matches nothing until it is installed, and Kyverno warns about it. If your cluster has it, add its CustomResourceDefinition to the cluster text.", report.Code(text))
	default:
		say(". Write the singular `Kind` as a manifest spells it, or `group/version/Kind`, or `Kind/subresource`.")
	}
}

// bansVersions reports whether the rule looks like one against removed APIs: it reads `apiVersion`, or speaks of deprecation.
func (p *pass) bansVersions() bool {
	text := strings.ToLower(p.root.Get("metadata", "name").Str() + p.rule.Get("name").Str() + p.rule.Get("validate", "message").Str())
	return p.ruleType == policy.Validate && (mentions(p.rule, "object.apiVersion") || strings.Contains(text, "deprecat") || strings.Contains(text, "removed"))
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
