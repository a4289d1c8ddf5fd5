// Package flip finds small changes that give a result another outcome. Candidates come from the
// steps that decided it, and each is confirmed by evaluating the changed texts.
package flip

import (
	"slices"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const (
	mostRequestFlips = 3
	// A flip is made of at most this many moves.
	longestRequestPath, longestPolicyPath = 5, 10
	// Each probe reads the changed text again, so a long scenario gets fewer.
	mostProbes, fewestProbes, probedBytes = 150, 16, 8 << 20
)

// would completes "It would …".
var would = map[report.Outcome]string{
	report.OutcomeApplies:    "apply",
	report.OutcomeNotMatched: "not match",
	report.OutcomeExcluded:   "be excluded",
	report.OutcomeNotSent:    "not be sent",
	report.OutcomeFiltered:   "be filtered",
	report.OutcomeNotReached: "not be reached",
	report.OutcomeSkipped:    "be skipped",
	report.OutcomeExcepted:   "be excepted",
	report.OutcomeError:      "be an error",
	report.OutcomeUnknown:    "depend on the cluster",
}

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
		if next != nil && l.check.kind == report.StepCELCondition && outcomeOf(next.result) == report.OutcomeNotMatched {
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

// Finder is Find or FindStatus.
type Finder func(loader *admission.Loader, s *admission.Loaded, index int, options rule.Options) []report.Flip

// Find returns the flips of one result of a loaded scenario, which must be the loader's last.
func Find(loader *admission.Loader, s *admission.Loaded, index int, options rule.Options) []report.Flip {
	se, start := newSearch(loader, s, index, options)
	requestLeads := leadsOf(start, requestMoves)
	policyLeads := leadsOf(start, policyMoves)
	fallback := lastResort(start)
	differs := func(p *position) bool {
		return p.result.Outcome != start.result.Outcome && p.result.Outcome != report.OutcomeInvalidPolicy && !p.result.PastLimit && p.index == index
	}

	// The way to "applies" comes first, so that the probes are not used up before it. Where it
	// passes another outcome, that shows that one change is not enough.
	var halfway, repair *position
	if start.result.Outcome != report.OutcomeApplies {
		repair = se.pursue(start, policyLeads, policyMoves, longestPolicyPath, func(p *position) bool {
			if halfway == nil && differs(p) {
				halfway = p
			}
			return differs(p) && p.result.Outcome == report.OutcomeApplies
		})
	}
	flips := []report.Flip{}
	for _, l := range requestLeads {
		if len(flips) < mostRequestFlips {
			flips = add(flips, start, se.pursue(start, []lead{l}, requestMoves, longestRequestPath, differs))
		}
	}
	flips = add(add(flips, start, halfway), start, repair)
	if len(flips) > 0 {
		return flips
	}
	for _, m := range fallback {
		if found := se.probe(start, m); found != nil && differs(found) {
			return add(flips, start, found)
		}
	}
	return flips
}

func add(flips []report.Flip, start, found *position) []report.Flip {
	if found == nil || found.result.Outcome == report.OutcomeNotMatched && found.request.Resource.GVK != start.request.Resource.GVK {
		return flips // that a rule does not match another kind teaches nothing
	}
	effect := would[found.result.Outcome]
	if start.result.Outcome == report.OutcomeInvalidPolicy && found.result.Outcome != report.OutcomeApplies {
		effect = "install, and then " + effect + "," // so that a right fix does not read as a bad one
	}
	return addTitled(flips, start, found, "It would "+effect+" if "+report.Join(found.clauses, "and"))
}

func addTitled(flips []report.Flip, start, found *position, title string) []report.Flip {
	flip := report.Flip{Title: title, Outcome: found.result.Outcome, Status: found.result.Status, Scenario: found.loaded.Scenario}
	for _, source := range report.Sources {
		if flip.Scenario.Text(source) != start.loaded.Text(source) {
			flip.Changed = append(flip.Changed, source)
		}
	}
	if slices.ContainsFunc(flips, func(other report.Flip) bool { return other.Title == flip.Title || other.Scenario == flip.Scenario }) {
		return flips
	}
	return append(flips, flip)
}

// Reach changes a result's request until the rule applies, or gets as far as it can. It returns
// the request text, and whether the rule then applies.
func Reach(loader *admission.Loader, s *admission.Loaded, index int, options rule.Options) (text string, applies bool) {
	se, best := newSearch(loader, s, index, options)
	arrived := func(p *position) bool {
		if progress(p.result) > progress(best.result) {
			best = p
		}
		return outcomeOf(p.result) == report.OutcomeApplies
	}
	if !arrived(best) {
		se.pursue(best, leadsOf(best, requestMoves), requestMoves, longestPolicyPath, arrived)
	}
	return best.loaded.Request, outcomeOf(best.result) == report.OutcomeApplies
}

// outcomeOf looks past a refusal, which no request can change.
func outcomeOf(result report.Result) report.Outcome {
	if result.Outcome == report.OutcomeInvalidPolicy {
		return result.Trace.WouldBe
	}
	return result.Outcome
}

func progress(result report.Result) int {
	return slices.Index([]report.Outcome{
		report.OutcomeNotMatched, report.OutcomeExcluded, report.OutcomeNotSent, report.OutcomeFiltered, report.OutcomeNotReached, report.OutcomeError,
		report.OutcomeSkipped, report.OutcomeUnknown, report.OutcomeExcepted, report.OutcomeApplies,
	}, outcomeOf(result))
}
