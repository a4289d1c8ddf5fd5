package suite

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// test is one document of a manifest, decoded.
type test struct {
	reader
	document
	expectations []expectation
}

// expectation is one item of `results`.
type expectation struct {
	node  *yamlnode.Node
	index int
	// names are those of `resources`, unless a selector has put its own in their place.
	names []string
}

func (x expectation) policy() string { return x.node.Get("policy").Str() }

func (x expectation) rule() string { return x.node.Get("rule").Str() }

func (x expectation) operation() string { return x.node.Get("operation").Str() }

func newTest(files Files, written document) *test {
	t := &test{reader: reader{files: files}, document: written}
	t.node = t.decode(written, written.node, testShape)
	if kind := written.kind(); t.hasFailed() && kind != "" && kind != "Test" { // its fields are not what is wrong
		t.problems = nil
		t.fail(codeInvalid, written.place(), "This is a "+report.Code(kind)+", and no `Test`. A test's manifest names the policies, the resources and the results.")
		return t
	}
	if t.node == nil {
		return t
	}
	t.requireHeader(t.document, "Test")
	if name := t.node.Get("name"); name.Str() != "" {
		t.fail(codeDeprecated, t.placeOf(name), "`kyverno test` v1.19.1 refuses a `name` at the top. Move it to `metadata.name`.")
	}
	for i, node := range t.node.Get("results").Items() {
		t.expectations = append(t.expectations, expectation{node, i, node.Get("resources").Strings()})
		t.checkOperation(t.document, node.Get("operation"), kube.Create, kube.Update, kube.Delete)
	}
	if len(t.expectations) == 0 && !t.hasFailed() {
		t.warn(t.place(), "This test has no `results`, so nothing is checked.")
	}
	return t
}

// requireHeader refuses the form that the CLI's files had before they had a kind.
// Kyverno: cmd/cli/kubectl-kyverno/deprecations/check.go.
func (r *reader) requireHeader(d document, kind string) {
	if d.kind() == "" || d.node.Get("apiVersion").Str() == "" {
		r.fail(codeDeprecated, d.place(), "`kyverno test` v1.19.1 refuses this older form. Add `apiVersion: "+cliVersion+"` and `kind: "+kind+"`.")
	}
}

func (r *reader) checkOperation(in document, operation *yamlnode.Node, allowed ...string) {
	if operation.Str() != "" && !slices.Contains(allowed, operation.Str()) {
		r.fail(codeInvalid, in.placeOf(operation), "The operation must be "+report.Join(allowed, "or")+", and this is "+report.Code(operation.Str())+".")
	}
}

// path resolves a file that the manifest names.
func (t *test) path(named *yamlnode.Node) string { return beside(t.file, named.Str()) }

// read returns the documents of a file that the manifest names.
func (t *test) read(named *yamlnode.Node) []document {
	return t.documents(t.path(named), t.placeOf(named))
}

// named returns the files of a list, each once.
func (t *test) named(field string) (files []*yamlnode.Node) {
	for _, item := range t.node.Get(field).Items() {
		if !slices.ContainsFunc(files, func(earlier *yamlnode.Node) bool { return earlier.Str() == item.Str() }) {
			files = append(files, item)
		}
	}
	return files
}
