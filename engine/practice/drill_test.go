package practice

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

const sampleSize = 400

func sampleFrom(t *testing.T, first int) []Drill {
	t.Helper()
	drills := make([]Drill, sampleSize)
	for i := range drills {
		var err error
		if drills[i], err = NewDrill(newJudge(), strconv.Itoa(first+i), Idea{}); err != nil {
			t.Fatal(err)
		}
	}
	return drills
}

func outcomeOf(scenario report.Scenario) report.Outcome {
	answer := complete.Evaluate(scenario, engine.Options{NoAdvice: true})
	fate, _ := FateOf(&answer, 0, "")
	return fate.Result.Outcome
}

func TestDrillsAreVariedAndCannotBeGuessed(t *testing.T) {
	for _, first := range []int{1, -200, 1_000_000} {
		topics, scenarios, outcomes := map[string]bool{}, map[string]bool{}, map[report.Outcome]int{}
		for _, drill := range sampleFrom(t, first) {
			topics[drill.Topic], scenarios[drill.Policy+drill.Request+drill.Cluster] = true, true
			outcomes[outcomeOf(report.Scenario{Policy: drill.Policy, Request: drill.Request, Cluster: drill.Cluster})]++
		}
		t.Logf("from seed %d: %d topics, %d different, outcomes %v", first, len(topics), len(scenarios), outcomes)
		if len(topics) < 12 || len(scenarios) < 380 {
			t.Error("want at least 12 topics and 380 different scenarios")
		}
		for outcome, times := range outcomes {
			if times*100 > sampleSize*45 || outcome == report.OutcomeUnknown {
				t.Errorf("%s is the answer %d times", outcome, times)
			}
		}
	}
}

func TestEachNumberedDrillHasItsAnswer(t *testing.T) {
	forms := map[Form]int{}
	for _, drill := range sampleFrom(t, 1) {
		forms[drill.Form]++
		assertHasAnswer(t, &drill)
		if drill.Form == FormPick {
			assertOutcomesHoldAlone(t, &drill)
		}
	}
	if len(forms) != 3 {
		t.Errorf("want three forms, got %v", forms)
	}
}

// Requests are marked together and then shown one at a time, and a request can bring its own kind.
func assertOutcomesHoldAlone(t *testing.T, drill *Drill) {
	t.Helper()
	for _, choice := range drill.Choices[:optionCount] {
		alone := outcomeOf(choice.Evidence.Scenario)
		if alone != choice.Evidence.Outcome || alone == report.OutcomeInvalidPolicy {
			t.Errorf("%s: %s alone, %s among the others", drill.Idea, alone, choice.Evidence.Outcome)
		}
	}
}

// Links name a drill by its seed. If this fails, old links would open other drills: add a new idea instead.
func TestLinksKeepTheirDrills(t *testing.T) {
	const want = "a681d48477b66a9b"
	hash := sha256.New()
	for _, drill := range sampleFrom(t, 1) {
		hash.Write([]byte(drill.Idea + string(drill.Form) + drill.Policy + drill.Request))
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNamingTheIdeaGivesTheSameDrill(t *testing.T) {
	bySeed, _ := NewDrill(newJudge(), "123456789012345678901234567890", Idea{})
	byName, err := NewDrill(newJudge(), "123456789012345678901234567890", Idea{Name: bySeed.Idea})
	if err != nil || !reflect.DeepEqual(bySeed, byName) {
		t.Errorf("got %+v, %v; want %+v", byName, err, bySeed)
	}
}

func TestBadArguments(t *testing.T) {
	for _, c := range []struct{ seed, idea, want string }{
		{"", "", "integer"},
		{"1.5", "", "integer"},
		{"007", "", "integer"},
		{"1", "kinds/absent", "no drill named"},
	} {
		if _, err := NewDrill(newJudge(), c.seed, Idea{Name: c.idea}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("NewDrill(%q, %q) gives %v", c.seed, c.idea, err)
		}
	}
}
