package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var millicoresAsMinutes = Check{Code: "millicores-as-minutes", Run: findMillicoresAsMinutes}

var millicores = lazy.Regexp(`^\d+m$`)

func findMillicoresAsMinutes(p *pass) {
	for _, c := range p.preconditions {
		if !c.testsEquality() && !strings.HasPrefix(c.operator, "GreaterThan") && !strings.HasPrefix(c.operator, "LessThan") {
			continue
		}
		for _, sides := range [][2]*yamlnode.Node{{c.key, c.value}, {c.value, c.key}} {
			cpu, number := sides[0], sides[1]
			if number.Kind() == yamlnode.Number && number.Value() != int64(0) && (millicores().MatchString(cpu.Str()) || c.readsCPU(cpu)) {
				p.Warn(number.Range(), "Beside a bare number Kyverno reads `500m` as 500 minutes and %s as seconds, so half a core counts as more than one. Put the number in quotes.", report.Code(number.Written())).
					Fix("Write", show.Quote(number.Written()), edit.Replace(number, number.Written()))
			}
		}
	}
}

func (c condition) readsCPU(side *yamlnode.Node) bool {
	return slices.ContainsFunc(c.uses, func(u use) bool {
		path, _ := u.parsed.DefaultedPath()
		return u.text == side && len(path) > 0 && path[len(path)-1] == "cpu"
	})
}
