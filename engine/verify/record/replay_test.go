package main

import (
	"slices"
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
		if difference := judge(c); difference != nil {
			t.Error(difference)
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
