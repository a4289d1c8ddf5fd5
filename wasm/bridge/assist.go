package bridge

import (
	"whymatch/engine/assist"
	"whymatch/engine/report"
)

func complete(_ *Engine, s report.Scenario, cursor assist.Cursor) (assist.Suggestions, error) {
	return assist.Complete(s, cursor), nil
}

func describe(_ *Engine, s report.Scenario, cursor assist.Cursor) (assist.Suggestions, error) {
	return assist.Describe(s, cursor), nil
}

func requestChoices(_ *Engine, s report.Scenario, control assist.Control) (assist.Menu, error) {
	return assist.Choices(s, control)
}

func changeRequest(_ *Engine, s report.Scenario, change assist.Change) (report.Fix, error) {
	return assist.Edit(s, change)
}
