package engine

import (
	"errors"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/advice/coverage"
	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// Map chooses a coverage map.
type Map struct {
	// Rule counts Report.Rules.
	Rule int `json:"rule"`
	// Request is the request that the others keep as much of as they can, if the scenario has it.
	Request int `json:"request"`
}

var errNotOneRequest = errors.New("the text is not one request")

// Coverage derives the classes of requests that a rule tells apart, and evaluates one of each.
func (e *Engine) Coverage(scenario report.Scenario, chosen Map, options Options) (report.Coverage, error) {
	space, err := e.explore(scenario, chosen, options, false)
	if err != nil {
		return report.Coverage{}, err
	}
	return coverage.Draw(space, options.forRules(false)), nil
}

// NearestRequest returns a request that one of Report.Rules applies to, or else the one that gets furthest.
func (e *Engine) NearestRequest(scenario report.Scenario, rule int, options Options) (report.Example, error) {
	space, err := e.explore(scenario, Map{Rule: rule, Request: -1}, options, true)
	if err != nil {
		return report.Example{}, err
	}
	if len(space.Classes) == 0 {
		return report.Example{}, ErrNoResult
	}
	return coverage.ExampleOf(space.Nearest()), nil
}

func (e *Engine) explore(scenario report.Scenario, chosen Map, options Options, untilApplies bool) (*partition.Space, error) {
	return ask(e, scenario, options, func(s *admission.Loaded) (*partition.Space, error) {
		if chosen.Rule < 0 || chosen.Rule >= len(s.Rules) {
			return nil, ErrNoResult
		}
		exploring := partition.Options{Options: options.forRules(false), UntilApplies: untilApplies}
		if chosen.Request >= 0 && chosen.Request < len(s.Requests) {
			exploring.Start = s.Requests[chosen.Request]
		}
		space := partition.Explore(exploring, partition.Side{Loader: e.loader, Loaded: s, Rules: s.Rules[chosen.Rule : chosen.Rule+1]})
		if space.NeedsX509 {
			return nil, ErrNeedsExtension
		}
		return space, nil
	})
}

// PutRequest returns the request text with one request, given as YAML, in the place of the one with
// that index. If none has it, the request is added at the end.
func PutRequest(scenario report.Scenario, index int, text string) (string, error) {
	objects := yamlnode.Read(report.SourceRequest, text).Objects
	if len(objects) != 1 {
		return "", errNotOneRequest
	}
	installation, _ := cluster.Parse(scenario.Cluster)
	edits, err := request.Open(scenario.Request, installation).Put(index, objects[0])
	if err != nil {
		return "", err
	}
	return scenario.Apply(edits).Request, nil
}
