package lint

import (
	"fmt"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

var dottedKey = Check{Code: "dotted-key", Run: findDottedKey}

// A label's value is a string, so a path that goes on after its key can only be a key with dots.
func findDottedKey(p *pass) {
	for _, c := range p.preconditions {
		for _, u := range c.uses {
			for _, path := range u.parsed.Paths() {
				i := labelAt(path)
				if i == 0 || i+1 == len(path) {
					continue
				}
				steps := collect.Map(path[i:], func(step any) string { return fmt.Sprint(step) })
				key := show.Path(jmespath.Path{strings.Join(steps, ".")})
				p.Warn(u.at(), "Each dot is read as a step into a map, so this never finds the key %s. Put the whole key in double quotes.", report.Code(key)).
					Fix("Write", report.Code(key), u.replace(show.Path(path[i:]), key))
			}
		}
	}
}
