package engine_test

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

func drawMap(t *testing.T, e *engine.Engine, scenario report.Scenario, chosen engine.Map) (report.Coverage, []report.Cell) {
	t.Helper()
	drawn, err := e.Coverage(scenario, chosen, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var cells []report.Cell
	for _, panel := range drawn.Panels {
		cells = append(cells, slices.Concat(panel.Rows...)...)
	}
	return drawn, cells
}

// leadingOutcome is that of the first written rule, or of its generated rule that concerns the request.
func leadingOutcome(e *engine.Engine, scenario report.Scenario) report.Outcome {
	answer := e.Evaluate(scenario, engine.Options{})
	i := slices.IndexFunc(answer.Results, func(r report.Result) bool { return !r.Secondary && answer.Rules[r.RuleIndex].Origin == 0 })
	if i < 0 {
		return ""
	}
	return answer.Results[i].Outcome
}

func TestACellHasTheOutcomeOfItsRequest(t *testing.T) {
	const everyNth = 11
	e := newEngine()
	for _, name := range exampleNames(t) {
		scenario := readExample(name)
		if leadingOutcome(e, scenario) == report.OutcomeInvalidPolicy {
			continue
		}
		_, cells := drawMap(t, e, scenario, engine.Map{})
		for i := 0; i < len(cells); i += everyNth {
			request, err := e.CellRequest(scenario, engine.Map{}, cells[i].ID, engine.Options{})
			loaded := report.Scenario{Policy: scenario.Policy, Request: request, Cluster: scenario.Cluster}
			if got := leadingOutcome(e, loaded); err != nil || got != cells[i].Outcome {
				t.Errorf("%s: the cell says %s and its request gives %s (%v)\n%s", name, cells[i].Outcome, got, err, request)
			}
		}
	}
}

func TestTheMapNamesTheHoles(t *testing.T) {
	for name, holes := range map[string][]string{
		"availability-guardrail": {"`kube-system`", "platform-migrator", "Deployment/scale"},
		"narrow-match":           {"created tomorrow"},
	} {
		drawn, _ := drawMap(t, newEngine(), readExample(name), engine.Map{})
		for _, hole := range holes {
			if !strings.Contains(strings.Join(drawn.Holes, "\n"), hole) {
				t.Errorf("%s: no hole names %s: %q", name, hole, drawn.Holes)
			}
		}
	}
}

func TestAComparisonMarksWhatOnlyOneRuleSelects(t *testing.T) {
	second := 1
	for _, c := range []struct {
		other   string
		differs bool
	}{{"[team-a, team-b]", true}, {"[team-a]", false}} {
		policies := matching("kinds: [ConfigMap], namespaces: [team-a]") + "---\n" + matching("kinds: [ConfigMap], namespaces: "+c.other)
		drawn, cells := drawMap(t, newEngine(), report.Scenario{Policy: policies}, engine.Map{Other: &second})
		if slices.ContainsFunc(cells, func(cell report.Cell) bool { return cell.Differs }) != c.differs || !c.differs && !strings.Contains(drawn.Comparison, "proof") {
			t.Errorf("against %s: %s", c.other, drawn.Comparison)
		}
	}
}

func TestAWrittenRequestIsSelected(t *testing.T) {
	e := newEngine()
	for _, policy := range []string{
		readExample("availability-guardrail").Policy,
		matching("kinds: [Pod/exec], namespaces: [prod-*]"),
		matching("kinds: [ClusterRole], names: ['team-?'], operations: [DELETE], selector: {matchLabels: {tier: gold}}"),
		policyFor("match: {all: [{resources: {kinds: [Secret], namespaceSelector: {matchLabels: {env: prod}}}, clusterRoles: [edit]}]}"),
	} {
		request, err := e.WriteRequest(report.Scenario{Policy: policy}, 0, engine.Options{})
		if got := leadingOutcome(e, report.Scenario{Policy: policy, Request: request}); err != nil || got != report.OutcomeApplies {
			t.Errorf("%s (%v) for\n%s\n%s", got, err, policy, request)
		}
	}
}

func TestAComparisonTriesTheScenariosOwnObject(t *testing.T) {
	second := 1
	drawn, _ := drawMap(t, newEngine(), readExample("cel-migration"), engine.Map{Other: &second})
	if !slices.ContainsFunc(drawn.Panels, func(panel report.Panel) bool {
		return panel.Kind == "ConfigMap (your object)" && panel.Operation == "CREATE" && panel.Rows[0][0].Differs
	}) {
		t.Errorf("no table shows that only the rewrite selects draft-prices: %s", drawn.Comparison)
	}
}

func TestACellReplacesOnlyTheSelectedRequest(t *testing.T) {
	const before = "kind: List\nitems:\n# first\n- {apiVersion: v1, kind: Secret, metadata: {name: a}}\n- no request\n- "
	const own = "apiVersion: v1\n  kind: ConfigMap\n  metadata:\n    name: b # mine\n    namespace: team-a"
	const after = "\n# last\n---\n{apiVersion: v1, kind: Secret, metadata: {name: c}}\n"
	e, chosen := newEngine(), engine.Map{Request: 1}
	scenario := report.Scenario{Policy: matching("kinds: [ConfigMap], namespaces: [team-a]"), Request: before + own + after}
	_, cells := drawMap(t, e, scenario, chosen)
	for _, cell := range cells {
		text, err := e.CellRequest(scenario, chosen, cell.ID, engine.Options{})
		if err != nil || !strings.HasPrefix(text, before) || !strings.HasSuffix(text, after) || !strings.Contains(text, "name: b # mine") {
			t.Fatalf("cell %d (%v) gives\n%s", cell.ID, err, text)
		}
		if results := e.Evaluate(scenario.WithText(report.SourceRequest, text), engine.Options{}).Results; len(results) != 3 || results[1].Outcome != cell.Outcome {
			t.Errorf("the cell says %s:\n%s", cell.Outcome, text)
		}
	}
}

func TestAWrittenRequestJoinsWhatWasTyped(t *testing.T) {
	e, scenario := newEngine(), report.Scenario{Policy: matching("kinds: [ConfigMap]"), Request: "# to do: the staging ConfigMap"}
	text, err := e.WriteRequest(scenario, 0, engine.Options{})
	if got := leadingOutcome(e, scenario.WithText(report.SourceRequest, text)); got != report.OutcomeApplies || !strings.HasPrefix(text, scenario.Request) {
		t.Errorf("%s (%v) for\n%s", got, err, text)
	}
}
