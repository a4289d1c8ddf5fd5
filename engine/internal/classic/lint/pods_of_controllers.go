package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var podsOfControllers = Check{Code: "pods-of-controllers", Run: findPodsOfControllers}

// usualControllers are those that people write by hand.
var usualControllers = []string{"CronJob", "DaemonSet", "Deployment", "Job", "StatefulSet"}

// Only a validate rule can hold against a Pod what it has let its controller do.
func findPodsOfControllers(p *pass) {
	if p.ruleType != policy.Validate || len(p.generated) == 0 || mentions(p.rule, "ownerReferences") {
		return
	}
	kinds := kindsOf(filtersOf(collect.FlatMap(p.generated, func(s selection) []part { return s.matched })...)...)
	leftOut := slices.Clone(usualControllers)
	for _, kind := range kinds {
		leftOut = slices.DeleteFunc(leftOut, func(controller string) bool { return controller == kube.BareKind(kind.Str()) })
	}
	if len(leftOut) == 0 {
		return
	}
	// Most rules are as good for a Job's Pod as for any other. Probes are of no use to it.
	say := p.Advise
	if (slices.Contains(leftOut, "Job") || slices.Contains(leftOut, "CronJob")) && p.asksForProbes() {
		say = p.Warn
	}
	say(p.root.Get("metadata", "annotations", autogen.Annotation).Range(),
		"Leaving %s out here does not spare their Pods, which the rule still sees. To spare them, add a precondition on their `ownerReferences`.", report.Join(schema.Quoted(leftOut), "and"))
}

func (p *pass) asksForProbes() bool {
	body := yamlnode.JSON(p.rule.Get("validate"))
	return strings.Contains(body, "livenessProbe") || strings.Contains(body, "readinessProbe")
}
