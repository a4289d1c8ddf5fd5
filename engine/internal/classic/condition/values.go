package condition

import (
	"maps"
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

func (s *Scope) asker() cluster.Asker {
	return cluster.Asker{Policy: s.rule.Policy, Resource: s.request.Name.Str(), Rule: s.rule.Name}
}

// givenValues returns what the Values documents say of an entry, by keys `NAME` and `NAME.path`.
func (s *Scope) givenValues(name string) map[string]*yamlnode.Node {
	given := map[string]*yamlnode.Node{}
	for _, field := range s.env.evaluation.Cluster.Given(s.asker()) {
		if cluster.IsKeyOf(field.Name, name) {
			given[field.Name] = field.Value
		}
	}
	return given
}

// addGivenBuiltIns lays Values over the built-in variables, as Kyverno's CLI does. A request keeps
// the operation and the requester that it gives itself.
func (s *Scope) addGivenBuiltIns() {
	for _, variable := range s.env.evaluation.Cluster.GivenBuiltIns(s.asker()).Fields() {
		given := variable.Value
		if variable.Name == "request" {
			given = s.request.WithoutOwn(given)
			s.setOrigin(variable.Name, yamlnode.Merge(s.request.Fields(), given))
		} else {
			s.setOrigin(variable.Name, given)
		}
		s.root[variable.Name] = merged(s.root[variable.Name], asFloats(given.Value()))
	}
}

func (s *Scope) loadGiven(e *entry, given map[string]*yamlnode.Node, step *report.Step) error {
	var origin *yamlnode.Node
	for _, key := range slices.Sorted(maps.Keys(given)) {
		path := cluster.KeyPath(key)
		if path == nil {
			return jmespath.Errorf(jmespath.Invalid, "the key %s in `Values` is not a path", report.Code(key))
		}
		if len(path) > jmespath.MaxDepth {
			return jmespath.ErrDepth
		}
		value := yamlnode.Nested(path[1:], given[key])
		if err := s.budget.SpendOn([]any{value.Value(), s.root[path[0]]}); err != nil {
			return err
		}
		s.root[path[0]] = merged(s.root[path[0]], asFloats(value.Value()))
		origin = yamlnode.Merge(origin, value)
		step.Got.At = given[key].HeadRange()
	}
	s.setOrigin(e.name, origin)
	s.loaded(e, ", as given in `Values`", step)
	return nil
}

// needOutsideData is the end of an entry that only a cluster or a network can answer.
func (s *Scope) needOutsideData(e *entry, query string, step *report.Step) error {
	source := "an API call"
	switch {
	case e.node.Has("apiCall", "service"):
		source = "a call to a service"
	case e.node.Has("imageRegistry"):
		source = "an image registry"
	case e.node.Has("globalReference"):
		source = "a GlobalContextEntry"
	}
	step.Notes = append([]report.Note{s.addValues(e, query, step.Want.At)}, step.Notes...)
	return jmespath.Errorf(jmespath.Outside, "the context entry %s comes from %s, and no value is given for it", report.Code(e.name), source)
}
