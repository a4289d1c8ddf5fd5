package cluster

import (
	"cmp"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// names are what the chart calls the things that it installs.
type names struct {
	values *yamlnode.Node
	// home is Kyverno's namespace.
	home                 *yamlnode.Node
	release, short, full string
}

// Kubernetes takes no longer name for most kinds, so the chart cuts its names here.
const longestName = 63

func cut(name string) string { return strings.TrimSuffix(name[:min(len(name), longestName)], "-") }

// namesOf follows templates/_helpers/_names.tpl of the chart. Seen is the namespace of something
// that the text shows to be running, or nil.
func namesOf(r *release, values, seen *yamlnode.Node) names {
	n := names{values: values, release: r.name()}
	n.home = cmp.Or(seen, values.Get("namespaceOverride").UnlessEmpty(), r.namespace(), yamlnode.From(chartName))
	n.short = cut(cmp.Or(values.Get("nameOverride").Str(), chartName))
	n.full = n.release
	if !strings.Contains(n.release, n.short) {
		n.full += "-" + n.short
	}
	n.full = cut(cmp.Or(values.Get("fullnameOverride").Str(), n.full))
	return n
}

func (n names) configMap() string { return cmp.Or(n.values.Get("config", "name").Str(), n.full) }

func (n names) serviceAccount(c Controller) string {
	return cmp.Or(n.values.Get(c.key(), "rbac", "serviceAccount", "name").Str(), n.short+"-"+c.component())
}

func (n names) backgroundUser() string {
	return kube.ServiceAccountUser(n.home.Str(), n.serviceAccount(Background))
}

// helper returns what a named template of the chart gives.
func (n names) helper(name string) (text string, known bool) {
	name = strings.TrimPrefix(name, "kyverno.")
	helpers := map[string]string{
		"namespace":                   n.home.Str(),
		"name":                        n.short,
		"fullname":                    n.full,
		"config.configMapName":        n.configMap(),
		"config.metricsConfigMapName": cmp.Or(n.values.Get("metricsConfig", "name").Str(), n.full+"-metrics"),
	}
	if controller, part, found := strings.Cut(name, "-controller."); found {
		c := Controller(controller)
		name = part
		helpers = map[string]string{
			"name":               n.short + "-" + c.component(),
			"roleName":           n.full + ":" + c.component(),
			"serviceAccountName": n.serviceAccount(c),
			"serviceName":        cut(n.full + "-svc"),
		}
	}
	text, known = helpers[name]
	return text, known
}

// expand fills in a filter's template, if it uses no more than the chart's own filters do: the
// chart's names, the release, a value, and an `if` on a value.
func (n names) expand(template string) (text string, known bool) {
	var out strings.Builder
	isShown := true
	for {
		before, rest, hasAction := strings.Cut(template, "{{")
		if isShown {
			out.WriteString(before)
		}
		if !hasAction {
			return out.String(), true
		}
		action, after, _ := strings.Cut(rest, "}}")
		template = after
		switch words := strings.Fields(strings.Trim(action, "-")); {
		case len(words) == 2 && words[0] == "if" && isShown && strings.HasPrefix(words[1], ".Values."):
			value, _ := n.field(words[1])
			isShown = value != "" && value != "false"
		case len(words) == 1 && words[0] == "else":
			isShown = !isShown
		case len(words) == 1 && words[0] == "end":
			isShown = true
		case isShown:
			value, known := n.action(words)
			if !known {
				return "", false
			}
			out.WriteString(value)
		}
	}
}

func (n names) action(words []string) (text string, known bool) {
	switch {
	case len(words) == 1:
		return n.field(words[0])
	case len(words) == 3 && (words[0] == "include" || words[0] == "template"):
		return n.helper(strings.Trim(words[1], `"`))
	}
	return "", false
}

func (n names) field(path string) (text string, known bool) {
	if below, isValue := strings.CutPrefix(path, ".Values."); isValue {
		text = scalarText(n.values.Get(strings.Split(below, ".")...))
		return text, text != ""
	}
	switch path {
	case ".Release.Name":
		return n.release, true
	case ".Release.Namespace":
		// Bare values do not say which namespace an override overrides.
		return n.home.Str(), !n.values.Has("namespaceOverride")
	}
	return "", false
}
