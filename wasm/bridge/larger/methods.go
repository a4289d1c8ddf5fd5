// Package larger lists the methods that only the larger module has, because no first answer needs them.
package larger

import (
	"maps"
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
	"whymatch/wasm/bridge"
	"whymatch/wasm/bridge/suites"
)

// Methods returns them.
func Methods() map[string]bridge.Method {
	methods := maps.Clone(suites.Methods)
	methods["compare"] = bridge.DefineFull(compare)
	methods["drill"] = bridge.DefineFull(drill)
	methods["markTest"] = bridge.DefineFull(markTest)
	return methods
}

func compare(e *engine.Engine, s report.Scenario, rivals engine.Rivals) (report.Comparison, error) {
	return e.CompareRules(s, rivals, engine.Options{Now: time.Now()})
}
