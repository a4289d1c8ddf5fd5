package bridge

import (
	"whymatch/engine/redact"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
)

func fromPlayground(_ *Engine, _ report.Scenario, fields sorting.PlaygroundFields) (sorting.Converted, error) {
	return sorting.FromPlayground(fields), nil
}

// redactor outlives a call, because the address is checked again after each edit.
var redactor redact.Redactor

func redactScenario(_ *Engine, s report.Scenario, _ struct{}) (redact.Redaction, error) {
	return redactor.Redact(s), nil
}

func sortFiles(_ *Engine, s report.Scenario, files []sorting.File) (sorting.Sorted, error) {
	return sorting.Sort(files, s.Policy), nil
}
