package flip

import (
	"cmp"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/match"
)

// labelMoves adds, changes or removes one label or annotation.
func (p *position) labelMoves(l leaf, wanted *yamlnode.Node) []move {
	key, values, negative := requirement(l, cmp.Or(wanted, p.setting(l)))
	if l.ofNamespace && key == kube.NameLabel {
		if l.Holds() != negative {
			values = otherNamespaces
		}
		return each(values, p.inNamespace)
	}
	// The check needs one of its values to be there if it is positive and fails, or negative and holds.
	if l.Holds() == negative {
		if len(values) == 0 {
			values = []string{"yes"}
		}
		return each(values, func(value string) move { return p.withLabel(l, key, value) })
	}
	got, _, _ := strings.Cut(l.Got.Text, ": ")
	removal := move{labelClause(p.owner(l), l.Kind, got, nil), edit.Remove(p.request.Node.Around(l.Got.At))}
	return []move{removal, p.withLabel(l, got, "other")}
}

// setting finds the requirement of the webhooks' own selectors that a check is about.
func (p *position) setting(l leaf) (found *yamlnode.Node) {
	settings := p.scene.Cluster.Settings
	for _, selector := range []*yamlnode.Node{settings.NamespaceSelector, settings.ObjectSelector} {
		for _, expression := range selector.Get("matchExpressions").Items() {
			if strings.HasPrefix(l.Want.Text, expression.Get("key").Str()+" "+expression.Get("operator").Str()) {
				found = cmp.Or(found, expression)
			}
		}
	}
	return found
}

func requirement(l leaf, wanted *yamlnode.Node) (key string, values []string, negative bool) {
	if wanted.Has("operator") {
		operator := wanted.Get("operator").Str()
		return wanted.Get("key").Str(), wanted.Get("values").Strings(), operator == kube.NotIn || operator == kube.DoesNotExist
	}
	key, value, _ := strings.Cut(l.Want.Text, ": ")
	return kube.Instance(key, "a"), []string{kube.Instance(value, "a")}, false
}

func (p *position) owner(l leaf) string {
	if l.ofNamespace && !p.request.IsNamespace() {
		return "the namespace"
	}
	return "the object"
}

func (p *position) withLabel(l leaf, key, value string) move {
	r := p.request
	m := move{clause: labelClause(p.owner(l), l.Kind, key, value)}
	switch labels := r.Written("namespaceLabels"); {
	case p.owner(l) == "the object":
		field := "annotations"
		if l.Kind == match.StepLabel {
			field = "labels"
		}
		if r.Subject().Has("metadata") {
			m.edits = r.SetInObject([]string{"metadata", field, key}, value)
		}
	case labels.Len() > 0:
		m.edits = edit.Set(labels, []string{key}, value)
	case r.Namespace != nil:
		m.edits = r.Set("namespaceLabels", yamlnode.Object(key, value))
	}
	return m
}
