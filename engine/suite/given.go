package suite

import (
	"path"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
)

// What a test says of the cluster goes into the cluster text.

const cliVersion = "cli.kyverno.io/v1alpha1"

func cliHeader(kind string) *yamlnode.Node {
	return yamlnode.Object("apiVersion", cliVersion, "kind", kind)
}

func (t *test) addValues(to *assembly) {
	values := document{t.file, t.node.Get("values")}
	named := t.node.Get("variables")
	switch {
	case !values.node.IsNull():
		to.addPart(values, cliHeader("Values"))
		if named.Str() != "" {
			t.warn(t.placeOf(named), "`kyverno test` passes over `variables` in a test that has `values`.")
		}
	case named.Str() != "":
		values = t.addCLIFile(to, named, "Values", valuesShape)
	}
	t.checkOperation(values, values.node.Get("globalValues", "request.operation"), kube.Create, kube.Update, kube.Delete, kube.Connect)
}

// addCLIFile adds the first document of a file, which the CLI takes for one of a kind whatever it calls itself.
func (t *test) addCLIFile(to *assembly, named *yamlnode.Node, kind string, wanted *shape) document {
	if named.Str() == "" {
		return document{}
	}
	written := document{file: t.path(named)}
	for i, d := range t.read(named) {
		if i == 0 {
			written = d
		} else {
			t.warn(d.place(), "`kyverno test` reads only the first document of this file.")
		}
	}
	if (kind == "Values" || kind == "UserInfo") && !t.hasFailed() {
		t.requireHeader(written, kind)
	}
	decoded := document{written.file, t.decode(written, written.node, wanted)}
	switch {
	case decoded.node == nil:
	case yamlnode.Compare(written.node, yamlnode.Merge(decoded.node, cliHeader(kind))) == nil:
		to.add(clusterText, written)
	default:
		to.addPart(decoded, cliHeader(kind))
	}
	return decoded
}

func (t *test) addClusterResources(to *assembly) (crds, objects []document) {
	for _, named := range t.node.Get("clusterResources").Items() {
		d := t.addCLIFile(to, named, "ClusterResource", clusterResourceShape)
		objects = append(objects, d.items("spec", "resources")...)
		for _, crd := range d.node.Get("spec", "crds").Items() {
			crds = append(crds, t.documents(t.path(crd), d.placeOf(crd))...)
		}
	}
	to.add(clusterText, crds...)
	return crds, objects
}

// addCloneSources leaves out a file that cannot be read, as the CLI does. The rule then generates nothing.
func (t *test) addCloneSources(to *assembly, policies []document) {
	var added []string
	for _, x := range t.expectations {
		named := x.node.Get("cloneSourceResource")
		if named.Str() == "" || slices.Contains(added, t.path(named)) {
			continue
		}
		if !t.givesSources(x, policies) {
			t.warn(t.placeOf(named), "`kyverno test` takes a `cloneSourceResource` only from the first expectation that names a generate rule and its policy exactly.")
			continue
		}
		added = append(added, t.path(named))
		source := &reader{files: t.files}
		objects := source.parseObjects(t.path(named), source.text(t.path(named), t.placeOf(named)))
		for _, problem := range source.problems {
			t.warn(problem.At, problem.Message+" `kyverno test` goes on without these sources.")
		}
		if !source.hasFailed() {
			t.refuseLists(objects)
			to.add(clusterText, objects...)
		}
	}
}

func (t *test) givesSources(x expectation, policies []document) bool {
	first := slices.IndexFunc(t.expectations, func(other expectation) bool { return other.policy() == x.policy() && other.rule() == x.rule() })
	isNamed := func(r *policy.Rule) bool { return r.Type() == policy.Generate && r.Name == x.rule() }
	return first == x.index && slices.ContainsFunc(policies, func(d document) bool {
		p := policy.New(d.node)
		return path.Join(d.node.Get("metadata", "namespace").Str(), p.Name) == x.policy() && slices.ContainsFunc(p.Rules, isNamed)
	})
}

// looksAmongResources is true if a rule can find the test's resources in the CLI's stand-in for a cluster.
func (t *test) looksAmongResources(policies []document) bool {
	looks := func(rule *yamlnode.Node) bool {
		return rule.Has("mutate", "targets") || rule.Has("validate", "cel", "paramKind")
	}
	return t.node.Get("clusterResources").Len() > 0 || slices.ContainsFunc(policies, func(d document) bool {
		return slices.ContainsFunc(d.node.Get("spec", "rules").Items(), looks)
	})
}
