// Package lint says what a policy does for all requests, where that is probably not what was meant.
// What a cluster refuses or warns about by itself is the accept package's.
package lint

import (
	"slices"

	"whymatch/engine/internal/advice/lint"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Check looks at one written rule at a time. Its heading is in docs/lints.md.
type Check = lint.Check[*pass]

// Checks lists every lint.
var Checks = []Check{
	// Kinds.
	unknownKind, ambiguousKind, sharedSubresource, matchEverything, wrongOperation, subresourceMetadata, missingSubresource,
	// What is selected.
	neverMatches, uselessExclude, neverDelivered, namespaceNotDelivered, kindNotDelivered,
	literalName, narrowNamespaces, implicitOperations, removableLabel, deprecatedForm,
	// Who asks.
	standingBypass, namespaceForIdentity, identityForNamespace, identityAndPods, identitiesAnded, subjectForm,
	// Autogen.
	autogenOff, autogenPath, podsOfControllers,
	// Preconditions.
	missingBraces, missingKey, dottedKey, millicoresAsMinutes, typeMismatch, versionAsNumber, wildcardInKey,
	// Patterns and patches.
	podShaped, listOrMap, unknownPath, alwaysFilled, droppedFalse, repeatedPatch, execMetadata,
}

// exceptionChecks are those that mean the same in the match of an exception.
var exceptionChecks = []Check{unknownKind, sharedSubresource, neverMatches, literalName, subjectForm, identitiesAnded}

// largestRule bounds the lints that compare each part of a rule with each other part. It counts
// the values of match, exclude and preconditions, a long string as several.
const largestRule = 3000

// Policy lints a ClusterPolicy or a Policy, whether a cluster would accept it or not. Of the cluster
// it reads the kinds and the settings, and no fix edits the cluster text.
func Policy(p *policy.Policy, in *cluster.Cluster) []report.Problem {
	d := &document{root: p.Node, spec: p.Spec, namespace: p.Namespace, cluster: in, evaluator: jmespath.New(jmespath.Host{})}
	d.Manual = schema.Manual
	d.ignoresErrors = p.FailurePolicy() == "Ignore"
	generation := autogen.Generate(p)
	generated := map[*policy.Rule][]selection{}
	for _, rule := range generation.Rules {
		if rule.Origin != nil && !tooLarge(rule.Origin.Node) {
			generated[rule.Origin] = append(generated[rule.Origin], selectionOf(rule.Node))
		}
		d.hasPods = d.hasPods || slices.ContainsFunc(rule.Match.Kinds(), func(kind policy.Kind) bool { return kind.Kind == kube.Pod.Kind })
		d.controllersByHand = d.controllersByHand || rule.Origin == nil && coversControllers(rule)
	}
	for _, rule := range p.Rules {
		if tooLarge(rule.Node) || d.Full() {
			continue
		}
		lint.Run(&d.Findings, Checks, &pass{
			document: d, rule: rule.Node, ruleType: rule.Type(), written: selectionOf(rule.Node), preconditions: preconditionsOf(rule.Node),
			generated: generated[rule], obstacle: obstacleTo(rule, p, generation),
		})
	}
	return d.Problems
}

// Exception lints the match of a PolicyException.
func Exception(e *policy.Exception, in *cluster.Cluster) []report.Problem {
	d := &document{root: e.Node, spec: e.Spec, cluster: in, isException: true}
	d.Manual = schema.Manual
	if !tooLarge(e.Spec) {
		written := selection{matched: partsOf(e.Spec.Get("match"))}
		for i, matched := range written.matched { // an exception reads the other filters in its own way
			written.matched[i].region = slices.Concat(matched.region.With(region.Kinds), matched.region.With(region.Names), matched.region.With(region.Namespaces))
		}
		lint.Run(&d.Findings, exceptionChecks, &pass{document: d, rule: e.Spec, written: written})
	}
	return d.Problems
}

func tooLarge(rule *yamlnode.Node) bool {
	size := 0
	for _, name := range []string{"match", "exclude", "preconditions"} {
		rule.Get(name).Walk(func(n *yamlnode.Node) { size += 1 + len(n.Str())/16 })
	}
	return size > largestRule
}

// document is what the rules of one policy share.
type document struct {
	lint.Findings
	root, spec  *yamlnode.Node
	namespace   string
	cluster     *cluster.Cluster
	isException bool
	// ignoresErrors is set under `failurePolicy: Ignore`.
	ignoresErrors bool
	// hasPods is set if some rule matches Pods, and controllersByHand if one lists their controllers itself.
	hasPods, controllersByHand bool

	evaluator *jmespath.Evaluator
	prover    region.Prover
}

// pass is one check's view of one written rule.
type pass struct {
	*document
	rule     *yamlnode.Node
	ruleType policy.RuleType
	written  selection
	// generated are the rule's autogen rules.
	generated []selection
	// obstacle is what keeps autogen from a rule on Pods.
	obstacle      *autogen.Obstacle
	preconditions []condition
	// walked is the body, once a check has asked for it.
	walked *body
}

func (p *pass) isTriggered() bool {
	return p.ruleType == policy.Generate || p.ruleType == policy.MutateExisting
}

// served returns what the cluster has for an item of a kinds list.
func (d *document) served(kind string) []*kube.Resource {
	return d.cluster.Discovery.Find(kube.ParseKind(kind))
}
