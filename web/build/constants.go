package main

import (
	"encoding/json"

	"whymatch"
	"whymatch/engine/report"
)

// constants are the values that esbuild puts in place of the BUILD_ names in web/src/assets.
type constants map[string]string

func (c constants) set(name string, value any) {
	encoded, _ := json.Marshal(value) // always plain data
	c["BUILD_"+name] = string(encoded)
}

func readConstants() (constants, error) {
	examples, err := readExamples()
	if err != nil {
		return nil, err
	}
	c := constants{}
	c.set("VERSION", whymatch.Version())
	c.set("TARGET", report.Target)
	c.set("FIRST_EXAMPLE", examples[0])
	c.set("ASSETS", map[string]asset{})
	c.set("ROOT", "./")
	return c, nil
}
