package accept

import (
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Exception returns what a cluster says to a PolicyException. Any error means that it is refused.
// Kyverno: PolicyExceptionSpec.Validate in api/kyverno/v2/policy_exception_types.go.
func Exception(root *yamlnode.Node) []report.Problem {
	f := findings{problems: schema.Check(root)}
	shape := schema.Of(root.Get("apiVersion").Str(), "PolicyException").At("spec")
	if len(f.problems) > 0 {
		return f.problems
	}
	spec := f.decode(root.Get("spec"), shape, false)
	for _, filter := range listed(spec.Get("match")) {
		f.filter(filter)
		if operations := filter.Get("resources", "operations"); operations.Len() > 0 {
			f.add(warning(codeIgnoredField, operations.HeadRange(), "Kyverno ignores `operations` in an exception, so this covers every operation. To limit it, test `request.operation` under `conditions`."))
		}
		if spec.Get("background").BoolOr(true) {
			f.noIdentity(filter, inScan(root))
		}
	}
	for _, exception := range spec.Get("exceptions").Items() {
		f.require(exception, "this entry", "policyName")
	}
	for _, exclusion := range spec.Get("podSecurity").Items() {
		f.podSecurityExclusion(exclusion)
	}
	return f.problems
}
