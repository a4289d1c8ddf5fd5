package library

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blang/semver/v4"
	"github.com/google/cel-go/cel"
)

var version = opaqueSort(cel.ObjectType("kubernetes.Semver"), semver.Version.EQ)

func versions() Library {
	strict := func(written string) (semver.Version, error) { return parseVersion(written, false) }
	part := func(name string, of func(semver.Version) uint64) cel.EnvOption {
		return method(name, version, integer, func(v semver.Version) int64 { return int64(of(v)) })
	}
	return slices.Concat(parser("semver", "isSemver", version, strict), ordered(version, semver.Version.Compare), Library{
		function2("semver", text, truth, version, parseVersion),
		function2("isSemver", text, truth, truth, func(written string, normalize bool) (bool, error) {
			_, err := parseVersion(written, normalize)
			return err == nil, nil
		}),
		part("major", func(v semver.Version) uint64 { return v.Major }),
		part("minor", func(v semver.Version) uint64 { return v.Minor }),
		part("patch", func(v semver.Version) uint64 { return v.Patch }),
	})
}

// parseVersion can first normalize: drop a "v" and leading zeros, and fill in missing parts.
func parseVersion(written string, normalize bool) (semver.Version, error) {
	parse := semver.Parse
	if normalize && written == strings.TrimSpace(written) { // Kubernetes forgives all that this does but spaces
		parse = semver.ParseTolerant
	}
	v, err := parse(written)
	if err != nil {
		return v, fmt.Errorf("%q is not a semantic version", written)
	}
	return v, nil
}
