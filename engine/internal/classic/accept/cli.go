package accept

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// InCLI returns what Kyverno's CLI says to a policy. It runs the same checks, and knows no kinds.
func InCLI(p *policy.Policy, in *cluster.Cluster) []report.Problem {
	problems := Policy(p, in.WithDiscovery(&kube.Discovery{}))
	return slices.DeleteFunc(problems, func(problem report.Problem) bool { return problem.Code == codeUnresolvedKind })
}
