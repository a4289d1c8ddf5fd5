package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/classic/variable"
)

var wildcardInKey = Check{Code: "wildcard-in-key", Run: findWildcardInKey}

// A lone `*` is left alone: authors do compare it with a value that may be `*` itself.
func findWildcardInKey(p *pass) {
	for _, c := range p.preconditions {
		if key := c.key.Str(); c.testsEquality() && key != "*" && strings.Contains(key, "*") && !strings.Contains(key, "{{") && variable.Has(c.value.Str()) {
			p.Warn(c.key.Range(), "`%s` reads wildcards in `value` only, so this `*` is an ordinary character. Swap the key and the value.", c.operator).
				Fix("Swap", "the key and the value", slices.Concat(edit.Replace(c.key, c.value), edit.Replace(c.value, c.key)))
		}
	}
}
