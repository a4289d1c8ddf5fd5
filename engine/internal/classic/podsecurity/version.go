package podsecurity

import (
	"math"
	"strconv"
	"strings"
)

// version is a minor version of Kubernetes: 25 stands for v1.25.
type version int

const latest version = math.MaxInt

// parseVersion takes none for the latest. The schema refuses a version that does not parse.
func parseVersion(text string) version {
	minor, err := strconv.Atoi(strings.TrimPrefix(text, "v1."))
	if err != nil {
		return latest
	}
	return version(minor)
}

func (v version) String() string { return "v1." + strconv.Itoa(int(v)) }

// allowlist has the version from which each value is allowed.
type allowlist map[string]version

func (list allowlist) at(v version) func(string) bool {
	return func(value string) bool {
		since, isListed := list[value]
		return isListed && v >= since
	}
}
