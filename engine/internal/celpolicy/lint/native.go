package lint

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var nativeChecks = []check{notAResource, wrongGroup, wildcardInName, selectorAndClusterScope}

// Native returns the findings for a native policy's matchConstraints, or its binding's matchResources.
func Native(written *policy.Policy, constraints *yamlnode.Node, discovery *kube.Discovery) []report.Problem {
	return (&pass{policy: &definition.Policy{Policy: written, Constraints: constraints}, discovery: discovery}).run(nativeChecks)
}
