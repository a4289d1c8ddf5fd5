package lint

import (
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/report"
)

var versionAsNumber = Check{Code: "version-as-number", Run: findVersionAsNumber}

var twoPartVersion = lazy.Regexp(`^\d+\.\d+$`)

func findVersionAsNumber(p *pass) {
	for _, c := range p.preconditions {
		if text := c.value.Str(); c.testsEquality() && twoPartVersion().MatchString(text) && strings.Contains(strings.ToLower(c.key.Str()), "version") {
			p.Warn(c.value.Range(), "`%s` compares strings that look like numbers by their value, so %s also equals %s. Use `AnyIn` or `AnyNotIn` with a list, which compare text.",
				c.operator, report.Code(text), report.Code(text+"0"))
		}
	}
}
