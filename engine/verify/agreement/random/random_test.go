package random

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryReferenceHasARule(t *testing.T) {
	for theme, g := range themes() {
		for name, r := range g {
			for _, c := range r.choices {
				if cells := strings.Count(c.text, cellSeparator) + 1; cells != max(1, len(r.columns)) {
					t.Errorf("%s: %s has %d cells in %q", theme, name, cells, c.text)
				}
				for _, m := range reference.FindAllStringSubmatch(c.text, -1) {
					target := g[m[2]]
					if m[1] != "#" && (target == nil || m[3] != "" && !slices.Contains(target.columns, m[3])) {
						t.Errorf("%s: %s refers to %s, which is not defined", theme, name, m[0])
					}
				}
			}
		}
	}
}

func TestASeedGivesOneScenario(t *testing.T) {
	for _, theme := range Themes() {
		for seed := range 20 {
			s := Scenario(theme, seed)
			if s != Scenario(theme, seed) || s == Scenario(theme, seed+1) {
				t.Errorf("%s/%d does not depend on its seed alone", theme, seed)
			}
			if s.Policy == "" || s.Request == "" {
				t.Errorf("%s/%d has an empty text", theme, seed)
			}
		}
	}
}
