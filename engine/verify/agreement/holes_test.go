package agreement

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"whymatch/engine"
	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/apiserver"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
	"whymatch/engine/verify/agreement/random"
)

var (
	holeSeeds     = flag.Int("holes", 1, "scenarios of each theme whose holes are tried")
	firstHoleSeed = flag.Int("holes-from", 0, "the seed of the first of them")
)

// The themes that are about what selects a request.
var selectingThemes = []string{
	"match", "kinds", "identity", "autogen", "delivery", "helm", "exceptions", "preconditions", "webhook-conditions", "triggers", "mixed",
	"cel", "cel-autogen", "cel-delivery", "cel-exceptions", "cel-namespaced", "native-selection", "native-generated",
}

// requestTexts is how many other scenarios lend their requests to each. They are drawn from the same words.
const requestTexts = 12

// holeTally counts the requests that got past a rule, by what they fall under.
type holeTally struct{ rules, requests, refused, wholeKinds, fields, checks, gaps int }

// A request that gets past a rule falls under a hole or a gap, and one that the rule applies to is in no hole.
func TestTheHolesAreComplete(t *testing.T) {
	e := NewEngine()
	var tally holeTally
	for _, theme := range selectingThemes {
		for i := range *holeSeeds {
			seed := *firstHoleSeed + i
			t.Run(fmt.Sprint(theme, "/", seed), func(t *testing.T) { tryHoles(t, e, theme, seed, &tally) })
		}
	}
	t.Logf("%+v", tally)
	if tally.gaps*20 >= tally.fields+tally.checks {
		t.Errorf("too many requests fall only under a gap: %+v", tally)
	}
}

func tryHoles(t *testing.T, e *engine.Engine, theme string, seed int, tally *holeTally) {
	options := engine.Options{Trace: true, Now: time.Date(2030, 1, 31, 12, 0, 0, 0, time.UTC)}
	s := random.Scenario(theme, seed)
	for other := range requestTexts {
		s.Request += "---\n" + random.Scenario(theme, seed+1+other).Request
	}
	answer := e.Evaluate(s, options)
	if len(answer.Results) == 0 {
		return
	}
	rule := answer.Rules[seed%len(answer.Rules)].Origin
	drawn, err := e.Coverage(s, engine.Map{Rule: rule, Request: seed%2 - 1}, options)
	if err != nil {
		t.Fatal(err)
	}
	tally.rules++
	received := receivedRequests(s)
	for _, result := range answer.Results {
		r := received[result.Request]
		isAdmission := !r.Background && slices.Contains(r.Resource.Operations, r.Operation.Str())
		if answer.Rules[result.RuleIndex].Origin != rule || result.Secondary || !isAdmission {
			continue
		}
		if fault := tally.add(drawn, r, result); fault != "" {
			t.Fatalf("%s: %s\n# policy, line %d\n%s# request\n%s\n# cluster\n%s", fault, result.Summary, answer.Rules[rule].At.Line, s.Policy, yamlnode.YAML(r.Node), s.Cluster)
		}
	}
}

func receivedRequests(s report.Scenario) []*request.Request {
	installation, _ := cluster.Parse(s.Cluster)
	requests, withKinds, _ := request.Read(yamlnode.Read(report.SourceRequest, s.Request).Objects, installation)
	server := apiserver.Server{Cluster: withKinds}
	for i, r := range requests {
		if r.IsReview() {
			requests[i] = apiserver.WithBuiltInRoles(r)
		} else {
			requests[i] = server.Finish(server.Receive(r))
		}
	}
	return requests
}

// add returns what is wrong with the map for one request, or "".
func (tally *holeTally) add(drawn report.Coverage, r *request.Request, result report.Result) (fault string) {
	tally.requests++
	meets := func(constraints []report.Constraint) bool { return partition.Meets(constraints, r, result) }
	holes := slices.DeleteFunc(slices.Clone(drawn.Holes), func(hole report.Hole) bool { return !slices.ContainsFunc(hole.Cases, meets) })
	switch {
	case result.Outcome == report.OutcomeApplies && len(holes) > 0:
		return "it is in the hole " + holes[0].Title
	case !partition.IsHole(result):
	case result.Outcome == report.OutcomeInvalidPolicy && len(holes) > 0:
		tally.refused++
	case slices.ContainsFunc(holes, func(hole report.Hole) bool { return hole.Cause == report.CauseScope }):
		tally.wholeKinds++
	case slices.ContainsFunc(holes, func(hole report.Hole) bool { return hole.Cases[0][0].Field != report.FieldCheck }):
		tally.fields++
	case len(holes) > 0:
		tally.checks++
	case slices.ContainsFunc(drawn.Gaps, func(gap report.Gap) bool { return meets(gap.Constraints) }):
		tally.gaps++
	default:
		return "it is in no hole"
	}
	return ""
}
