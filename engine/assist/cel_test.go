package assist

import (
	"strconv"
	"testing"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

func TestEveryCELExampleIsTrue(t *testing.T) {
	const policy = celPolicy + `  matchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE]}]
  validations: [{expression: "true"}]
  matchConditions:
  - name: example
    expression: `
	e := full.New()
	celFunctions().Walk(func(entry *yamlnode.Node) {
		if entry.Kind() != yamlnode.List {
			return
		}
		example := entry.Strings()[1]
		answer := e.Evaluate(report.Scenario{Policy: "metadata: {name: p}\n" + policy + strconv.Quote(example), Request: deployment}, engine.Options{})
		if entry.Len() != 2 || len(answer.Results) != 1 || answer.Results[0].Outcome != report.OutcomeApplies {
			t.Errorf("%s: %+v", example, answer.Results)
		}
	})
}
