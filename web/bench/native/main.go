// Command native times the engine, built for this machine, on each case of standard input.
package main

import (
	"encoding/json"
	"log"
	"os"
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
)

func main() {
	e := engine.New()
	cases, times := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for cases.More() {
		var c struct {
			Name string
			report.Scenario
		}
		if err := cases.Decode(&c); err != nil {
			log.Fatal(err)
		}
		start := time.Now()
		e.Evaluate(c.Scenario, engine.Options{Trace: true, Now: start})
		if err := times.Encode(map[string]any{"name": c.Name, "microseconds": time.Since(start).Microseconds()}); err != nil {
			log.Fatal(err)
		}
	}
}
