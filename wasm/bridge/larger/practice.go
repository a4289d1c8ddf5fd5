package larger

import (
	"whymatch/engine"
	"whymatch/engine/practice"
	"whymatch/engine/practice/cli"
	"whymatch/engine/report"
	"whymatch/wasm/bridge"
)

// Attempt is a test file that was written for a task.
type Attempt struct {
	Task cli.Task `json:"task"`
	Test string   `json:"test"`
}

// drill has the forms that the core's lacks.
func drill(e *engine.Engine, _ report.Scenario, params bridge.DrillParams) (practice.Drill, error) {
	return cli.Forms(e).NewDrill(bridge.JudgeWith(e), params.Seed, params.Idea)
}

func markTest(e *engine.Engine, _ report.Scenario, attempt Attempt) (cli.Mark, error) {
	return attempt.Task.Mark(e, attempt.Test), nil
}
