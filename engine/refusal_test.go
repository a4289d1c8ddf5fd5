package engine_test

import (
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
	"whymatch/engine/verify/agreement"
)

// A summary is made of the finding that report.Refusal keeps, which a plain report.Error lacks.
func TestARefusedPolicyIsSummedUpWithItsFinding(t *testing.T) {
	e := newEngine()
	refused := 0
	for _, file := range conformanceFiles(t) {
		if !strings.Contains(file, "acceptance") {
			continue
		}
		for c, err := range agreement.ReadCases(file) {
			if err != nil {
				t.Fatal(err)
			}
			for _, result := range e.Evaluate(c.Scenario, engine.Options{}).Results {
				if result.Outcome != report.OutcomeInvalidPolicy {
					continue
				}
				refused++
				if strings.HasSuffix(result.Summary, ": .") {
					t.Errorf("%s: %s", c.Name, result.Summary)
				}
			}
		}
	}
	if refused == 0 {
		t.Error("no policy was refused")
	}
}
