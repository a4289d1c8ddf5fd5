package condition

import (
	"encoding/json"
	"errors"
	"fmt"

	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// deepestEntries bounds the recursion of entries that load one another.
const deepestEntries = 40

// addEntries makes entries known without loading any. It returns a step if that fails.
func (s *Scope) addEntries(context *yamlnode.Node) *report.Step {
	nodes := context.Items()
	if e := s.env.evaluation; e.AsCLI && e.Cluster.MocksCalls() {
		var failure *report.Step
		if nodes, failure = s.callMocks(context); failure != nil {
			return failure
		}
	}
	for _, node := range nodes {
		e := newEntry(node)
		if _, err := e.isNamedIn("", s.budget); err != nil {
			if isOrdinary(err) {
				err = fmt.Errorf("the name of the context entry %s is a regular expression to Kyverno, and not a valid one", report.Code(e.name))
			}
			step := failed(report.Step{Kind: report.StepContext}, node.Nearest("name"), err)
			return &step
		}
		s.entries = append(s.entries, e)
	}
	return nil
}

// loadNamed loads each entry that a query names, in written order. Each is tried only once.
func (s *Scope) loadNamed(query string) error {
	entries := s.entries
	if s.visible >= 0 {
		entries = entries[:s.visible]
	}
	for i, e := range entries {
		named, err := e.isNamedIn(query, s.budget)
		if err == nil && named && !e.tried {
			err = s.load(i, query)
		}
		if err != nil {
			return err
		}
		if named {
			s.resolutions.reads |= e.reads
		}
	}
	return nil
}

// entryError names the innermost entry that failed.
type entryError struct {
	name  string
	cause error
}

func (e entryError) Error() string {
	return "in the context entry " + report.Code(e.name) + ", " + e.cause.Error()
}
func (e entryError) Unwrap() error { return e.cause }

// load records an entry's step. While it loads, only earlier entries can be loaded. A quirk: once
// one of those has loaded, all can. Kyverno: loadData in pkg/engine/context/deferred.go.
func (s *Scope) load(index int, query string) error {
	if s.loading == deepestEntries {
		return jmespath.Errorf(jmespath.Limit, "more than %d context entries wait for one another", deepestEntries)
	}
	s.loading++
	defer func() { s.loading-- }()
	e := s.entries[index]
	e.tried = true
	s.visible = index
	step := report.Step{Kind: report.StepContext, Want: e.node.Get("name").Located(e.name)}
	var err error
	inner := s.nested(func() { err = s.loadEntry(e, query, &step) })
	s.visible = -1
	e.reads = inner.reads
	e.isLoaded = err == nil
	step.Verdict = verdictOf(err)
	step.Children = inner.steps
	if err != nil {
		step.Text = choose(endsInFailure(inner.steps), "the context entry "+report.Code(e.name)+" cannot be loaded", err.Error())
	}
	_, named := errors.AsType[entryError](err)
	if err != nil && jmespath.KindOf(err) != jmespath.Outside && !named && e.node != nil {
		err = entryError{e.name, err}
	}
	if err != nil || e.node != nil {
		s.resolutions.steps = append(s.resolutions.steps, withDecisive(step))
	}
	return err
}

// loadEntry sets the entry's variable, and the text and the places of its step.
func (s *Scope) loadEntry(e *entry, query string, step *report.Step) error {
	switch {
	case e.node == nil:
		return s.loadImages(s.images, step)
	case e.node.Has("variable"):
		return s.loadVariable(e, step)
	case s.env.evaluation.AsCLI:
		return s.loadInCLI(e, query, step)
	}
	if given := s.givenValues(e.name); len(given) > 0 {
		for _, value := range given {
			s.budget.Allow(value.Size())
		}
		return s.loadGiven(e, given, step)
	}
	if e.node.Has("configMap") {
		return s.loadConfigMap(e, step)
	}
	if c := s.env.evaluation.Cluster; e.node.Has("globalReference") && c.MocksGlobalEntries() {
		return s.loadGlobalEntry(e, query, step)
	} else if e.node.Has("apiCall") && c.MocksCalls() {
		if isMocked, err := s.loadMockedCall(e, step); isMocked || err != nil {
			return err
		}
	}
	if isPlainGet(e.node.Get("apiCall")) {
		return s.loadAPICall(e, query, step)
	}
	return s.needOutsideData(e, query, step)
}

// stored returns a value as Kyverno keeps it in the context, which is by way of JSON.
func (s *Scope) stored(value any) (any, error) {
	if err := s.budget.SpendOn(value); err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, jmespath.Errorf(jmespath.Invalid, "%s cannot be written as JSON", show.Quote(value))
	}
	if limit := s.env.maxContextSize; limit > 0 && int64(s.contextSize+len(encoded)) > limit {
		return nil, jmespath.Errorf(jmespath.Invalid, "the context grows past Kyverno's `maxContextSize` of %d bytes", limit)
	}
	s.contextSize += len(encoded)
	var decoded any
	err = json.Unmarshal(encoded, &decoded)
	return decoded, err
}

// loaded words the step of an entry that has its value.
func (s *Scope) loaded(e *entry, source string, step *report.Step) {
	step.Got.Text = show.Value(s.root[e.name])
	step.Text = "the context entry " + report.Code(e.name) + " is " + report.Code(step.Got.Text) + source
}
