package cluster

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

//go:generate go run ./generate

// chartJSON has the default values in Kyverno's chart that bear on an answer.
//
//go:embed chart.json
var chartJSON []byte

var chartDefaults = sync.OnceValue(func() *yamlnode.Node {
	var values map[string]any
	if err := json.Unmarshal(chartJSON, &values); err != nil {
		panic(err)
	}
	return yamlnode.From(values).Shared()
})

// The Helm values under `config` that shape a key of the ConfigMap, and are none themselves.
const (
	keyExcludeHome       = "excludeKyvernoNamespace"
	keyExclude           = "resourceFiltersExclude"
	keyInclude           = "resourceFiltersInclude"
	keyExcludeNamespaces = "resourceFiltersExcludeNamespaces"
	keyIncludeNamespaces = "resourceFiltersIncludeNamespaces"
)

// rendering makes Kyverno's ConfigMap as templates/config in the chart does. Lists and maps stay
// as they are, so that each entry keeps its place.
type rendering struct {
	release *release
	names   names
	config  *yamlnode.Node

	data *yamlnode.Node
	// templates has the entry that each filter was made from.
	templates map[string]string
	problems  []report.Problem
}

func render(r *release, n names) *rendering {
	g := &rendering{release: r, names: n, config: n.values.Get("config"), templates: map[string]string{}}
	if g.config.Kind() != yamlnode.Map || !g.config.Get("create").BoolOr(true) {
		g.config = chartDefaults().Get("config")
	}
	g.data = yamlnode.Object(KeyResourceFilters, g.filters(), KeyWebhooks, g.webhooks())
	for _, key := range keys {
		switch value := g.config.Get(key); {
		case value == nil || g.data.Get(key) != nil:
		case value.Kind() == yamlnode.Bool || value.Kind() == yamlnode.Number:
			g.data = g.data.With(key, value.Derive(scalarText(value)))
		default:
			g.data = g.data.With(key, value)
		}
	}
	return g
}

func (g *rendering) warn(code string, at report.Range, message string) {
	g.problems = append(g.problems, report.Warning(code, at, message))
}

func (g *rendering) sparesHome() bool { return isTruthy(g.config.Get(keyExcludeHome)) }

func wholeNamespace(name *yamlnode.Node) *yamlnode.Node {
	return name.Derive("[*/*," + name.Str() + ",*]")
}

func (g *rendering) filters() *yamlnode.Node {
	g.problems = append(g.problems, checkKinds(g.config, yamlnode.List, keyInclude, keyExclude, keyIncludeNamespaces, keyExcludeNamespaces)...)
	written := g.config.Get(KeyResourceFilters)
	entries := slices.Clone(written.Items())
	if len(entries) == 0 {
		g.warnOfNoFilters(written)
		return written.Derive("")
	}
	if g.sparesHome() {
		entries = slices.Insert(entries, 0, wholeNamespace(g.names.home))
	}
	entries = g.withoutRemoved(entries)
	entries = append(entries, g.config.Get(keyInclude).Items()...)
	entries = append(entries, collect.Map(g.config.Get(keyIncludeNamespaces).Items(), wholeNamespace)...)
	for _, field := range g.config.Fields() {
		if !written.IsWritten() && strings.HasPrefix(field.Name, KeyResourceFilters) {
			written = field.Value
		}
	}
	return written.Derive(g.expanded(entries))
}

func (g *rendering) warnOfNoFilters(written *yamlnode.Node) {
	switch {
	case written.Kind() != yamlnode.List && !written.IsNull():
		g.warn(codeInvalid, written.Range(),
			"In Helm values, `resourceFilters` is a list with one quoted entry in each item. This is "+written.Kind().String()+", so it is left unread.")
	case g.config.Get(keyInclude).Len()+g.config.Get(keyIncludeNamespaces).Len() > 0:
		g.warn(codeNotUsed, written.FieldRange(), "With `resourceFilters` empty the chart writes no filters at all, not even the ones that you include.")
	}
}

// withoutRemoved compares the entries before their templates are filled in, as the chart does.
func (g *rendering) withoutRemoved(entries []*yamlnode.Node) []*yamlnode.Node {
	removed := map[*yamlnode.Node]bool{}
	remove := func(key, opposite string, takes func(item, entry string) bool) {
		for _, item := range g.config.Get(key).Items() {
			isIdle := true
			for _, entry := range entries {
				if takes(item.Str(), entry.Str()) {
					removed[entry] = true
					isIdle = false
				}
			}
			if isIdle {
				g.warnOfIdleRemoval(item, key, opposite)
			}
		}
	}
	remove(keyExclude, keyInclude, func(item, entry string) bool { return item == entry })
	remove(keyExcludeNamespaces, keyIncludeNamespaces, func(item, entry string) bool { return strings.Contains(entry, ","+item+",") })
	return slices.DeleteFunc(entries, func(entry *yamlnode.Node) bool { return removed[entry] })
}

// warnOfIdleRemoval is for two names that read as their opposites: to exclude a filter is to include its requests.
func (g *rendering) warnOfIdleRemoval(item *yamlnode.Node, key, opposite string) {
	name := report.Code(item.Str())
	problem := report.Warning(codeNotUsed, item.Range(), "`"+key+"` takes entries out of the filters, and none is for "+name+
		", so this does nothing. To keep requests from Kyverno, list it under `"+opposite+"`.")
	list := g.config.Get(key)
	if list.Len() == 1 && list.Key() != nil && g.release.isEditable(list) && !g.config.Get(opposite).IsWritten() {
		problem = problem.WithFix("Write", opposite, edit.Rename(list, opposite)...)
	}
	g.problems = append(g.problems, problem)
}

func (g *rendering) expanded(entries []*yamlnode.Node) (filters []*yamlnode.Node) {
	for _, entry := range entries {
		text, known := g.names.expand(entry.Str())
		switch {
		case entry.Kind() != yamlnode.String:
			g.warn(codeInvalid, entry.Range(),
				"YAML reads this entry as "+entry.Kind().String()+", so it is left unread. Put it in quotes: `'[Kind,namespace,name]'`.")
		case !known:
			g.warn("templated-setting", entry.Range(),
				"Only Helm can fill in the filter "+report.Code(entry.Str())+", so it is left unread. Paste the rendered ConfigMap to have it count.")
		default:
			g.templates[text] = entry.Str()
			filters = append(filters, entry.Derive(text))
		}
	}
	return filters
}

func (g *rendering) webhooks() *yamlnode.Node {
	written := g.config.Get(KeyWebhooks)
	if written.Kind() == yamlnode.List && written.Len() > 0 {
		g.warn(codeInvalid, written.HeadRange(),
			"`config.webhooks` is a list, as in older charts. This chart needs a map, and makes of a list a setting with no selectors. Remove the dash.")
		return written.Derive(yamlnode.Object())
	}
	selector := written.Get("namespaceSelector")
	expressions := slices.Clone(selector.Get("matchExpressions").Items())
	if g.sparesHome() {
		expressions = append(expressions, yamlnode.Object("key", kube.NameLabel, "operator", kube.NotIn, "values", []*yamlnode.Node{g.names.home}))
	}
	return written.With("namespaceSelector", selector.With("matchExpressions", expressions))
}
