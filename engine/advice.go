package engine

import (
	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/advice/coverage"
	"whymatch/engine/internal/advice/flip"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Flips returns small changes after which one result of Evaluate's report has another outcome.
// Those to the request come first. The last can be one that leaves the request as it is, and
// changes the policy and Kyverno's settings so that the rule applies.
func (e *Engine) Flips(scenario report.Scenario, index int, options Options) ([]report.Flip, error) {
	return e.flips(flip.Find, scenario, index, options)
}

// StatusFlips returns small changes to the request after which a rule that applies still does, and
// has another status. The one between pass and fail comes first.
func (e *Engine) StatusFlips(scenario report.Scenario, index int, options Options) ([]report.Flip, error) {
	return e.flips(flip.FindStatus, scenario, index, options)
}

func (e *Engine) flips(find flip.Finder, scenario report.Scenario, index int, options Options) ([]report.Flip, error) {
	return ask(e, scenario, options, func(s *admission.Loaded) ([]report.Flip, error) {
		if _, err := resultOf(s, index, options.forRules(false)); err != nil {
			return nil, err
		}
		return find(e.loader, s, index, options.forRules(false)), nil
	})
}

// Map chooses a coverage map.
type Map struct {
	// Rule and Other count Report.Rules. Other is a second rule to compare with.
	Rule  int  `json:"rule"`
	Other *int `json:"other,omitempty"`
	// Request is the request that the cells start from, if the scenario has it.
	Request int `json:"request"`
}

// Coverage evaluates a rule for many requests: namespaces against requesters, for each operation
// on each resource that the rule names or that is related to one.
func (e *Engine) Coverage(scenario report.Scenario, chosen Map, options Options) (report.Coverage, error) {
	return askMapper(e, scenario, chosen, options, func(m *coverage.Mapper) (report.Coverage, bool) { return m.Draw(), true })
}

// CellRequest returns the request text with one cell of the same map in the place of the map's request.
func (e *Engine) CellRequest(scenario report.Scenario, chosen Map, cell int, options Options) (string, error) {
	return e.withRequest(scenario, chosen, options, func(m *coverage.Mapper) *yamlnode.Node { return m.Request(cell) })
}

// WriteRequest returns the request text with one more request: one that a rule applies to, or that comes near.
func (e *Engine) WriteRequest(scenario report.Scenario, index int, options Options) (string, error) {
	return e.withRequest(scenario, Map{Rule: index, Request: -1}, options, (*coverage.Mapper).Witness)
}

func (e *Engine) withRequest(scenario report.Scenario, chosen Map, options Options, pick func(*coverage.Mapper) *yamlnode.Node) (string, error) {
	picked, err := askMapper(e, scenario, chosen, options, func(m *coverage.Mapper) (*yamlnode.Node, bool) {
		node := pick(m)
		return node, node != nil
	})
	if err != nil {
		return "", err
	}
	installation, _ := cluster.Parse(scenario.Cluster)
	edits, err := request.Open(scenario.Request, installation).Put(chosen.Request, picked)
	if err != nil {
		return "", err
	}
	return scenario.Apply(edits).Request, nil
}

func askMapper[T any](e *Engine, scenario report.Scenario, chosen Map, options Options, question func(*coverage.Mapper) (T, bool)) (T, error) {
	return ask(e, scenario, options, func(s *admission.Loaded) (answer T, err error) {
		var rules []*rule.Rule
		for _, index := range []*int{&chosen.Rule, chosen.Other} {
			if index != nil && (*index < 0 || *index >= len(s.Rules)) {
				return answer, ErrNoResult
			} else if index != nil {
				rules = append(rules, s.Rules[*index])
			}
		}
		var own *request.Request
		if chosen.Request >= 0 && chosen.Request < len(s.Requests) {
			own = s.Requests[chosen.Request]
		}
		m := coverage.New(e.loader, s, rules, own, options.forRules(false))
		answer, found := question(m)
		switch {
		case m.NeedsX509:
			return answer, ErrNeedsExtension
		case !found:
			return answer, ErrNoResult
		}
		return answer, nil
	})
}
