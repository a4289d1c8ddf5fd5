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
		"wildcard": {
			Policy:  matching("kinds: [ConfigMap], names: ['" + strings.Repeat("*a", 5000) + "b']"),
			Request: strings.Replace(usual.Request, "settings", strings.Repeat("a", 10_000), 1),
		},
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

func TestNestingAtTheLimitIsRead(t *testing.T) {
	request := configMap("team-a") + "deep: " + strings.Repeat("[", 199) + strings.Repeat("]", 199)
	if got := outcomesOf(evaluate(report.Scenario{Policy: matching("kinds: [ConfigMap]"), Request: request})); got != "applies" {
		t.Error(got)
	}
}
