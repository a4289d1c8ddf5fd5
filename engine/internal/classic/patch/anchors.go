package patch

import (
	"slices"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

// anchors decides the anchors of a patch for one object. Kyverno changes the patch in place and
// goes on with it after an anchor is unmet, so each method returns the patch even with an error.
// Kyverno: pkg/engine/mutate/patch/strategicPreprocessing.go.
type anchors struct {
	pattern.Options
	idle []report.Step
}

// mostIdle bounds the reasons that are kept.
const mostIdle = 12

func (a *anchors) noteIdle(step func() report.Step) {
	if len(a.idle) < mostIdle {
		a.idle = append(a.idle, step())
	}
}

func (a *anchors) resolve(patch *yamlnode.Node, at *place.Place) (*yamlnode.Node, error) {
	if !isCollection(patch) {
		return patch, nil
	}
	if err := a.Budget.Spend(1 + patch.Len()); err != nil {
		return patch, err
	}
	if err := a.Budget.Enter(); err != nil {
		return patch, err
	}
	defer a.Budget.Leave()
	if patch.Kind() == yamlnode.Map {
		return a.resolveFields(patch, at)
	}
	return a.resolveItems(patch, at)
}

func (a *anchors) resolveFields(patch *yamlnode.Node, at *place.Place) (*yamlnode.Node, error) {
	patch = a.addIfAbsent(patch, at)
	changed := map[string]*yamlnode.Node{}
	fields := pattern.SortedFields(patch)
	for _, kind := range [...]pattern.Anchor{pattern.Global, pattern.Conditional, pattern.Plain} {
		for _, field := range fields {
			value, err := a.resolveField(field, kind, at)
			if value != field.Value {
				changed[field.Name] = value
			}
			if err != nil {
				return withValues(patch, changed), err
			}
		}
	}
	return withValues(patch, changed), nil
}

// resolveField passes over a field of another kind. The anchors of validation are plain keys here.
func (a *anchors) resolveField(field yamlnode.Field, kind pattern.Anchor, at *place.Place) (*yamlnode.Node, error) {
	anchor, name := pattern.ParseKey(field.Name)
	switch {
	case anchor.IsCondition() && anchor == kind:
		return a.checkCondition(field, at.Field(name))
	case !anchor.IsCondition() && kind == pattern.Plain && isCollection(field.Value):
		return a.resolve(field.Value, at.Field(field.Name))
	}
	return field.Value, nil
}

func withValues(n *yamlnode.Node, changed map[string]*yamlnode.Node) *yamlnode.Node {
	if len(changed) == 0 {
		return n
	}
	fields := slices.Clone(n.Fields())
	for i, field := range fields {
		if value, isChanged := changed[field.Name]; isChanged {
			fields[i].Value = value
		}
	}
	return n.WithFields(fields)
}

func addsIfAbsent(field yamlnode.Field) bool {
	return pattern.AnchorOf(field.Name) == pattern.AddIfAbsent
}

// addIfAbsent drops each `+(name)` whose field is there, and makes a plain key of the others.
func (a *anchors) addIfAbsent(patch *yamlnode.Node, at *place.Place) *yamlnode.Node {
	if !slices.ContainsFunc(patch.Fields(), addsIfAbsent) {
		return patch
	}
	var fields []yamlnode.Field
	for _, field := range patch.Fields() {
		anchor, name := pattern.ParseKey(field.Name)
		switch {
		case anchor != pattern.AddIfAbsent:
		case at.Node.Get(name) == nil:
			field.Name = name
		default:
			a.noteIdle(func() report.Step { return alreadyThere(field, at.Field(name)) })
			continue
		}
		fields = append(fields, field)
	}
	return patch.WithFields(fields)
}

// checkCondition only asks that the field is there if the anchor's value has a `+(name)` of its own.
func (a *anchors) checkCondition(field yamlnode.Field, at *place.Place) (*yamlnode.Node, error) {
	if at.Node == nil {
		return field.Value, &unmetAnchor{field: field, at: at}
	}
	if slices.ContainsFunc(field.Value.Fields(), addsIfAbsent) {
		return a.addIfAbsent(field.Value, at), nil
	}
	options := a.Options
	options.FloatPattern = true
	options.FloatValue = true
	result := pattern.Match(scalarAsText(field.Value), at.Holding(scalarAsText(at.Node)), options)
	switch result.Status {
	case report.StatusPass:
		return field.Value, nil
	case report.StatusUnknown:
		return field.Value, result.Err
	}
	return field.Value, &unmetAnchor{field: field, at: at, result: &result}
}

func scalarAsText(n *yamlnode.Node) *yamlnode.Node {
	if isCollection(n) || n.Kind() == yamlnode.String {
		return n
	}
	return n.Derive(textOf(n))
}
