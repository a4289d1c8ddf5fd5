package agreement

import (
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
	"whymatch/engine/verify/agreement/random"
)

// FuzzStatusFlips checks that no status flip is wrong, and that a trace changes no word on a status.
func FuzzStatusFlips(f *testing.F) {
	themes := random.Themes()
	for seed := range 4 * len(themes) {
		f.Add(uint16(seed))
	}
	used, judge := NewEngine(), NewEngine()
	f.Fuzz(func(t *testing.T, n uint16) {
		seed := int(n)
		s := random.Spoil(random.Scenario(themes[seed%len(themes)], seed), seed, seed/len(themes)%3)
		options := engine.Options{AsWritten: seed%5 == 0}
		results := used.Evaluate(s, options).Results
		const mostAsked = 3
		asked := 0
		for index, was := range results {
			if was.Status == "" || asked == mostAsked {
				continue
			}
			asked++
			if traced, _ := used.Explain(s, index, options); traced.StatusSummary != was.StatusSummary || traced.Message != was.Message {
				t.Errorf("with a trace %q, and without %q, for %+v", traced.StatusSummary, was.StatusSummary, s)
			}
			flips, err := used.StatusFlips(s, index, options)
			if err != nil {
				t.Fatal(err)
			}
			for _, flip := range flips {
				if !isConfirmed(flip, was, judge.Evaluate(flip.Scenario, options).Results[index]) || flip.Scenario.Policy != s.Policy {
					t.Errorf("%q is wrong for %+v", flip.Title, s)
				}
			}
		}
	})
}

func isConfirmed(flip report.Flip, was, is report.Result) bool {
	return is.Request == was.Request && is.RuleIndex == was.RuleIndex && is.Outcome == flip.Outcome && is.Status == flip.Status && is.Status != was.Status
}
