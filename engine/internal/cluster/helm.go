package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/doc"
	"whymatch/engine/internal/kube"
	"whymatch/engine/report"
)

// render returns the keys of the ConfigMap that the chart makes of its values. Lists and maps stay
// as they are, so that each entry keeps its place.
func render(chart *doc.Node) (data *doc.Node, problems []report.Problem) {
	config := chart.Get("config")
	if !config.Get("create").BoolOr(true) {
		return nil, []report.Problem{report.Warning("settings-not-used", config.Get("create").FieldRange(),
			"With `config.create: false` the chart ignores these settings and Kyverno reads a ConfigMap of yours. Paste that one; until then the chart's defaults are used.")}
	}
	// home is Kyverno's own namespace if the chart keeps requests from it away.
	var home *doc.Node
	if spared := config.Get("excludeKyvernoNamespace"); spared == nil || spared.BoolOr(false) {
		home = doc.From(cmp.Or(chart.Get("namespaceOverride").Str(), "kyverno"))
	}
	filters, problems := renderFilters(config, home)
	webhooks, more := renderWebhooks(config.Get(KeyWebhooks), home)
	data = doc.Object(KeyResourceFilters, filters, KeyWebhooks, webhooks)
	for _, key := range keys {
		switch value := config.Get(key); {
		case value == nil || data.Has(key):
		case value.Kind() == doc.Bool || value.Kind() == doc.Number:
			data = data.With(key, value.Derive(fmt.Sprint(value.Value())))
		default:
			data = data.With(key, value)
		}
	}
	return data, append(problems, more...)
}

func wholeNamespace(name *doc.Node) *doc.Node { return name.Derive("[*/*," + name.Str() + ",*]") }

// namesKyverno tells the default entries that are templates in the chart. They are rendered after
// the values that remove entries are applied, so those values cannot reach them.
func namesKyverno(entry *doc.Node) bool {
	return !entry.IsWritten() && strings.Contains(entry.Str(), "kyverno") && !strings.HasPrefix(entry.Str(), "[*/*,")
}

func renderFilters(config, home *doc.Node) (*doc.Node, []report.Problem) {
	written := config.Get(KeyResourceFilters)
	entries := slices.Clone(written.Items())
	if written == nil {
		// The first default is the entry for Kyverno's namespace, which is added below.
		for _, entry := range filterEntry.FindAllString(defaults()[KeyResourceFilters], -1)[1:] {
			entries = append(entries, doc.From(entry))
		}
	} else if len(entries) == 0 {
		return written.Derive(""), emptyFilters(config)
	}
	if home != nil {
		entries = slices.Insert(entries, 0, wholeNamespace(home))
	}
	removed, removedNamespaces := setOf(config.Get("resourceFiltersExclude")), setOf(config.Get("resourceFiltersExcludeNamespaces"))
	entries = slices.DeleteFunc(entries, func(entry *doc.Node) bool {
		parts := strings.Split(entry.Str(), ",")
		return !namesKyverno(entry) && (removed[entry.Str()] || len(parts) > 2 && removedNamespaces[parts[1]])
	})
	entries = append(entries, config.Get("resourceFiltersInclude").Items()...)
	for _, name := range config.Get("resourceFiltersIncludeNamespaces").Items() {
		entries = append(entries, wholeNamespace(name))
	}
	entries, problems := withoutUnreadable(entries)
	for _, field := range config.Fields() {
		if written == nil && strings.HasPrefix(field.Name, KeyResourceFilters) {
			written = field.Value
		}
	}
	return written.Derive(entries), problems
}

func setOf(list *doc.Node) map[string]bool {
	set := map[string]bool{}
	for _, item := range list.Items() {
		set[item.Str()] = true
	}
	return set
}

func emptyFilters(config *doc.Node) []report.Problem {
	written := config.Get(KeyResourceFilters)
	switch {
	case written.Kind() != doc.List && !written.IsNull():
		return []report.Problem{report.Warning("invalid-setting", written.Range(),
			"In Helm values, `resourceFilters` is a list with one quoted entry in each item. This is "+written.Kind().String()+", so it is left unread.")}
	case config.Get("resourceFiltersInclude").Len()+config.Get("resourceFiltersIncludeNamespaces").Len() > 0:
		return []report.Problem{report.Warning("settings-not-used", written.FieldRange(),
			"With `resourceFilters` empty the chart writes no filters at all, not even the ones that you include.")}
	}
	return nil
}

func withoutUnreadable(entries []*doc.Node) (readable []*doc.Node, problems []report.Problem) {
	var templated []*doc.Node
	for _, entry := range entries {
		switch {
		case entry.Kind() != doc.String:
			problems = append(problems, report.Warning("invalid-setting", entry.Range(),
				"YAML reads this entry as "+entry.Kind().String()+", so it is left unread. Put it in quotes: `'[Kind,namespace,name]'`."))
		case strings.Contains(entry.Str(), "{{"):
			templated = append(templated, entry)
		default:
			readable = append(readable, entry)
		}
	}
	if len(templated) > 0 {
		names := make([]string, min(len(templated), 3))
		for i := range names {
			names[i] = report.Code(templated[i].Str())
		}
		if rest := len(templated) - len(names); rest > 0 {
			names = append(names, fmt.Sprintf("%d more", rest))
		}
		problems = append(problems, report.Warning("templated-setting", templated[0].Range(),
			"Only Helm can fill in a templated filter, so these are left unread: "+report.Join(names, "and")+". Paste the rendered ConfigMap to have them count."))
	}
	return readable, problems
}

func notIn(namespace *doc.Node) *doc.Node {
	return doc.Object("key", kube.NameLabel, "operator", kube.NotIn, "values", []*doc.Node{namespace})
}

// renderWebhooks merges as Helm does: maps key by key, while a list or a null replaces the default.
func renderWebhooks(written, home *doc.Node) (*doc.Node, []report.Problem) {
	if written.Kind() == doc.List && written.Len() > 0 {
		return written.Derive(doc.Object()), []report.Problem{report.Warning("invalid-setting", written.HeadRange(),
			"`config.webhooks` is a list, as in older charts. This chart needs a map, and makes of a list a setting with no selectors. Remove the dash.")}
	}
	selector := written.Get("namespaceSelector")
	expressions := slices.Clone(selector.Get("matchExpressions").Items())
	keepsDefault := func(n *doc.Node) bool { return n == nil || n.Kind() == doc.Map }
	if keepsDefault(written) && keepsDefault(selector) && selector.Get("matchExpressions") == nil {
		expressions = append(expressions, notIn(doc.From("kube-system")))
	}
	if home != nil {
		expressions = append(expressions, notIn(home))
	}
	return written.With("namespaceSelector", selector.With("matchExpressions", expressions)), nil
}
