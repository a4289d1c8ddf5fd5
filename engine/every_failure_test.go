package engine_test

import (
	"strconv"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

func TestWhatFollowsAViolationChangesNeitherStatusNorMessage(t *testing.T) {
	const violates = `{list: "['a']", deny: {conditions: {any: [{key: 1, operator: Equals, value: 1, message: first}]}}}`
	const because = "It fails: for the element `a`, `deny` holds, since the key `1` equals `1`"
	runaway := "{{ `[1]`" + strings.Repeat(" | [@, @][]", 24) + " }}"
	for _, c := range []struct{ key, want string }{
		{"{{ element.missing.key }}", because + "."},
		{runaway, because + " (and perhaps more)."},
	} {
		next := `{list: request.object.spec.containers, deny: {conditions: {any: [{key: "` + c.key + `", operator: Equals, value: 1}]}}}`
		answer := evaluate(report.Scenario{Policy: podValidation("foreach: [" + violates + ", " + next + "]"), Request: podWith("containers: [{name: app, image: nginx}]")})
		got := answer.Results[0]
		if got.Status != report.StatusFail || got.Message != "validation failure: first" || got.PastLimit || got.StatusSummary != c.want {
			t.Errorf("%s, %q: %s", got.Status, got.Message, got.StatusSummary)
		}
	}
}

func TestALoopCountsTheFailuresThatItDoesNotShow(t *testing.T) {
	var containers []string
	for i := range 100 {
		containers = append(containers, "{name: c"+strconv.Itoa(i)+", image: nginx}")
	}
	scenario := report.Scenario{
		Policy:  podValidation(`foreach: [{list: request.object.spec.containers, pattern: {workingDir: "?*"}}]`),
		Request: podWith("containers: [" + strings.Join(containers, ", ") + "]"),
	}
	const want = "It fails: the container `c0` has no `workingDir`, which the pattern asks for; " +
		"the container `c1` has no `workingDir` either; the container `c2` has no `workingDir` either (and 97 more)."
	for _, trace := range []bool{false, true} {
		if got := newEngine().Evaluate(scenario, engine.Options{Trace: trace}).Results[0].StatusSummary; got != want {
			t.Error(got)
		}
	}
	stages := evaluate(scenario).Results[0].Trace.Stages
	if got := stages[len(stages)-1].Step.Children[2].Reasons()[0].Path; got != "spec.containers[c1].workingDir" {
		t.Errorf("the path in the second element is %s", got)
	}
}
