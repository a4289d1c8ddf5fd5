package condition

import "maps"

// Copy returns a scope with the same variables and budget. What it loads stays its own.
func (s *Scope) Copy() *Scope {
	other := *s
	other.root = maps.Clone(s.root)
	other.origins = maps.Clone(s.origins)
	other.entries = make([]*entry, len(s.entries))
	for i, e := range s.entries {
		other.entries[i] = new(*e)
	}
	return &other
}
