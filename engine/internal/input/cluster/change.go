package cluster

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Change is a change to Kyverno's settings.
type Change struct {
	// Edits make it in the cluster text, in whichever form that already has.
	Edits []report.Edit

	// path and value are the Helm value that makes it.
	path  []string
	value *yamlnode.Node
}

// HelmValue names the value to set: "config.excludeGroups".
func (c Change) HelmValue() string { return strings.Join(c.path, ".") }

// Snippet is the change as Helm values.
func (c Change) Snippet() string { return yamlnode.YAML(yamlnode.Nested(c.path, c.value)) }

// change writes one Helm value, or, where the text has a ConfigMap, the key's whole new value.
func (c *Cluster) change(helmKey string, helmValue *yamlnode.Node, key string, value *yamlnode.Node) Change {
	change := Change{path: []string{"config", helmKey}, value: helmValue}
	if configMap := c.Settings.configMap; configMap != nil {
		change.Edits = edit.Set(configMap, []string{"data", key}, asData(key, value))
	} else {
		change.Edits = c.setHelmValue(change.path, helmValue)
	}
	return change
}

func (c *Cluster) setHelmValue(path []string, value *yamlnode.Node) []report.Edit {
	if len(c.Settings.release.layers) == 0 {
		return c.AppendDocument(yamlnode.Nested(path, value))
	}
	return c.Settings.release.set(path, value)
}

func (c *Cluster) helmValue(key string) *yamlnode.Node {
	return c.Settings.names.values.Get("config", key)
}

func without(list []*yamlnode.Node, unwanted func(*yamlnode.Node) bool) *yamlnode.Node {
	return yamlnode.From(slices.DeleteFunc(slices.Clone(list), unwanted))
}

// WithoutFilter stops an entry of resourceFilters from dropping requests.
func (c *Cluster) WithoutFilter(filter Filter) Change {
	var kept []string
	for _, other := range c.Settings.Filters {
		if other.Text != filter.Text {
			kept = append(kept, other.Text)
		}
	}
	helmKey, helmValue := c.helmWithoutFilter(filter)
	change := c.change(helmKey, helmValue, KeyResourceFilters, yamlnode.From(kept))
	written := c.Settings.values[KeyResourceFilters].node
	if c.Settings.configMap != nil && written.IsWritten() && filter.At != written.Range() && len(kept) == len(c.Settings.Filters)-1 && len(kept) > 0 {
		// Cutting the entry out keeps the layout of a long list.
		change.Edits = []report.Edit{{Range: filter.At}}
	}
	return change
}

func (c *Cluster) helmWithoutFilter(filter Filter) (key string, value *yamlnode.Node) {
	entry := cmp.Or(c.Settings.templates[filter.Text], filter.Text)
	for key, text := range map[string]string{keyInclude: entry, keyIncludeNamespaces: filter.Namespace} {
		isFilter := func(item *yamlnode.Node) bool { return item.Str() == text && item.Range() == filter.At }
		if items := c.helmValue(key).Items(); slices.ContainsFunc(items, isFilter) {
			return key, without(items, isFilter)
		}
	}
	return keyExclude, yamlnode.From(append(c.helmValue(keyExclude).Strings(), entry))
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
	return c.change(exclusion.Key, yamlnode.From(kept), exclusion.Key, yamlnode.From(kept))
}

// WithoutRequirement takes one label or expression out of the webhooks' namespaceSelector or
// objectSelector. From a NotIn with several values it takes only the one given.
func (c *Cluster) WithoutRequirement(selectorKey string, requirement *yamlnode.Node, value string) Change {
	webhooks := yamlnode.Object("namespaceSelector", c.Settings.NamespaceSelector, "objectSelector", c.Settings.ObjectSelector)
	webhooks = webhooks.With(selectorKey, selectorWithout(webhooks.Get(selectorKey), requirement, value))
	isHome := func(expression *yamlnode.Node) bool {
		return (!expression.IsWritten() || c.Settings.configMap != nil) && strings.Join(expression.Get("values").Strings(), ",") == c.Settings.names.home.Str()
	}
	if isHome(requirement) {
		return c.change(keyExcludeHome, yamlnode.From(false), KeyWebhooks, webhooks)
	}
	// The chart adds the expression for its own namespace by itself.
	selector := webhooks.Get("namespaceSelector")
	selector = selector.With("matchExpressions", without(selector.Get("matchExpressions").Items(), isHome))
	return c.change(KeyWebhooks, webhooks.With("namespaceSelector", selector), KeyWebhooks, webhooks)
}

func selectorWithout(selector, requirement *yamlnode.Node, value string) *yamlnode.Node {
	labels := selector.Get("matchLabels")
	for _, label := range labels.Fields() {
		if label.Value == requirement {
			return selector.With("matchLabels", labels.Without(label.Name))
		}
	}
	if labels.IsNull() {
		selector = selector.Without("matchLabels")
	}
	expressions := []*yamlnode.Node{}
	for _, expression := range selector.Get("matchExpressions").Items() {
		values := expression.Get("values")
		rest := without(values.Items(), func(item *yamlnode.Node) bool { return item.Str() == value })
		if expression != requirement {
			expressions = append(expressions, expression)
		} else if rest.Len() > 0 && rest.Len() < values.Len() {
			expressions = append(expressions, expression.With("values", rest))
		}
	}
	return selector.With("matchExpressions", expressions)
}
