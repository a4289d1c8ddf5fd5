package main

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine/verify/agreement"
)

func readRecording(t *testing.T) []agreement.Case {
	recorded, err := readCases([]string{recordingPath})
	if err != nil {
		t.Fatal(err)
	}
	return recorded
}

func TestTheEngineAgreesWithACluster(t *testing.T) {
	judge := agreement.NewJudge()
	for _, c := range readRecording(t) {
		difference, waiting := judge(c)
		if difference != nil {
			t.Error(difference)
		}
		if waiting.Statuses > 0 && !strings.HasPrefix(c.Name, "example/") {
			t.Errorf("%s: %d statuses are unknown", c.Name, waiting.Statuses)
		}
	}
}

func TestEachScenarioIsRecordedWhole(t *testing.T) {
	recorded := readRecording(t)
	for _, s := range ownScenarios() {
		i := slices.IndexFunc(recorded, func(c agreement.Case) bool { return c.Name == s.Name && c.Scenario == s.Scenario })
		if i < 0 || slices.Contains(recorded[i].Admissions, nil) {
			t.Errorf("%s has a request with no answer: run ./build.sh record", s.Name)
		}
	}
}
