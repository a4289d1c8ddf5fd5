package pattern

import (
	"cmp"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// withLabelKeys resolves wildcards in the keys of the labels and annotations under a map's `metadata`.
// Kyverno: ExpandInMetadata in pkg/engine/wildcards/wildcards.go.
func (m *matcher) withLabelKeys(pattern *yamlnode.Node, at *place.Place) *yamlnode.Node {
	metadata := fieldAbout(pattern, "metadata")
	if metadata.Value == nil {
		return pattern
	}
	resolved := metadata.Value
	for _, name := range [...]string{"labels", "annotations"} {
		wanted := fieldAbout(resolved, name)
		present := at.Node.Get("metadata", name)
		if wanted.Value.Kind() == yamlnode.Map && present.Kind() == yamlnode.Map {
			resolved = resolved.With(wanted.Name, m.resolveKeys(wanted.Value, present))
		}
	}
	return pattern.With(metadata.Name, resolved)
}

// fieldAbout finds a field with or without an anchor.
func fieldAbout(pattern *yamlnode.Node, name string) yamlnode.Field {
	for _, field := range pattern.Fields() {
		if _, about := ParseKey(field.Name); about == name {
			return field
		}
	}
	return yamlnode.Field{}
}

// resolveKeys also drops what is not a string, as Kyverno does: `X(team): null` then checks nothing.
func (m *matcher) resolveKeys(wanted, present *yamlnode.Node) *yamlnode.Node {
	var fields []yamlnode.Field
	for _, field := range wanted.Fields() {
		if field.Value.Kind() != yamlnode.String {
			m.leftOut = cmp.Or(m.leftOut, field.Name)
			m.note("label-not-a-string", field, "Kyverno leaves "+report.Code(field.Name)+" out of the pattern, because its value is not a string.")
			continue
		}
		if kube.HasWildcard(field.Name) {
			field.Name = m.resolveKey(field, present)
		}
		fields = append(fields, field)
	}
	return wanted.WithFields(fields)
}

func (m *matcher) resolveKey(field yamlnode.Field, present *yamlnode.Node) string {
	anchor, wildcard := ParseKey(field.Name)
	var names []string
	for _, label := range present.Fields() {
		matches, err := m.Budget.Wildcard(wildcard, label.Name)
		m.stopAt(err)
		if matches && label.Value.Kind() == yamlnode.String {
			names = append(names, label.Name)
		}
		if m.err != nil {
			break
		}
	}
	if len(names) == 0 {
		return field.Name
	}
	if len(names) > 1 && anchor != Negation {
		m.note("arbitrary-key", field, report.Code(wildcard)+" fits "+report.Code(report.List(names))+". Kyverno checks only one of them, picked at random; here it is the first.")
	}
	return anchor.around(names[0])
}

const mostNotes = 8

func (m *matcher) note(code string, field yamlnode.Field, text string) {
	if m.Explain && len(m.notes) < mostNotes {
		m.notes = append(m.notes, report.Note{Code: code, At: field.Value.FieldRange(), Text: text})
	}
}
