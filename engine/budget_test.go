package engine_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

const (
	onConfigMaps = "match: {any: [{resources: {kinds: [ConfigMap]}}]}"
	exceptionsOn = "features: {policyExceptions: {enabled: true, namespace: '*'}}"
	// hugeQuantity is past a limit of whymatch at once, and the API server can compile it.
	hugeQuantity = "quantity('1e100000000').isInteger()"
)

var runaway = "{{ request.name" + strings.Repeat(" | [@, @]", 30) + " }}"

func conditionOf(key, operator string, value any) string {
	written, _ := json.Marshal(map[string]any{"key": key, "operator": operator, "value": value})
	return string(written)
}

func requiring(conditions ...string) string {
	return policyFor(onConfigMaps + ", preconditions: {all: [" + strings.Join(conditions, ", ") + "]}")
}

func requiringCEL(expressions ...string) string {
	text := `apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata: {name: guard}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE]}]}
  validations: [{expression: "true"}]
  failurePolicy: Ignore
  matchConditions:
`
	for i, expression := range expressions {
		text += fmt.Sprintf("  - {name: c%d, expression: %q}\n", i, expression)
	}
	return text
}

func exceptionFor(fields string) string {
	return `---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {name: waiver, namespace: team-a}
spec: {background: false, exceptions: [{policyName: guard, ruleNames: [check]}], ` + fields + "}\n"
}

func holding(value string) string {
	return configMap("team-a") + "data: {a: " + strconv.Quote(value) + "}\n"
}

func annotatedWith(value string) string {
	return configMap("team-a") + "  annotations: {a: " + strconv.Quote(value) + "}\n"
}

func prose(bytes int) string {
	const line = "the quick brown fox jumps over 13 lazy dogs\n"
	return strings.Repeat(line, bytes/len(line))
}

// costlyEntries have wildcards that together use up a budget on slowAnnotation.
func costlyEntries(kind string) string {
	entry := "{resources: {kinds: [" + kind + "], annotations: {a: '*" + strings.Repeat("a?", 30) + "b*'}}}, "
	return strings.Repeat(entry, 5)
}

var slowAnnotation = annotatedWith(strings.Repeat("a", 250_000))

// largeObjectScenarios are ordinary rules that apply to an object of 1 MiB.
func largeObjectScenarios() map[string]report.Scenario {
	const size, value = 1<<20 - 1000, "request.object.data.a"
	text := holding(prose(size))
	times := func(count int, expression, operator string, other any) string {
		return requiring(slices.Repeat([]string{conditionOf("{{ "+expression+" }}", operator, other)}, count)...)
	}
	list := holding("[" + strings.Repeat(`{"name": "web", "port": 80}, `, size/30) + "1]")
	return map[string]report.Scenario{
		"wildcard":          {Policy: times(20, value, "NotEquals", "*BEGIN RSA PRIVATE KEY*"), Request: text},
		"wildcards":         {Policy: times(5, value, "AnyNotIn", []string{"*a*b*c*Z*", "*?e ??? PRIVATE KEY*"}), Request: text},
		"pattern_match":     {Policy: times(5, "pattern_match('*a*b*c*', "+value+")", "Equals", true), Request: text},
		"regex_match":       {Policy: times(3, `regex_match('(?i)(password|secret|token)\s*[:=]\s*\S+', `+value+")", "Equals", false), Request: text},
		"regex_replace_all": {Policy: times(3, `regex_replace_all('\s+', `+value+", '_')", "NotEquals", "x"), Request: text},
		"to_string":         {Policy: times(20, "contains(to_string(request.object), 'BEGIN')", "Equals", false), Request: text},
		"split":             {Policy: times(10, "length(split("+value+", ' '))", "GreaterThan", 1), Request: text},
		"parse_json":        {Policy: times(5, "length(parse_json("+value+"))", "GreaterThan", 1), Request: list},
		"parse_yaml":        {Policy: times(2, "length(parse_yaml("+value+"))", "GreaterThan", 1), Request: list},
		"base64_decode": {
			Policy:  times(20, "base64_decode("+value+")", "NotEquals", "*BEGIN*"),
			Request: holding(base64.StdEncoding.EncodeToString([]byte(prose(size * 3 / 4)))),
		},
		"a ConfigMap of the cluster": {
			Policy: policyFor(onConfigMaps + ", context: [{name: c, configMap: {name: settings, namespace: team-a}}], preconditions: {all: [" +
				conditionOf("{{ regex_match('(?i)(password|secret|token) *= *[a-z]+', c.data.a) }}", "Equals", false) + "]}"),
			Request: configMap("team-b"),
			Cluster: text,
		},
		"match": {
			Policy:  matching("kinds: [ConfigMap], annotations: {a: '*BEGIN RSA PRIVATE KEY*'}"),
			Request: annotatedWith(prose(size) + "BEGIN RSA PRIVATE KEY"),
		},
		"CEL matches": {Policy: requiringCEL("!object.data.a.matches('BEGIN [A-Z]+ PRIVATE KEY')", "!object.data.a.contains('BEGIN RSA')"), Request: text},
		"CEL findAll": {Policy: requiringCEL("object.data.a.findAll('[0-9]+').size() < object.data.a.split(' ').size()"), Request: text},
		"CEL JSON":    {Policy: requiringCEL("json.unmarshal(object.data.a).size() > 0 && json.unmarshal(object.data.a)[0].port == 80"), Request: list},
	}
}

func TestOrdinaryRulesWorkOnALargeObject(t *testing.T) {
	e := newEngine()
	for name, scenario := range largeObjectScenarios() {
		if answer := e.Evaluate(scenario, engine.Options{}); outcomesOf(answer) != "applies" {
			t.Errorf("%s: %.500v %.500v", name, answer.Results, answer.Problems)
		}
	}
}

func TestLargeRequestsLeaveTheSmallOnesAlone(t *testing.T) {
	answer := evaluate(report.Scenario{
		Policy:  requiring(conditionOf("{{ regex_match('password', request.object.data.a) }}", "Equals", false)),
		Request: strings.Repeat(holding(prose(990_000))+"---\n", 4) + strings.Repeat(holding(prose(6000))+"---\n", 20),
	})
	if got := outcomesOf(answer); strings.Count(got, "applies") != 24 {
		t.Error(got)
	}
}

func TestNoWildcardIsTooLongForOneMatch(t *testing.T) {
	pattern := strings.Repeat("*a", 5000) + "*" + strings.Repeat("a?", 2000) + "b*"
	name := strings.Repeat("a", 20_000)
	for want, scenario := range map[string]report.Scenario{
		"applies":     {Policy: matching("kinds: [ConfigMap], names: ['" + pattern + "']")},
		"not-matched": {Policy: matching("kinds: [ConfigMap], names: ['" + pattern + "c']")},
		"filtered":    {Policy: matching("kinds: [ConfigMap]"), Cluster: "config: {resourceFilters: ['[ConfigMap,*," + pattern + "]']}"},
	} {
		scenario.Request = strings.Replace(configMap("team-a"), "settings", name+"b", 1)
		if got := outcomesOf(evaluate(scenario)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPastOurLimitOneResultIsUnknown(t *testing.T) {
	stopped := conditionOf(runaway, "Equals", "a")
	everyMap := matching("kinds: [ConfigMap]")
	inWebhook := strings.Replace(everyMap, "spec:\n", "spec:\n  webhookConfiguration: {failurePolicy: Ignore, matchConditions: [{name: a, expression: \""+hugeQuantity+"\"}]}\n", 1)
	const delivered, unknown = report.DeliveryDelivered, report.DeliveryUnknown
	for name, c := range map[string]struct {
		policy   string
		delivery report.Delivery
	}{
		"a precondition":      {requiring(stopped), delivered},
		"a default":           {requiring(conditionOf(strings.Replace(runaway, " }}", " || 'a' }}", 1), "Equals", "a")), delivered},
		"a deep expression":   {requiring(conditionOf("{{ "+nested("(", "request.name", ")", 500)+" }}", "Equals", "a")), delivered},
		"a quantity":          {requiring(conditionOf("1e100000000", "GreaterThan", "1")), delivered},
		"match":               {policyFor("match: {any: [" + costlyEntries("ConfigMap") + "]}"), delivered},
		"exclude":             {policyFor(onConfigMaps + ", exclude: {any: [" + costlyEntries("ConfigMap") + "]}"), delivered},
		"an exception":        {everyMap + exceptionFor("match: {any: ["+costlyEntries("ConfigMap")+"]}"), delivered},
		"its conditions":      {everyMap + exceptionFor(onConfigMaps+", conditions: {all: ["+stopped+"]}"), delivered},
		"CEL in Kyverno":      {requiringCEL("json.unmarshal('" + nested("[", "", "]", 201) + "') == 1"), delivered},
		"CEL at the server":   {requiringCEL(hugeQuantity), unknown},
		"a webhook condition": {inWebhook, unknown},
	} {
		t.Run(name, func(t *testing.T) {
			beside := strings.Replace(everyMap, "guard", "other", 1)
			scenario := report.Scenario{Policy: c.policy + "---\n" + beside, Request: slowAnnotation, Cluster: exceptionsOn}
			answer := evaluate(scenario)
			if got := outcomesOf(answer); got != "unknown applies" {
				t.Fatalf("%s: %.300v", got, answer.Problems)
			}
			result := answer.Results[0]
			if !result.PastLimit || result.Delivery != c.delivery || !strings.Contains(result.Summary, "limit of whymatch, not of Kyverno") {
				t.Errorf("%+v", result)
			}
			notes := result.Trace.Notes
			if len(notes) != 1 || notes[0].Code != report.CodeLimitExceeded || !strings.Contains(result.Trace.Recorded, "whymatch stopped") {
				t.Errorf("%s %+v", result.Trace.Recorded, notes)
			}
			if problem := requireProblem(t, answer, "The outcome is `unknown`"); problem.Code != report.CodeLimitExceeded || problem.Range != result.At || problem.IsZero() {
				t.Errorf("%+v", problem)
			}
		})
	}
}

func TestATraceDoesNotSpendTheBudgetOfAVerdict(t *testing.T) {
	policy := policyFor("match: {any: [" + costlyEntries("Secret") + "{resources: {kinds: [ConfigMap], names: ['set*']}}]}")
	if got := outcomesOf(evaluate(report.Scenario{Policy: policy, Request: slowAnnotation})); got != "applies" {
		t.Error(got)
	}
}

func TestAnExpressionThatWeCannotParseIsMarkedAndNotRefused(t *testing.T) {
	policy := requiring(conditionOf("{{ "+nested("(", "request.name", ")", 500)+" }}", "Equals", "a"))
	answer := evaluate(report.Scenario{Policy: policy, Request: "{apiVersion: v1, kind: Secret, metadata: {name: a}}"})
	if problem := requireProblem(t, answer, report.CodeLimitExceeded); problem.Severity != report.SeverityWarning || outcomesOf(answer) != "not-matched" {
		t.Errorf("%s with %+v", outcomesOf(answer), problem)
	}
}

func TestTheClustersLimitsStayItsAnswer(t *testing.T) {
	// Kubernetes charges a tenth of the text's length for every four characters of a pattern.
	search := func(cost int) string {
		return "!object.data.a.matches('" + strings.Repeat("z", cost/25_000) + "')"
	}
	failing := func(expressions ...string) string {
		return strings.Replace(requiringCEL(expressions...), "Ignore", "Fail", 1)
	}
	thrice := "context: [{name: c, variable: {jmesPath: '[request.object, request.object, request.object]'}}]"
	for name, c := range map[string]struct{ policy, outcome, words string }{
		"within the cost":    {failing(search(900_000)), "applies", ""},
		"an expression":      {failing(search(1_100_000)), "error", "Kubernetes' cost limit of 1,000,000"},
		"under Ignore":       {requiringCEL(search(1_100_000)), "skipped", "Kubernetes' cost limit of 1,000,000"},
		"too close to count": {failing(search(1_000_000)), "unknown", "whether a cluster lets it finish"},
		"a list":             {failing("false", search(900_000), search(900_000), search(900_000)), "error", "Kubernetes' cost limit of 2,500,000"},
		"the parser":         {failing(nested("(", "true", ")", 250)), "invalid-policy", "the cluster's CEL parser"},
		"the context": {
			policyFor(onConfigMaps + ", " + thrice + ", preconditions: {all: [" + conditionOf("{{ c }}", "Equals", "a") + "]}"),
			"error", "Kyverno's `maxContextSize`",
		},
	} {
		result := evaluate(report.Scenario{Policy: c.policy, Request: holding(strings.Repeat("a", 999_999))}).Results[0]
		if string(result.Outcome) != c.outcome || !strings.Contains(result.Summary, c.words) {
			t.Errorf("%s: %s: %s", name, result.Outcome, result.Summary)
		}
	}
}

func TestLimitsOnAConditionHoldExactly(t *testing.T) {
	const path = "request.object.metadata.name"
	evaluating := func(expression string) string {
		return requiring(conditionOf("{{ "+expression+" }}", "NotEquals", "x"))
	}
	chain := func(term, operator string) func(int) string {
		return func(n int) string { return evaluating(term + strings.Repeat(operator+term, n-1)) }
	}
	parsing := func(function string) func(int) string {
		return func(n int) string { return evaluating("length(" + function + "('" + nested("[", "", "]", n) + "'))") }
	}
	for name, c := range map[string]struct {
		limit  int
		policy func(amount int) string
	}{
		"terms of ||":    {128, chain(path, " || ")},
		"terms of &&":    {128, chain(path, " && ")},
		"terms of |":     {128, chain("@", " | ")},
		"compound terms": {128, chain("contains("+path+", 's') && "+path+" != 'x'", " || ")},
		"nesting":        {64, func(n int) string { return evaluating(nested("not_null(", "'a'", ")", n)) }},
		"length":         {64 << 10, func(n int) string { return evaluating("length('" + strings.Repeat("a", n-len("length('')")) + "')") }},
		"JSON":           {200, parsing("parse_json")},
		"YAML":           {200, parsing("parse_yaml")},
		"groups":         {200, func(n int) string { return evaluating("regex_match('" + nested("(", "a", ")", n) + "', 'a')") }},
		"exponent":       {1_000_000, func(n int) string { return requiring(conditionOf(fmt.Sprint("1e", n), "GreaterThan", "1")) }},
		"context entries": {40, func(n int) string {
			entries := "{name: e1, variable: {value: a}}"
			for i := 2; i <= n; i++ {
				entries += fmt.Sprintf(", {name: e%d, variable: {value: ['{{ e%d[0] || `1` }}']}}", i, i-1)
			}
			return policyFor(onConfigMaps + ", context: [" + entries + "], preconditions: {all: [" + conditionOf(fmt.Sprintf("{{ e%d }}", n), "NotEquals", "x") + "]}")
		}},
	} {
		at := evaluate(report.Scenario{Policy: c.policy(c.limit), Request: configMap("team-a")}).Results[0]
		past := evaluate(report.Scenario{Policy: c.policy(c.limit + 1), Request: configMap("team-a")}).Results[0]
		if at.Outcome != report.OutcomeApplies || !past.PastLimit {
			t.Errorf("%s: at the limit: %.400s\npast it: %.400s", name, at.Summary, past.Summary)
		}
	}
}

func TestAResultDependsOnItsRuleAndRequestAlone(t *testing.T) {
	search := "regex_match('z[a-z]{900}', request.object.data.a)" // about half a budget on the longest value
	policies := []string{
		matching("kinds: [ConfigMap], names: ['*t?i*']"),
		requiring(conditionOf(runaway, "Equals", "a")),
		requiring(slices.Repeat([]string{conditionOf("{{ "+search+" }}", "Equals", false)}, 3)...),
		requiring(conditionOf("{{ random('[a-z]{8}') }}", "Equals", "a")),
		requiring(conditionOf("{{ request.object.data.a }}", "GreaterThan", "1")),
		requiringCEL("!isQuantity(object.data.a)"),
		requiringCEL("json.unmarshal(object.data.a) != 1"),
	}
	for i := range policies {
		policies[i] = strings.Replace(policies[i], "guard", fmt.Sprint("p", i), 1)
	}
	requests := []string{holding("2"), holding("1e100000000"), holding(prose(12_000)), holding(nested("[", "", "]", 201)), holding("{{ request.object.data.a }}-")}

	type pair struct{ policy, request int }
	alone := map[pair]report.Result{}
	outcomes := map[report.Outcome]bool{}
	for p, policy := range policies {
		for r, request := range requests {
			result := evaluate(report.Scenario{Policy: policy, Request: request}).Results[0]
			alone[pair{p, r}] = result
			outcomes[result.Outcome] = true
		}
	}
	if !outcomes[report.OutcomeUnknown] || !outcomes[report.OutcomeApplies] {
		t.Fatalf("the outcomes are one-sided: %v", outcomes)
	}

	dice := rand.New(rand.NewPCG(11, 4))
	warm := newEngine()
	for round := range 8 {
		policyOrder := dice.Perm(len(policies))[:4]
		requestOrder := dice.Perm(len(requests))[:4]
		scenario := report.Scenario{Policy: inOrder(policies, policyOrder), Request: inOrder(requests, requestOrder)}
		traced := round%2 == 0
		for i, got := range warm.Evaluate(scenario, engine.Options{Trace: traced}).Results {
			want := alone[pair{policyOrder[got.RuleIndex], requestOrder[got.Request]}]
			if got.Outcome != want.Outcome || got.Delivery != want.Delivery || got.Summary != want.Summary {
				t.Fatalf("round %d, result %d: %s\nalone: %s", round, i, got.Summary, want.Summary)
			}
			if !traced || dice.IntN(4) > 0 {
				continue
			}
			if explained, err := warm.Explain(scenario, i, engine.Options{}); err != nil || !reflect.DeepEqual(explained, got) {
				t.Fatalf("round %d, result %d: Explain gives %+v, %v", round, i, explained, err)
			}
		}
	}
}

func inOrder(documents []string, order []int) (text string) {
	for _, i := range order {
		text += documents[i] + "---\n"
	}
	return text
}

func TestAdviceTakesALimitForNoAnswer(t *testing.T) {
	e := newEngine()
	for _, policy := range []string{requiring(conditionOf("1e100000000", "GreaterThan", "1")), requiringCEL(hugeQuantity)} {
		scenario := report.Scenario{Policy: policy, Request: configMap("team-a")}
		flips, err := e.Flips(scenario, 0, engine.Options{})
		if err != nil || len(flips) == 0 {
			t.Errorf("%d flips, %v", len(flips), err)
		}
		for _, flip := range flips {
			if got := evaluate(flip.Scenario).Results[0]; got.PastLimit || got.Outcome != flip.Outcome {
				t.Errorf("%s: %s", flip.Title, got.Summary)
			}
		}
		drawn, err := e.Coverage(scenario, engine.Map{}, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		cell := drawn.Undecided[0]
		if cell.Outcome != report.OutcomeUnknown || !strings.Contains(cell.Summary, "limit of whymatch") {
			t.Errorf("%+v", cell)
		}
	}
}
