package condition

import (
	"encoding/csv"
	"maps"
	"slices"
	"strings"

	"whymatch/engine/internal/doc"
	"whymatch/engine/internal/jmespath"
	"whymatch/engine/report"
)

// givenValues returns what the Values documents say of an entry, by keys `NAME` and `NAME.path`.
// A rule's values win over a resource's, those over global ones, and a later document over all.
func (s *Scope) givenValues(name string) map[string]*doc.Node {
	given := map[string]*doc.Node{}
	add := func(values *doc.Node) {
		for _, f := range values.Fields() {
			if rest, ok := strings.CutPrefix(f.Name, name); ok && (rest == "" || rest[0] == '.') {
				given[f.Name] = f.Value
			}
		}
	}
	addNamed := func(list *doc.Node, wanted string) {
		for _, item := range list.Items() {
			if item.Get("name").Str() == wanted {
				add(item.Get("values"))
			}
		}
	}
	for _, values := range s.env.cluster.Values {
		add(values.Get("globalValues"))
		for _, policy := range values.Get("policies").Items() {
			if policy.Get("name").Str() == s.rule.Policy {
				addNamed(policy.Get("resources"), s.request.Name.Str())
				addNamed(policy.Get("rules"), s.rule.Name)
			}
		}
	}
	return given
}

func (s *Scope) loadGiven(e *entry, given map[string]*doc.Node, step *report.Step) error {
	var origin *doc.Node
	for _, key := range slices.Sorted(maps.Keys(given)) {
		// Kyverno's CLI splits a key so, which lets quotes keep a dot: AddVariable in pkg/engine/context/context.go.
		reader := csv.NewReader(strings.NewReader(key))
		reader.Comma = '.'
		path, err := reader.Read()
		if err != nil || len(path) > jmespath.MaxDepth {
			return jmespath.Errorf(jmespath.Invalid, "the key %s in `Values` is not a path", report.Code(key))
		}
		value := given[key]
		for _, name := range slices.Backward(path[1:]) {
			value = given[key].Derive(doc.Object(name, value))
		}
		if err := s.budget.SpendOn([]any{value.Value(), s.root[path[0]]}); err != nil {
			return err
		}
		s.root[path[0]] = merged(s.root[path[0]], asFloats(value.Value()))
		origin = mergedNodes(origin, value)
		step.Got.At = given[key].HeadRange()
	}
	s.setOrigin(e.name, origin)
	s.loaded(e, ", as given in `Values`", step)
	return nil
}

func mergedNodes(base, over *doc.Node) *doc.Node {
	if base.Kind() != doc.Map || over.Kind() != doc.Map {
		return over
	}
	for _, f := range over.Fields() {
		base = base.With(f.Name, mergedNodes(base.Get(f.Name), f.Value))
	}
	return base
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
	step.Notes = []report.Note{s.addValues(e, query, step.Want.At)}
	return jmespath.Errorf(jmespath.Outside, "the context entry %s comes from %s, and no value is given for it", report.Code(e.name), source)
}
