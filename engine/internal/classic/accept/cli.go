package accept

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// InCLI returns what Kyverno's CLI says to a policy. It runs the same checks, and knows no kinds.
func InCLI(p *policy.Policy, in *cluster.Cluster) []report.Problem {
	if namespace := p.Node.Get("metadata", "namespace"); p.Namespace == "" && namespace.Str() != "" { // an API server would drop it
		return []report.Problem{schema.Refusal(schema.CodeInvalidValue, namespace.HeadRange(), "Kyverno's CLI takes no ClusterPolicy that has a `namespace`", "Remove it.")}
	}
	problems := Policy(p, in.WithDiscovery(&kube.Discovery{}))
	return slices.DeleteFunc(problems, func(problem report.Problem) bool { return problem.Code == codeUnresolvedKind })
}
