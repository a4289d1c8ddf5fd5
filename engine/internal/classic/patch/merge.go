package patch

import (
	"slices"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// merger merges a patch without anchors into an object.
// kyaml: yaml/merge2 and yaml/walk, with new items going first.
type merger struct {
	budget *jmespath.Budget
	notes  []report.Note
}

const directiveKey = "$patch"

// The values of a directive.
const (
	directMerge   = "merge"
	directReplace = "replace"
	directDelete  = "delete"
)

// merge returns nil for a value that is removed. It also goes where the patch has nothing, since
// kyaml drops repeated items from every list that it can merge.
func (m *merger) merge(at *place.Place, patch *yamlnode.Node, s schema) (*yamlnode.Node, error) {
	present := at.Node
	shape := present
	if present.IsNull() {
		shape = patch
	}
	switch {
	case patch != nil && patch.IsNull():
		return nil, nil
	case patch == nil && !isCollection(present):
		return present, nil
	case patch != nil && patch.Kind() != shape.Kind() && (isCollection(patch) || isCollection(shape)):
		return nil, mismatch(patch, at)
	case !isCollection(shape):
		return overwrite(present, patch), nil
	case shape.Kind() == yamlnode.List && !s.known.IsMerged() && patch == nil:
		return present, nil
	case shape.Kind() == yamlnode.List && !s.known.IsMerged():
		return patch, nil
	}
	if err := m.budget.Spend(1 + present.Len() + patch.Len()); err != nil {
		return nil, err
	}
	if err := m.budget.Enter(); err != nil {
		return nil, err
	}
	defer m.budget.Leave()
	if shape.Kind() == yamlnode.Map {
		return m.mergeMap(at, patch, s.orThatOf(present, patch))
	}
	return m.mergeList(at, patch, s)
}

func mismatch(patch *yamlnode.Node, at *place.Place) error {
	return jmespath.Errorf(jmespath.Invalid, "it has %s for %s, which is %s", patch.Kind(), at, at.Node.Kind())
}

// overwrite has a quirk: a value keeps the quotes of the one that it replaces, so a number or a
// boolean over a string is a string. kyaml: FieldSetter in yaml/fns.go.
func overwrite(present, patch *yamlnode.Node) *yamlnode.Node {
	if present.Kind() == yamlnode.String {
		patch = scalarAsText(patch)
	}
	if present.Value() == patch.Value() {
		return present
	}
	return patch
}

func unknownDirective(directive *yamlnode.Node) error {
	return jmespath.Errorf(jmespath.Invalid, "`$patch` must be `merge`, `replace` or `delete`, and is %s", show.Quote(directive.Value()))
}

func isDirective(value *yamlnode.Node) bool {
	return slices.Contains([]string{directMerge, directReplace, directDelete}, value.Str())
}

func (m *merger) mergeMap(at *place.Place, patch *yamlnode.Node, s schema) (*yamlnode.Node, error) {
	isNew := at.Node.IsNull() || at.Node == patch
	directive := patch.Get(directiveKey)
	switch {
	case directive.Str() == directDelete:
		return nil, nil
	case isDirective(directive):
		patch = patch.Without(directiveKey)
	case directive != nil && !at.Node.IsNull():
		return nil, unknownDirective(directive)
	}
	// What is new is merged with itself, which takes out its nulls and its directives.
	if isNew || directive.Str() == directReplace {
		at = at.Holding(patch)
	}
	fields := slices.Clone(at.Node.Fields())
	for _, field := range patch.Fields() {
		if at.Node.Get(field.Name) == nil {
			fields = append(fields, field)
		}
	}
	for i, field := range fields {
		over := patch.Get(field.Name)
		if over == nil && !isCollection(field.Value) {
			continue
		}
		var err error
		fields[i].Value, err = m.merge(at.Field(field.Name), over, s.field(field.Name))
		if err != nil {
			return nil, err
		}
	}
	if slices.Equal(fields, at.Node.Fields()) {
		return at.Node, nil
	}
	return at.Node.WithFields(fields), nil
}

func (m *merger) mergeList(at *place.Place, patch *yamlnode.Node, s schema) (*yamlnode.Node, error) {
	if at.Node.IsNull() {
		return m.mergeItems(at.Holding(patch), patch, s)
	}
	isNew := at.Node == patch
	directive := listDirective(patch)
	switch {
	case directive == nil:
	case !isDirective(directive):
		return nil, unknownDirective(directive)
	case directive.Str() == directDelete:
		return nil, nil
	default:
		isSame := func(item *yamlnode.Node) bool { return item.Get(directiveKey).Str() == directive.Str() }
		patch = patch.Derive(slices.DeleteFunc(slices.Clone(patch.Items()), isSame))
	}
	if isNew || directive.Str() == directReplace {
		at = at.Holding(patch)
	}
	return m.mergeItems(at, patch, s)
}

// listDirective is in the first item that has one, if that item has nothing else.
func listDirective(patch *yamlnode.Node) *yamlnode.Node {
	for _, item := range patch.Items() {
		switch directive := item.Get(directiveKey); {
		case directive == nil:
		case item.Len() == 1:
			return directive
		default:
			return nil
		}
	}
	return nil
}
