// Package accept answers whether a cluster would install a policy or an exception: first the CRD's
// schema, then Kyverno's own validation. It finds every mistake where Kyverno stops at the first.
package accept

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Policy returns what a cluster says to a policy. Any error means that it is refused. Of the
// cluster it reads only the kinds.
// Kyverno: Validate in pkg/validation/policy/validate.go.
func Policy(p *policy.Policy, in *cluster.Cluster) []report.Problem {
	c := newChecker(p, schema.Check(p.Node))
	c.discovery = in.Discovery
	c.isInCLI = in.IsCLI
	c.settings()
	c.ruleNames()
	var scan unattended
	if c.background {
		scan = inScan(c.root)
	}
	c.allVariables(scan)
	for _, rule := range c.written {
		if c.isSound(rule) {
			c.ruleOutline(rule)
		}
	}
	// All that follows is only a warning once a kind turns out to be unknown.
	for _, rule := range c.installed {
		c.kinds(rule)
	}
	c.inGenerated(c.kinds)
	for _, rule := range c.installed {
		if c.isSound(rule) {
			c.ruleDetail(rule)
		}
	}
	c.inGenerated(c.metadataStrings)
	if slices.ContainsFunc(c.installed, c.updatesExisting) && c.hasVariables() {
		c.allVariables(onPolicyUpdate)
	}
	c.nativeKinds(p)
	return c.problems
}

// checker holds a ClusterPolicy or a Policy as Kyverno has decoded it.
type checker struct {
	findings
	discovery  *kube.Discovery
	root, spec *yamlnode.Node
	namespace  string
	background bool
	isInCLI    bool
	written    []*yamlnode.Node
	// installed are the written rules that autogen leaves in place, and generated are those that it adds.
	installed, generated []*yamlnode.Node
	// malformed is what the schema and the decoder refused.
	malformed []report.Problem
}

func newChecker(p *policy.Policy, malformed []report.Problem) *checker {
	c := &checker{findings: findings{problems: malformed}, root: p.Node, namespace: p.Namespace, background: p.Background()}
	c.spec = c.decode(p.Spec, specShape(), false)
	c.malformed = slices.DeleteFunc(slices.Clone(c.problems), func(problem report.Problem) bool { return problem.Severity != report.SeverityError })
	c.written = c.spec.Get("rules").Items()
	c.install(p)
	return c
}

// isSound reports whether a rule has the right shape. In one that has not, further checks would
// only find the same mistake again: a misplaced `kinds` is also a missing one.
func (c *checker) isSound(rule *yamlnode.Node) bool {
	at := rule.Range()
	return !slices.ContainsFunc(c.malformed, func(problem report.Problem) bool {
		return at.IsZero() || problem.Line >= at.Line && problem.Line <= at.EndLine
	})
}

// allVariables checks each variable. If the policy also runs with no request, why says when.
// Kyverno: ValidateVariables in pkg/validation/policy/validate.go.
func (c *checker) allVariables(why unattended) {
	if why != nil {
		c.noRequester(why)
	}
	for _, rule := range c.installed {
		c.selectionVariables(rule)
		c.imageReferenceVariables(rule)
		c.patchPathVariables(rule.Get("mutate", "patchesJson6902"))
		if c.isSound(rule) {
			c.variables(rule, why)
		}
	}
	c.inGenerated(func(generatedRule *yamlnode.Node) {
		if changesInAutogen(generatedRule) {
			c.variables(generatedRule, why)
		}
	})
}
