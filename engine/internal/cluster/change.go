package cluster

import (
	"slices"
	"strings"

	"whymatch/engine/internal/doc"
	"whymatch/engine/internal/edit"
	"whymatch/engine/report"
)

// Change is a change to Kyverno's settings.
type Change struct {
	// Helm is the values that make the change, below `config`.
	Helm *doc.Node
	// Edits make it in the cluster text, in whichever form that already has.
	Edits []report.Edit
}

// HelmValue names the value to set: "config.excludeGroups".
func (c Change) HelmValue() string { return "config." + c.Helm.Fields()[0].Name }

// Snippet is the change as Helm values.
func (c Change) Snippet() string { return doc.YAML(doc.Object("config", c.Helm)) }

// change writes one Helm value, or, where the text has a ConfigMap, the key's whole new value.
func (c *Cluster) change(helmKey string, helmValue *doc.Node, key string, value *doc.Node) Change {
	change := Change{Helm: doc.Object(helmKey, helmValue)}
	switch last := c.Settings.last; {
	case last.isHelm():
		change.Edits = edit.Set(last.chart, []string{"config", helmKey}, helmValue)
	case last.configMap != nil:
		change.Edits = edit.Set(last.configMap, []string{"data", key}, asData(key, value))
	default:
		change.Edits = c.AppendDocument(doc.Object("config", change.Helm))
	}
	return change
}

func (c *Cluster) helmValue(key string) *doc.Node { return c.Settings.last.chart.Get("config", key) }

func without(list []*doc.Node, unwanted func(*doc.Node) bool) *doc.Node {
	return doc.From(slices.DeleteFunc(slices.Clone(list), unwanted))
}

// WithoutFilter stops an entry of resourceFilters from dropping requests.
func (c *Cluster) WithoutFilter(filter Filter) Change {
	var kept []string
	for _, other := range c.Settings.Filters {
		if other.Text != filter.Text {
			kept = append(kept, other.Text)
		}
	}
	helmKey, helmValue := c.helmWithoutFilter(filter, kept)
	change := c.change(helmKey, helmValue, KeyResourceFilters, doc.From(kept))
	written := c.Settings.values[KeyResourceFilters].node
	if c.Settings.last.configMap != nil && written.IsWritten() && filter.At != written.Range() && len(kept) == len(c.Settings.Filters)-1 && len(kept) > 0 {
		// Cutting the entry out keeps the layout of a long list.
		change.Edits = []report.Edit{{Range: filter.At}}
	}
	return change
}

func (c *Cluster) helmWithoutFilter(filter Filter, kept []string) (key string, value *doc.Node) {
	for key, text := range map[string]string{"resourceFiltersInclude": filter.Text, "resourceFiltersIncludeNamespaces": filter.Namespace} {
		isFilter := func(item *doc.Node) bool { return item.Str() == text && item.Range() == filter.At }
		if items := c.helmValue(key).Items(); slices.ContainsFunc(items, isFilter) {
			return key, without(items, isFilter)
		}
	}
	if filter.At.IsZero() && namesKyverno(doc.From(filter.Text)) {
		return KeyResourceFilters, doc.From(kept)
	}
	return "resourceFiltersExclude", doc.From(append(c.helmValue("resourceFiltersExclude").Strings(), filter.Text))
}

// WithoutExclusion stops an entry of excludeGroups or its like from dropping requests.
func (c *Cluster) WithoutExclusion(exclusion Exclusion) Change {
	kept := []string{}
	for _, other := range c.Settings.Exclusions {
		switch {
		case other.Key != exclusion.Key:
		case other.Negated:
			kept = append(kept, "!"+other.Pattern)
		case other.Pattern != exclusion.Pattern:
			kept = append(kept, other.Pattern)
		}
	}
	return c.change(exclusion.Key, doc.From(kept), exclusion.Key, doc.From(kept))
}

// WithoutRequirement takes one label or expression out of the webhooks' namespaceSelector or
// objectSelector. From a NotIn with several values it takes only the one given.
func (c *Cluster) WithoutRequirement(selectorKey string, requirement *doc.Node, value string) Change {
	webhooks := doc.Object("namespaceSelector", c.Settings.NamespaceSelector, "objectSelector", c.Settings.ObjectSelector)
	webhooks = webhooks.With(selectorKey, selectorWithout(webhooks.Get(selectorKey), requirement, value))
	isHome := func(expression *doc.Node) bool {
		return (!expression.IsWritten() || c.Settings.last.configMap != nil) && strings.Join(expression.Get("values").Strings(), ",") == c.home()
	}
	if isHome(requirement) {
		return c.change("excludeKyvernoNamespace", doc.From(false), KeyWebhooks, webhooks)
	}
	// The chart adds the expression for its own namespace by itself.
	selector := webhooks.Get("namespaceSelector")
	selector = selector.With("matchExpressions", without(selector.Get("matchExpressions").Items(), isHome))
	return c.change(KeyWebhooks, webhooks.With("namespaceSelector", selector), KeyWebhooks, webhooks)
}

func (c *Cluster) home() string {
	if override := c.Settings.last.chart.Get("namespaceOverride").Str(); override != "" {
		return override
	}
	return "kyverno"
}

func selectorWithout(selector, requirement *doc.Node, value string) *doc.Node {
	labels := selector.Get("matchLabels")
	for _, label := range labels.Fields() {
		if label.Value == requirement {
			return selector.With("matchLabels", labels.Without(label.Name))
		}
	}
	if labels.IsNull() {
		selector = selector.Without("matchLabels")
	}
	expressions := []*doc.Node{}
	for _, expression := range selector.Get("matchExpressions").Items() {
		values := expression.Get("values")
		rest := without(values.Items(), func(item *doc.Node) bool { return item.Str() == value })
		if expression != requirement {
			expressions = append(expressions, expression)
		} else if rest.Len() > 0 && rest.Len() < values.Len() {
			expressions = append(expressions, expression.With("values", rest))
		}
	}
	return selector.With("matchExpressions", expressions)
}
