package diff

import (
	"encoding/json"
	"slices"

	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// Each of these hides the fields of the report's type that have places, since each side has files of its own.

type ruleJSON struct {
	report.RuleDifference
	Old json.RawMessage `json:"old"`
	New json.RawMessage `json:"new"`
}

type differenceJSON struct {
	Request json.RawMessage `json:"request"`
	report.Difference
	Rules []ruleJSON `json:"rules"`
}

type comparisonJSON struct {
	Version int    `json:"version"`
	Target  string `json:"target"`
	Differs bool   `json:"differs"`
	Summary string `json:"summary"`
	report.Comparison
	Policies    []json.RawMessage `json:"policies"`
	Differences []differenceJSON  `json:"differences"`
	Gaps        []json.RawMessage `json:"gaps"`
	Searches    []json.RawMessage `json:"searches"`
	LeftOut     []string          `json:"leftOut"`
	Missed      []string          `json:"missed"`
	// HasPlaceholders is set if secrets were replaced.
	HasPlaceholders bool `json:"hasPlaceholders,omitempty"`
}

func printJSON(f *findings) {
	all := comparisonJSON{
		Version: report.Version, Target: report.Target, Differs: f.differs(), Summary: f.verdict(), Comparison: f.Comparison,
		Policies: []json.RawMessage{}, Differences: []differenceJSON{}, Gaps: []json.RawMessage{}, Searches: []json.RawMessage{},
		LeftOut: append([]string{}, f.leftOut...), Missed: append([]string{}, f.missed...), HasPlaceholders: f.holdsSecrets,
	}
	for _, change := range f.Policies {
		all.Policies = append(all.Policies, f.sideOf(change.Remark).JSON(change))
	}
	for _, gap := range f.Gaps {
		all.Gaps = append(all.Gaps, f.sideOf(gap).JSON(gap))
	}
	for _, search := range f.Searches {
		all.Searches = append(all.Searches, f.sideOf(search.Remark).JSON(search))
	}
	for _, p := range slices.Concat(f.resources, f.derived) {
		difference := differenceJSON{Request: p.sides[after].JSON(p.Request), Difference: p.Difference, Rules: []ruleJSON{}}
		for _, r := range p.Rules {
			difference.Rules = append(difference.Rules, ruleJSON{r, p.sides[before].JSON(r.Old), p.sides[after].JSON(r.New)})
		}
		all.Differences = append(all.Differences, difference)
	}
	term.PrintJSON(all)
}
