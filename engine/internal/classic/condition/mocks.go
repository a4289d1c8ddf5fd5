package condition

import (
	"cmp"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// loadMockedCall answers an `apiCall` from a Test's `apiCallResponses`, if they have it.
func (s *Scope) loadMockedCall(e *entry, step *report.Step) (isMocked bool, err error) {
	call, err := s.resolveCall(e.node.Get("apiCall"))
	if err != nil {
		return false, err
	}
	address := cmp.Or(call.Get("service", "url").Str(), call.Get("urlPath").Str())
	body, status := s.env.evaluation.Cluster.Response(cmp.Or(call.Get("method").Str(), "GET"), address)
	switch {
	case body == nil:
		return false, nil
	case status/100 != 2:
		return true, jmespath.Errorf(jmespath.Invalid, "the mocked call to %s answers with the status %d", report.Code(address), status)
	}
	return true, s.takeMock(e, body, call.Get("jmesPath").Str(), step)
}

// loadGlobalEntry answers a `globalReference` from a Test's `globalContextEntries`.
// Kyverno: pkg/engine/context/loaders/globalcontext.go.
func (s *Scope) loadGlobalEntry(e *entry, query string, step *report.Step) error {
	if s.rule.Namespace != "" {
		return jmespath.Errorf(jmespath.Invalid, "a Policy in a namespace may not read a GlobalContextEntry")
	}
	reference, err := s.resolveCall(e.node.Get("globalReference"))
	if err != nil {
		return err
	}
	names := strings.Split(reference.Get("name").Str(), ".")
	data := s.env.evaluation.Cluster.GlobalEntry(names[0])
	if data == nil && !s.env.evaluation.AsCLI {
		return s.needOutsideData(e, query, step)
	}
	if len(names) > 1 && names[1] != "" {
		data = data.Get(names[1])
	}
	if data == nil {
		return jmespath.Errorf(jmespath.Invalid, "the mocked `globalContextEntries` have no %s", report.Code(reference.Get("name").Str()))
	}
	return s.takeMock(e, data, reference.Get("jmesPath").Str(), step)
}

func (s *Scope) takeMock(e *entry, mock *yamlnode.Node, filter string, step *report.Step) (err error) {
	s.budget.Allow(mock.Size())
	value := asFloats(mock.Value())
	if filter == "" {
		s.setOrigin(e.name, mock)
	} else {
		_, value, err = s.search(filter, &value)
	}
	if err == nil {
		value, err = s.stored(value)
	}
	if err != nil {
		return err
	}
	s.root[e.name] = merged(s.root[e.name], value)
	s.loaded(e, ", as mocked", step)
	step.Got.At = mock.HeadRange()
	return nil
}
