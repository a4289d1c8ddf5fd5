package compare

import (
	"slices"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// The two sides index every pair of things here.
const before, after = 0, 1

var sideNames = [2]report.Side{report.SideOld, report.SideNew}

// Side is one set of policies, with its cluster.
type Side struct {
	Loader          *admission.Loader
	Policy, Cluster string
	Options         rule.Options
	// Run is what all the given requests bring.
	Run admission.Run
}

// side is a Side, loaded.
type side struct {
	Side
	*admission.Loaded
	units []*unit
	// omitted are in the text, and are no part of this side.
	omitted []*unit

	// rules are those of the side. unitOf has an item for each rule of the text.
	rules  []*rule.Rule
	unitOf []*unit
	// plain only answers, and seeking has traces, with the changes that would turn each check around.
	plain, seeking *rule.Evaluation
}

// load installs the policies with the kinds that some requests bring.
func (s *side) load(requests string) {
	s.Loader.AsWritten = s.Options.AsWritten
	s.Loader.Run = s.Run
	texts := s.Side
	s.adopt(s.Loader.Load(report.Scenario{Policy: texts.Policy, Request: requests, Cluster: texts.Cluster}))
}

// adopt goes on with the loader's last loading.
func (s *side) adopt(loaded *admission.Loaded) {
	if loaded == s.Loaded {
		return
	}
	s.Loaded = loaded
	s.plain = s.Begin(s.Options)
	seeking := s.Options
	seeking.Explain = true
	seeking.SeeksChanges = true
	s.seeking = s.Begin(seeking)
	s.findRules()
}

func (s *side) omit(u *unit) {
	s.omitted = append(s.omitted, u)
	s.findRules()
}

// findRules gives each unit its rules. They are made anew when the cluster's kinds change.
func (s *side) findRules() {
	known := make(map[origin]*unit, len(s.units))
	for _, u := range s.units {
		known[u.origin] = u
		u.rules = nil
	}
	s.rules = nil
	s.unitOf = nil
	for _, r := range s.Rules {
		from := origin{r.Document, r.Written().Node}
		u := known[from]
		if u == nil {
			u = &unit{origin: from, info: s.Rules[r.Info.Origin].Info}
			known[from] = u
			s.units = append(s.units, u)
		}
		u.rules = append(u.rules, r)
		s.unitOf = append(s.unitOf, u)
		if !slices.Contains(s.omitted, u) {
			s.rules = append(s.rules, r)
		}
	}
}

// rulesOf returns the rules of the policies in which some unit is wanted.
func (s *side) rulesOf(wants func(*unit) bool) (rules []*rule.Rule) {
	isWanted := map[*rule.Document]bool{}
	for _, u := range s.units {
		if u.pair != nil && wants(u) {
			isWanted[u.Document] = true
		}
	}
	for _, r := range s.rules {
		if isWanted[r.Document] {
			rules = append(rules, r)
		}
	}
	return rules
}
