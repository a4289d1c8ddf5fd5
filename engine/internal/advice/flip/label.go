package flip

import (
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// labelMoves adds, changes or removes one label or annotation.
func (p *position) labelMoves(l leaf) []move {
	asked := l.operands()
	key := kube.Instance(asked.Key, "a")
	negative := asked.Negated
	values := instances(yamlnode.From(asked.Wanted), "a")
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
	removal := move{labelClause(p.owner(l), l.Kind, asked.Found, nil), edit.Remove(p.request.Node.Around(l.Got.At))}
	return []move{removal, p.withLabel(l, asked.Found, "other")}
}

// readsObject is true of a Namespace's own labels too.
func (p *position) readsObject(l leaf) bool { return !l.ofNamespace || p.request.IsNamespace() }

func (p *position) owner(l leaf) string {
	if !p.readsObject(l) {
		return "the namespace"
	}
	return "the object"
}

func (p *position) withLabel(l leaf, key, value string) move {
	r := p.request
	m := move{clause: labelClause(p.owner(l), l.Kind, key, value)}
	switch labels := r.Written("namespaceLabels"); {
	case p.readsObject(l):
		field := "annotations"
		if l.Kind == report.StepLabel {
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
