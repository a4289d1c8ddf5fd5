package flip

import (
	"slices"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Each probe reads the changed text again, so a long scenario gets fewer.
const mostProbes, fewestProbes, probedBytes = 150, 16, 8 << 20

// move is one edit, with the clause that describes it: "the namespace were `team-a`".
type move struct {
	clause string
	edits  []report.Edit
}

// side says which texts a search may change.
type side func(*position, leaf) []move

// position is a scenario that the search has reached. Its nodes hold until the next probe.
type position struct {
	loaded  *admission.Loaded
	request *request.Request
	rule    *rule.Rule
	result  report.Result
	index   int
	clauses []string
	files   report.Files
}

// search follows one rule and one request through changed texts.
type search struct {
	loader  *admission.Loader
	options rule.Options
	probes  int

	request, document int
	requests          int
	ruleName          string
}

func newSearch(loader *admission.Loader, s *admission.Loaded, index int, options rule.Options) (*search, *position) {
	_, e := s.Locate(index)
	options.Explain = true
	options.SeeksChanges = true
	size := len(s.Policy) + len(s.Request) + len(s.Scenario.Cluster)
	se := &search{
		loader: loader, options: options, probes: min(mostProbes, max(fewestProbes, probedBytes/(size+1))),
		request: index / len(s.Rules), document: slices.Index(s.Documents, e.Document), ruleName: e.Info.Rule, requests: len(s.Requests),
	}
	return se, se.judge(s, e)
}

func (se *search) judge(s *admission.Loaded, e *rule.Rule) *position {
	r := s.Requests[se.request]
	return &position{
		loaded: s, request: r, rule: e, files: se.options.Files,
		result: s.Result(e, r, s.Begin(se.options)), index: se.request*len(s.Rules) + e.Index,
	}
}

// probe returns nil if the change loses the rule or the request.
func (se *search) probe(from *position, m move) *position {
	se.probes--
	if se.probes < 0 || len(m.edits) == 0 {
		return nil
	}
	return se.visit(from.loaded.Apply(m.edits), append(slices.Clip(from.clauses), m.clause))
}

func (se *search) visit(scenario report.Scenario, clauses []string) *position {
	s := se.loader.Load(scenario)
	if len(s.Requests) != se.requests || se.document >= len(s.Documents) {
		return nil
	}
	i := slices.IndexFunc(s.Rules, func(e *rule.Rule) bool { return e.Document == s.Documents[se.document] && e.Info.Rule == se.ruleName })
	if i < 0 {
		return nil
	}
	next := se.judge(s, s.Rules[i])
	next.clauses = clauses
	return next
}

// lead is the moves that could turn one check around, worked out while its nodes still hold.
type lead struct {
	check identity
	moves []move
}

func leadsOf(p *position, moves side) (leads []lead) {
	for _, option := range waysToChange(p.result) {
		if found := moves(p, option[0]); len(found) > 0 {
			leads = append(leads, lead{option[0].identity(), found})
		}
	}
	return leads
}

// advance takes the first move that gets past the lead's check.
func (se *search) advance(from *position, l lead) *position {
	for _, m := range l.moves {
		next := se.probe(from, m)
		if next != nil && l.check.kind == report.StepCELCondition && next.result.OutcomeIfInstalled() == report.OutcomeNotMatched {
			continue // the condition was not turned around, only never reached
		}
		if next != nil && !slices.Contains(from.clauses, m.clause) && (next.result.Outcome != from.result.Outcome || !stillDecides(next.result, l.check)) {
			return next
		}
	}
	return nil
}

// pursue goes on from some leads, always by the cheapest way, until it arrives.
func (se *search) pursue(from *position, leads []lead, moves side, length int, arrived func(*position) bool) *position {
	for range length {
		var next *position
		var taken lead
		for i := 0; next == nil && i < len(leads); i++ {
			next = se.advance(from, leads[i])
			taken = leads[i]
		}
		if next == nil || arrived(next) {
			return next
		}
		from = next
		leads = leadsOf(next, moves)
		// Where nothing stops the request, a move for another stage would make the last one pointless.
		if next.result.Outcome == report.OutcomeApplies {
			leads = slices.DeleteFunc(leads, func(l lead) bool { return l.check.stage != taken.check.stage })
		}
	}
	return nil
}
