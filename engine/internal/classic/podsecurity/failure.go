package podsecurity

import "slices"

// Kyverno: evaluatePSS in pkg/pss/evaluate.go.

// failure is a check that a Pod fails.
type failure struct {
	*check
	// violations are all that the check has found, and listed are those that Kyverno's message still names.
	violations, listed []*violation
}

func (f *failure) stands() bool { return slices.ContainsFunc(f.violations, (*violation).stands) }

// runChecks takes every level but `baseline` for `restricted`, as Kyverno does.
func (j *judgement) runChecks() (failures []*failure) {
	for _, c := range checks {
		if c.isRestricted && j.level() == "baseline" {
			continue
		}
		if f := c.run(j.pod, j.version); f != nil {
			failures = append(failures, f)
		}
	}
	return failures
}

// run returns nil if the Pod passes. A check that is newer than the version runs too.
func (c *check) run(p *pod, v version) *failure {
	if c.sparesWindows && v >= windowsSince && p.isWindows() {
		return nil
	}
	f := &failure{check: c, violations: c.find(p, v)}
	if len(f.violations) == 0 {
		return nil
	}
	for _, found := range f.violations {
		found.of = f
	}
	if !c.namesNoFields {
		f.listed = slices.Clone(f.violations)
	}
	return f
}
