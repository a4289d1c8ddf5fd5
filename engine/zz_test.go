package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/verify/agreement"
)

func BenchmarkLib(b *testing.B) {
	var all []string
	for c := range agreement.ReadCases("../../shared/conformance/library.jsonl.gz") {
		if !slices.Contains(all, c.Policy) {
			all = append(all, c.Policy)
		}
	}
	s := readExample("availability-guardrail")
	s.Policy = strings.Join(all, "\n---\n")
	req := s.Request
	e := engine.New()
	a := e.Evaluate(s, engine.Options{})
	n := map[string]int{}
	for _, r := range a.Results {
		n[string(r.Outcome)+string(r.Status)]++
	}
	b.Log(n, len(a.Admissions[0].Way))
	i := 0
	for b.Loop() {
		i++
		s.Request = req + fmt.Sprintf("# %d\n", i)
		e.Evaluate(s, engine.Options{})
	}
}
