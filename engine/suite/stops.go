package suite

import (
	"slices"
	"strings"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// What the CLI reads without a word, and stops at once it applies the policies.
// Kyverno: ApplyPoliciesOnResource and NewContextProvider in cmd/cli/kubectl-kyverno/processor.

func (j *judge) findStops() {
	j.findCrashes()
	c := j.rehearsal.Cluster
	// For the other CEL kinds it guesses a resource's plural, unless the test has a fake cluster.
	needsPlural := j.hasPolicy(func(p *policy.Policy) bool {
		return policy.IsNative(p.Kind) || strings.HasSuffix(p.Kind, "ImageValidatingPolicy") || p.IsCEL() && c.HasClusterResources()
	})
	for i, d := range j.resources {
		if needsPlural {
			j.requireKind(d.place(), j.rehearsal.Requests[i].Resource.GVK)
		}
		if c.HasClusterResources() {
			j.requireNamespace(d)
		}
	}
	if j.hasPolicy(func(p *policy.Policy) bool { return strings.HasSuffix(p.Kind, "MutatingPolicy") }) {
		for _, d := range j.targets {
			j.requireKind(d.place(), d.gvk())
		}
	}
	if !c.HasClusterResources() && j.hasPolicy(func(p *policy.Policy) bool { return p.IsCEL() && !policy.IsNative(p.Kind) }) {
		for _, d := range j.context.items("spec", "resources") {
			j.requireKind(d.place(), d.gvk())
		}
	}
}

// findCrashes names the faults of the CLI that valid policies run into.
func (j *judge) findCrashes() {
	for i, r := range j.rehearsal.Rules {
		crashes := func(n *yamlnode.Node, what string) {
			j.fail(codeCrash, j.Place(n.HeadRange()), "`kyverno test` v1.19.1 crashes on "+what+". `whymatch explain` has an answer for it.")
		}
		hasResult := func(records []admission.Record) bool { return records[i].Status != "" }
		switch p := r.Policy; {
		case j.dropped[r.Document]:
		case p.Kind == "NamespacedGeneratingPolicy" && len(j.resources) > 0:
			crashes(p.Node.Get("kind"), "a "+p.Kind)
		case p.IsCEL():
		case p.MatchConditions().Len() > 0:
			crashes(p.MatchConditions(), "`webhookConfiguration.matchConditions`")
		case r.Definition.Type() == policy.Generate && j.isDeleting() && slices.ContainsFunc(j.rehearsal.Records, hasResult):
			crashes(r.Written().NameNode, "a generate rule that selects a DELETE")
		}
	}
}

func (j *judge) isDeleting() bool {
	return j.rehearsal.Cluster.GivenBuiltIns(cluster.Asker{}).Get("request", "operation").Str() == kube.Delete
}

func (j *judge) hasPolicy(is func(*policy.Policy) bool) bool {
	return slices.ContainsFunc(j.rehearsal.Rules, func(r *rule.Rule) bool { return !r.Refused && is(r.Policy) })
}

func (j *judge) requireKind(at Place, kind kube.GVK) {
	defines := func(crd document) bool {
		spec := crd.node.Get("spec")
		return spec.Get("group").Str() == kind.Group && spec.Get("names", "kind").Str() == kind.Kind
	}
	if !cluster.IsKnownToCLI(kind) && !slices.ContainsFunc(j.crds, defines) {
		j.fail(codeInvalid, at, "With these policies, `kyverno test` stops at a kind that it does not know, such as "+report.Code(kind.String())+
			". Name its CustomResourceDefinition under `spec.crds` in a file of `clusterResources`.")
	}
}

func (j *judge) requireNamespace(d document) {
	name, c := d.resource().Namespace, j.rehearsal.Cluster
	isIt := func(namespace *yamlnode.Node) bool { return namespace.Get("metadata", "name").Str() == name }
	isStored := slices.ContainsFunc(c.OnShelf(cluster.InFiles, kube.Namespace), isIt)
	if name != "" && d.kind() != "Namespace" && c.GivenNamespace(name).Get("metadata", "labels").Len() == 0 && !isStored {
		j.fail(codeInvalid, d.place(), "In a test with `clusterResources`, `kyverno test` stops at a resource whose Namespace is not among them. Add "+report.Code(name)+".")
	}
}

// requireDistinct is for the objects that the CLI puts in its fake cluster, which it has in every test.
func (t *test) requireDistinct(objects []document) {
	seen := map[Resource]bool{}
	for _, d := range objects {
		key := d.resource()
		if seen[key] {
			t.fail(codeCrash, d.place(), "The test already has the "+report.Code(key.Title())+
				", and `kyverno test` crashes on an object that is twice among the resources, targets, parameters and cluster resources.")
		}
		seen[key] = true
	}
}
