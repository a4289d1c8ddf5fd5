package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/apiserver"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/show"
	operators "whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/report"
)

var missingKey = Check{Code: "missing-key", Run: findMissingKey}

// optionalFields are the fields of common kinds that the API server does not require. It fills some in for some kinds.
var optionalFields = strings.Fields(`labels annotations ownerReferences finalizers generateName deletionTimestamp
	hostNetwork hostPID hostIPC hostUsers hostAliases nodeName nodeSelector affinity topologySpreadConstraints
	priorityClassName runtimeClassName initContainers ephemeralContainers imagePullSecrets automountServiceAccountToken
	shareProcessNamespace readinessProbe livenessProbe startupProbe env envFrom command args limits requests
	privileged runAsUser runAsGroup runAsNonRoot fsGroup capabilities seccompProfile readOnlyRootFilesystem allowPrivilegeEscalation
	volumes volumeMounts tolerations sysctls taints storageClassName lifecycle hostPort
	tls ingressClassName externalIPs externalName loadBalancerIP loadBalancerClass loadBalancerSourceRanges
	minAvailable maxUnavailable ttlSecondsAfterFinished activeDeadlineSeconds timeZone data binaryData immutable`)

func findMissingKey(p *pass) {
	for i, c := range p.preconditions {
		for _, u := range c.uses {
			for _, path := range u.parsed.Paths() {
				if p.reportMissing(u, c, path, p.preconditions[:i]) {
					break
				}
			}
		}
	}
}

func (p *pass) reportMissing(u use, c condition, path jmespath.Path, earlier []condition) bool {
	optional := lastOptional(path)
	if optional == nil || p.ensures(optional) || slices.ContainsFunc(earlier, func(guard condition) bool { return guards(guard, optional) }) || !p.failsWithout(u, optional, path) {
		return false
	}
	subject := "the object"
	if p.isFilledIn(optional) {
		if len(p.generated) == 0 {
			return false
		}
		subject = "a controller's template, which gets fewer defaults than a Pod,"
	}
	say := p.Warn
	if p.selectsByName() { // the author knows these objects
		say = p.Advise
	}
	problem := say(u.at(), "When %s has no %s, this is an error and not false, %s. Give it a fallback with `||`, or test for the field in a condition before it.",
		subject, report.Code(show.Path(optional[2:])), p.errorConsequence())
	if _, isPlain := u.parsed.Path(); isPlain {
		fallback := "|| " + fallbackFor(c, u)
		problem.Fix("Add", report.Code(fallback), u.replace(u.Expression, u.Expression+" "+fallback))
	}
	return true
}

// lastOptional cuts a path after the last step that an object may lack.
func lastOptional(path jmespath.Path) jmespath.Path {
	if i := labelAt(path); i > 0 {
		if i+1 < len(path) {
			return nil // dotted-key's
		}
		return path
	}
	for i := len(path) - 1; inObject(path) && i >= 2; i-- {
		if name, _ := path[i].(string); slices.Contains(optionalFields, name) || path[i-1] == "data" || path[i-1] == "limits" || path[i-1] == "requests" {
			return path[:i+1]
		}
	}
	return nil
}

// isFilledIn reports whether the API server gives the field to each kind that the written rule matches.
func (p *pass) isFilledIn(path jmespath.Path) bool {
	var resources []*kube.Resource
	for _, kind := range kindsOf(filtersOf(p.written.matched...)...) {
		resources = append(resources, p.served(kind.Str())...)
	}
	return apiserver.Fills(resources, path[2:])
}

// ensures reports whether match selects only objects that have the label or annotation. The
// autogen rules read it elsewhere, but a selector turns autogen off.
func (p *pass) ensures(path jmespath.Path) bool {
	if len(path) < 4 || path[2] != "metadata" {
		return false
	}
	group, _ := path[3].(string)
	subject := strings.TrimSuffix(group, "s") + " "
	if len(path) > 4 {
		key, _ := path[4].(string)
		subject += key
	}
	return every(p.written.matched, func(matched part) bool {
		return slices.ContainsFunc(matched.region, func(c region.Constraint) bool {
			return !c.Negated && (c.Subject == subject || len(path) == 4 && strings.HasPrefix(c.Subject, subject))
		})
	})
}

// guards reports whether an earlier condition speaks of the same field. If that one can fail, it has the problem.
func guards(earlier condition, path jmespath.Path) bool {
	name, _ := path[len(path)-1].(string)
	return mentions(earlier.node, name)
}

// samples are a value of each type that a field may have.
var samples = []any{"1", []any{}, map[string]any{}, 1.0}

// failsWithout evaluates the expression on a request that lacks the optional field, and then on
// one that has the whole path, to be sure that nothing else is the cause.
func (p *pass) failsWithout(u use, optional, path jmespath.Path) bool {
	search := func(path jmespath.Path, data any) error {
		for _, step := range slices.Backward(path) {
			if name, isKey := step.(string); isKey {
				data = map[string]any{name: data}
			} else {
				data = []any{data}
			}
		}
		_, err := p.evaluator.Search(u.parsed, data, jmespath.NewBudget())
		return err
	}
	without := search(optional[:len(optional)-1], map[string]any{})
	if without == nil || jmespath.KindOf(without) == jmespath.Limit {
		return false
	}
	return slices.ContainsFunc(samples, func(sample any) bool { return search(path, sample) == nil })
}

func fallbackFor(c condition, u use) string {
	switch {
	case u.text == c.key && c.testsEquality() && labelAt(c.keyPath()) > 0: // a string, whatever it is compared with
		return "''"
	case u.text == c.key:
		return operators.Fallback(c.operator, c.value)
	}
	return operators.Fallback(c.operator, c.key)
}
