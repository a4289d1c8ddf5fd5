package assist

import (
	"strconv"
	"testing"

	"whymatch/engine"
	celext "whymatch/engine/cel"
	"whymatch/engine/internal/doc"
	"whymatch/engine/report"
)

func TestEveryCELExampleIsTrue(t *testing.T) {
	const policy = celPolicy + `  matchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE]}]
  validations: [{expression: "true"}]
  matchConditions:
  - name: example
    expression: `
	e := engine.New(engine.WithCEL(celext.Extension{}))
	celFunctions().Walk(func(entry *doc.Node) {
		if entry.Kind() != doc.List {
			return
		}
		example := entry.Strings()[1]
		answer := e.Evaluate(report.Scenario{Policy: "metadata: {name: p}\n" + policy + strconv.Quote(example), Request: deployment}, engine.Options{})
		if entry.Len() != 2 || len(answer.Results) != 1 || answer.Results[0].Outcome != report.OutcomeApplies {
			t.Errorf("%s: %+v", example, answer.Results)
		}
	})
}
