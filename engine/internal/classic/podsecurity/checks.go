package podsecurity

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"whymatch/engine/internal/base/collect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"
)

// Kyverno: evaluatePSS in pkg/pss/evaluate.go.

var allChecks = sync.OnceValue(policy.DefaultChecks)

// failure is a check that a Pod fails.
type failure struct {
	check  policy.Check
	reason string
	// violations are all that the check has found, and listed are those that Kyverno's message still names.
	violations, listed []*violation
}

// violation is one field at fault.
type violation struct {
	of *failure
	// cause is nil for a check that names no fields.
	cause *field.Error
	// path leads from the Pod's top to the field. Field is how a `restrictedField` spells it.
	path  []any
	field string
	// container is nil for a field of the Pod itself.
	container  *corev1.Container
	pardonedBy *exclusion
}

func (f *failure) stands() bool { return slices.ContainsFunc(f.violations, (*violation).stands) }

func (v *violation) stands() bool { return v.pardonedBy == nil }

func (f *failure) control() control { return controls[f.check.ID] }

// checks are those of the level. Kyverno takes every level but `baseline` for `restricted`.
func (j *judgement) checks() []policy.Check {
	return slices.DeleteFunc(slices.Clone(allChecks()), func(check policy.Check) bool {
		return j.level() == string(api.LevelBaseline) && check.Level != api.LevelBaseline
	})
}

func (j *judgement) check() (failures []*failure) {
	for _, check := range j.checks() {
		if f := j.run(check, &j.pod.PodTemplateSpec); f != nil {
			failures = append(failures, f)
		}
	}
	return failures
}

// run returns nil if the Pod passes. A check that is newer than the version runs too, in its first form.
func (j *judgement) run(check policy.Check, p *corev1.PodTemplateSpec) *failure {
	form := check.Versions[0]
	for _, later := range check.Versions[1:] {
		if !j.version.Older(later.MinimumVersion) {
			form = later
		}
	}
	result := form.CheckPod(&p.ObjectMeta, &p.Spec, policy.WithFieldErrors())
	if result.Allowed {
		return nil
	}
	f := &failure{check: check, reason: result.ForbiddenReason}
	if result.ErrList == nil {
		f.violations = j.probeHosts(f)
		return f
	}
	for _, cause := range *result.ErrList {
		path := parsePath(cause.Field)
		f.violations = append(f.violations, &violation{
			of: f, cause: cause, path: path, field: digits.ReplaceAllString(cause.Field, "*"), container: containerAt(&p.Spec, path),
		})
	}
	sortAnnotations(f.violations)
	f.listed = slices.Clone(f.violations)
	return f
}

// Kyverno replaces the digits in an annotation's key too.
var digits = regexp.MustCompile(`\d+`)

// sortAnnotations gives an order to what the library takes from a map, and puts last.
func sortAnnotations(violations []*violation) {
	if first := slices.IndexFunc(violations, (*violation).isOfAnnotation); first >= 0 {
		collect.Sort(violations[first:], func(a, b *violation) int { return strings.Compare(a.cause.Field, b.cause.Field) })
	}
}

func (v *violation) isOfAnnotation() bool { return v.path[0] == "metadata" }

var probeHandlers = []string{"livenessProbe", "readinessProbe", "startupProbe", "lifecycle.postStart", "lifecycle.preStop"}

// probeHosts finds the fields for the one check that does not name them.
func (j *judgement) probeHosts(f *failure) (violations []*violation) {
	for _, list := range containerLists {
		for i := range j.pod.node.Get("spec", list).Items() {
			for _, handler := range probeHandlers {
				for _, action := range []string{"httpGet", "tcpSocket"} {
					path := parsePath("spec." + list + "[" + strconv.Itoa(i) + "]." + handler + "." + action + ".host")
					if j.pod.place(path).Node.Str() != "" {
						violations = append(violations, &violation{of: f, path: path})
					}
				}
			}
		}
	}
	if violations == nil { // the decoder has taken a key in another case
		return []*violation{{of: f, path: []any{"spec", "containers"}}}
	}
	return violations
}

// values are what an exclusion's `values` must cover. Most absent fields have none.
func (v *violation) values() []string {
	if v.cause == nil {
		return nil
	}
	switch value := v.cause.BadValue.(type) {
	case bool:
		return []string{strconv.FormatBool(value)}
	case int:
		return []string{strconv.Itoa(value)}
	case []string:
		return value
	case string:
		if value != "" {
			return []string{value}
		}
	}
	return nil
}
