package place

import (
	"whymatch/engine/internal/base/plausible"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Plausible describes the place to make up a value for it.
func (p *Place) Plausible() plausible.Field {
	return plausible.Field{Name: p.Name(), Type: p.Type(), Now: p.Node}
}

// Changes has a change for each value, and removes the field for a nil. There are none in an
// element that is no part of the object.
func (p *Place) Changes(values ...*yamlnode.Node) (changes []report.Change) {
	path := p.steps()
	if path == nil {
		return nil
	}
	for _, value := range values {
		change := report.Change{Path: path}
		if value != nil {
			change.Value = value
		}
		changes = append(changes, change)
	}
	return changes
}

func (p *Place) steps() []any {
	switch {
	case p.source != nil:
		return p.source.steps()
	case p.IsTop() && p.name == "":
		return []any{"object"}
	case p.IsTop():
		return nil
	}
	path := p.parent.steps()
	switch {
	case path == nil:
		return nil
	case p.isItem:
		return append(path, p.index)
	case p.Node == nil:
		return append(path, plausible.Key(p.name))
	}
	return append(path, p.name)
}
