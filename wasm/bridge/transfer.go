package bridge

import (
	"whymatch/engine/report"
	"whymatch/engine/transfer"
)

func fromPlayground(_ *Engine, _ report.Scenario, fields transfer.PlaygroundFields) (transfer.Converted, error) {
	return transfer.FromPlayground(fields), nil
}

func redact(_ *Engine, s report.Scenario, _ struct{}) (transfer.Redacted, error) {
	return transfer.Redact(s), nil
}

func sortFiles(_ *Engine, _ report.Scenario, files []transfer.File) (transfer.Sorted, error) {
	return transfer.Sort(files), nil
}
