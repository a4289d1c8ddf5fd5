package main

import (
	"encoding/json"
	"os"

	"whymatch/engine/report"
)

// constants are the values that esbuild puts in place of the BUILD_ names in web/src/assets.
type constants map[string]string

func (c constants) set(name string, value any) {
	encoded, _ := json.Marshal(value) // always plain data
	c["BUILD_"+name] = string(encoded)
}

func readConstants() (constants, error) {
	manifest, err := os.ReadFile("package.json")
	if err != nil {
		return nil, err
	}
	var pkg struct{ Version string }
	if err := json.Unmarshal(manifest, &pkg); err != nil {
		return nil, err
	}
	examples, err := readExamples()
	if err != nil {
		return nil, err
	}
	c := constants{}
	c.set("VERSION", pkg.Version)
	c.set("TARGET", report.Target)
	c.set("FIRST_EXAMPLE", examples[0])
	c.set("ASSETS", map[string]asset{})
	c.set("ROOT", "./")
	return c, nil
}
