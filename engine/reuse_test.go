package engine_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

// editAtRandom makes one of the changes that move, repeat, break or replace what an engine has kept.
func editAtRandom(random *rand.Rand, text, other string) string {
	lines := strings.SplitAfter(text, "\n")
	at := random.IntN(len(lines))
	switch random.IntN(6) {
	case 0:
		return strings.Join(slices.Delete(lines, at, at+1), "")
	case 1:
		return strings.Join(slices.Insert(lines, at, "# moved down\n"), "")
	case 2:
		return other + "---\n" + text
	case 3:
		return text + "---\n" + other
	case 4:
		_, rest, _ := strings.Cut(text, "---\n")
		return rest
	}
	return other
}

func TestAnEngineThatKeepsItsWorkAnswersAsANewOne(t *testing.T) {
	random, names, used := rand.New(rand.NewPCG(1, 2)), exampleNames(t), newEngine()
	scenario := readExample(names[0])
	for step := range 300 {
		other := readExample(names[random.IntN(len(names))])
		switch random.IntN(5) {
		case 0, 1:
			scenario.Policy = editAtRandom(random, scenario.Policy, other.Policy)
		case 2, 3:
			scenario.Request = editAtRandom(random, scenario.Request, other.Request)
		default:
			scenario.Cluster = editAtRandom(random, scenario.Cluster, other.Cluster)
		}
		if step%5 == 0 {
			_, _ = used.Flips(scenario, 0, engine.Options{}) // its trials pass through the same caches
		}
		got, _ := json.Marshal(used.Evaluate(scenario, engine.Options{Trace: true}))
		if want, _ := json.Marshal(evaluate(scenario)); string(got) != string(want) {
			t.Fatalf("step %d: %+v\n got %s\nwant %s", step, scenario, got, want)
		}
	}
}

func TestACustomKindInARequestReachesPoliciesThatWereAlreadyInstalled(t *testing.T) {
	e, policy := newEngine(), matching("kinds: [Widget]")
	e.Evaluate(report.Scenario{Policy: policy, Request: configMap("team-a")}, engine.Options{})
	widget := "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: team-a}}"
	if got := outcomesOf(e.Evaluate(report.Scenario{Policy: policy, Request: widget}, engine.Options{})); got != "applies" {
		t.Error(got)
	}
}
