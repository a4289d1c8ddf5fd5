package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
	"whymatch/engine/verify/agreement"
)

// BenchmarkNewCase is for profiles. `./build.sh bench` has the figures that count.
func BenchmarkNewCase(b *testing.B) {
	var scenarios []report.Scenario
	for _, file := range conformanceFiles(b) {
		for c, err := range agreement.ReadCases(file) {
			if err == nil && slices.Contains([]string{"match", "preconditions"}, themeOf(file)) {
				scenarios = append(scenarios, c.Scenario)
			}
		}
	}
	e := newEngine()
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		s, fresh := scenarios[i*7%len(scenarios)], fmt.Sprintf("# %d\n", i)
		e.Evaluate(report.Scenario{Policy: fresh + s.Policy, Request: fresh + s.Request, Cluster: s.Cluster}, engine.Options{Trace: true})
	}
}

// BenchmarkLargeObject judges an object that has been read already.
func BenchmarkLargeObject(b *testing.B) {
	for name, scenario := range largeObjectScenarios() {
		b.Run(name, func(b *testing.B) {
			e := newEngine()
			e.Evaluate(scenario, engine.Options{})
			b.ReportAllocs()
			for b.Loop() {
				e.Evaluate(scenario, engine.Options{Trace: true})
			}
		})
	}
}
