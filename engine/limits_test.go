package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

func aliasBomb() string {
	text := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for level := 1; level < 12; level++ {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", level, strings.Repeat(fmt.Sprintf("*a%d, ", level-1), 10))
	}
	return text
}

func TestALimitIsAProblemAndTheNextEvaluationWorks(t *testing.T) {
	usual := report.Scenario{Policy: matching("kinds: [ConfigMap]"), Request: configMap("team-a")}
	withRequest := func(text string) report.Scenario { return report.Scenario{Policy: usual.Policy, Request: text} }
	e := newEngine()
	for name, scenario := range map[string]report.Scenario{
		"size":          withRequest(strings.Repeat("# padding\n", 900_000)),
		"flow nesting":  withRequest(strings.Repeat("[", 100_000)),
		"block nesting": withRequest(strings.Repeat("- ", 201) + "x"),
		"aliases":       withRequest(aliasBomb()),
		"aliased text":  withRequest("a: &a " + strings.Repeat("x", 100_000) + "\nb: [" + strings.Repeat("*a, ", 200) + "]"),
		"alias cycle":   withRequest("a: &a [*a]"),
		"results":       {Policy: strings.Repeat(usual.Policy+"---\n", 450), Request: strings.Repeat(usual.Request+"---\n", 450)},
	} {
		t.Run(name, func(t *testing.T) {
			answer := e.Evaluate(scenario, engine.Options{Trace: true})
			if problem := requireProblem(t, answer, report.CodeLimitExceeded); problem.Line == 0 || len(answer.Results) > 0 {
				t.Errorf("%+v with %d results", problem, len(answer.Results))
			}
			if got := outcomesOf(e.Evaluate(usual, engine.Options{})); got != "applies" {
				t.Errorf("afterwards: %q", got)
			}
		})
	}
}

func nested(open, core, shut string, depth int) string {
	return strings.Repeat(open, depth) + core + strings.Repeat(shut, depth)
}

// aliased is a request that comes to exactly so many nodes, or so many bytes, with its aliases expanded.
func aliased(total int, unit string, unitSize, fixedSize int, filler func(int) string) string {
	copies := (total - fixedSize) / unitSize
	rest := total - fixedSize - copies*unitSize
	return "{apiVersion: v1, kind: ConfigMap, a: [&a " + unit + strings.Repeat(", *a", copies-1) + "], b: " + filler(rest) + "}"
}

func withNodes(total int) string {
	const fixed = 9 // the root, four keys and four values
	list := func(items int) string { return "[" + strings.Repeat("x,", items) + "]" }
	return aliased(total, list(999), 1000, fixed, list)
}

func withBytes(total int) string {
	const fixed = len("apiVersion" + "v1" + "kind" + "ConfigMap" + "a" + "b")
	text := func(bytes int) string { return "'" + strings.Repeat("x", bytes) + "'" }
	return aliased(total, text(10_000), 10_000, fixed, text)
}

func TestLimitsOnATextHoldExactly(t *testing.T) {
	start := configMap("team-a")
	for name, c := range map[string]struct {
		limit   int
		request func(amount int) string
	}{
		"size":           {8 << 20, func(n int) string { return start + "#" + strings.Repeat("x", n-len(start)-1) }},
		"flow lists":     {200, func(n int) string { return start + "deep: " + nested("[", "", "]", n-1) }},
		"flow maps":      {200, func(n int) string { return start + "deep: " + nested("{a: ", "x", "}", n-1) }},
		"block lists":    {200, func(n int) string { return start + "deep:\n  " + strings.Repeat("- ", n-1) + "x" }},
		"aliased levels": {200, func(n int) string { return start + "a: &a [[x]]\nb: " + nested("[", "*a", "]", n-3) }},
		"aliased nodes":  {2_000_000, withNodes},
		"aliased bytes":  {16 << 20, withBytes},
	} {
		t.Run(name, func(t *testing.T) {
			policy := matching("kinds: [ConfigMap]")
			if got := outcomesOf(evaluate(report.Scenario{Policy: policy, Request: c.request(c.limit)})); got != "applies" {
				t.Errorf("at the limit: %q", got)
			}
			requireProblem(t, evaluate(report.Scenario{Policy: policy, Request: c.request(c.limit + 1)}), report.CodeLimitExceeded)
		})
	}
}

func TestTheLimitOnResultsHoldsExactly(t *testing.T) {
	results := func(rules, requests int) report.Report {
		return newEngine().Evaluate(report.Scenario{
			Policy:  strings.Repeat(matching("kinds: [Secret]")+"---\n", rules),
			Request: strings.Repeat(configMap("team-a")+"---\n", requests),
		}, engine.Options{})
	}
	if got := len(results(400, 500).Results); got != 200_000 {
		t.Errorf("%d results", got)
	}
	requireProblem(t, results(489, 409), report.CodeLimitExceeded) // 200,001
}
