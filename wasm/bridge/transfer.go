package bridge

import (
	"whymatch/engine/redact"
	"whymatch/engine/report"
	"whymatch/engine/transfer"
)

func fromPlayground(_ *Engine, _ report.Scenario, fields transfer.PlaygroundFields) (transfer.Converted, error) {
	return transfer.FromPlayground(fields), nil
}

// redactor outlives a call, because the address is checked again after each edit.
var redactor redact.Redactor

func redactScenario(_ *Engine, s report.Scenario, _ struct{}) (redact.Redaction, error) {
	return redactor.Redact(s), nil
}

func sortFiles(_ *Engine, s report.Scenario, files []transfer.File) (transfer.Sorted, error) {
	return transfer.Sort(files, s.Policy), nil
}
