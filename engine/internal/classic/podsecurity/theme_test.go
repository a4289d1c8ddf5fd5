package podsecurity

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"whymatch/engine/verify/agreement/random"
)

// Only what the random theme draws is compared with Kyverno.
func TestTheRandomThemeDrawsAllOfTheTables(t *testing.T) {
	var scenarios []string
	requireTogether := func(words ...string) {
		for seed := range 1500 {
			if seed == len(scenarios) {
				s := random.Scenario("pod-security", seed)
				scenarios = append(scenarios, s.Policy+s.Request)
			}
			if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(scenarios[seed], word) }) {
				return
			}
		}
		t.Errorf("no scenario has %q", words)
	}

	for _, c := range checks {
		if !c.namesNoFields {
			requireTogether(c.control)
		}
	}
	values := allowlist{"name: windows": windowsSince, "host: db": 0}
	for _, value := range slices.Concat(defaultCapabilities, safeVolumeTypes) {
		values[value] = 0
	}
	maps.Copy(values, seLinuxTypes)
	maps.Copy(values, safeSysctls)
	for value, since := range values {
		requireTogether(value)
		if since > 0 {
			requireTogether(value, "version: "+(since-1).String())
			requireTogether(value, "version: "+since.String())
		}
	}
}
