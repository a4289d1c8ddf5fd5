package practice

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"whymatch/engine/report"
)

const sampleSize = 400

func sampleFrom(t *testing.T, first int) []Drill {
	t.Helper()
	drills := make([]Drill, sampleSize)
	for i := range drills {
		var err error
		if drills[i], err = NewDrill(strconv.Itoa(first+i), ""); err != nil {
			t.Fatal(err)
		}
	}
	return drills
}

func TestDrillsAreVariedAndCannotBeGuessed(t *testing.T) {
	for _, first := range []int{1, -200, 1_000_000} {
		topics, scenarios, outcomes := map[string]bool{}, map[string]bool{}, map[report.Outcome]int{}
		for _, drill := range sampleFrom(t, first) {
			topics[drill.Topic], scenarios[drill.Policy+drill.Request+drill.Cluster] = true, true
			outcomes[markPolicy(t, drill.Policy, drill.Cluster, []Case{{Request: drill.Request}})[0].Result.Outcome]++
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

func TestEachFormHasOneAnswer(t *testing.T) {
	forms := map[Form]int{}
	for _, drill := range sampleFrom(t, 1) {
		forms[drill.Form]++
		switch drill.Form {
		case FormPredict:
			if len(drill.Cases) != 1 || drill.Cases[0].Request != drill.Request {
				t.Errorf("%s: a prediction is about the drill's request", drill.Idea)
			}
		case FormPick:
			assertOutcomesHoldAlone(t, &drill)
		case FormChoose:
			assertOneBlockIsRight(t, &drill)
		}
	}
	if len(forms) != 3 {
		t.Errorf("want three forms, got %v", forms)
	}
}

// Requests are marked together and then shown one at a time, and a request can bring its own kind.
func assertOutcomesHoldAlone(t *testing.T, drill *Drill) {
	t.Helper()
	for i, together := range markPolicy(t, drill.Policy, drill.Cluster, drill.Cases) {
		alone := markPolicy(t, drill.Policy, drill.Cluster, drill.Cases[i:i+1])[0]
		if alone.Result.Outcome != together.Result.Outcome || alone.Result.Outcome == report.OutcomeInvalidPolicy {
			t.Errorf("%s: %s alone, %s among the others", drill.Idea, alone.Result.Outcome, together.Result.Outcome)
		}
	}
}

func assertOneBlockIsRight(t *testing.T, drill *Drill) {
	t.Helper()
	right, selections := 0, map[string]bool{}
	for _, block := range drill.Blocks {
		selections[block.Selection] = true
		met := true
		for _, mark := range markPolicy(t, block.Policy, drill.Cluster, drill.Cases) {
			met = met && mark.Met
		}
		if met {
			right++
		}
	}
	if right != 1 || len(selections) != optionCount {
		t.Errorf("%s: %d right of %d different blocks", drill.Idea, right, len(selections))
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
	bySeed, _ := NewDrill("123456789012345678901234567890", "")
	byName, err := NewDrill("123456789012345678901234567890", bySeed.Idea)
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
		if _, err := NewDrill(c.seed, c.idea); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("NewDrill(%q, %q) gives %v", c.seed, c.idea, err)
		}
	}
}
