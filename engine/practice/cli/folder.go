package cli

import (
	"fmt"
	"strings"

	"whymatch/engine"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/practice"
	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
	"whymatch/engine/suite"
)

const valuesFile = "values.yaml"

// Files are the policy, and the objects of the requests.
func Files(policy string, requests []sketch.Request) []practice.File {
	manifests := collect.Map(requests, func(r sketch.Request) string { return r.Manifest() })
	return []practice.File{{Name: PolicyFile, Text: policy}, {Name: ResourcesFile, Text: strings.Join(manifests, sketch.Separator)}}
}

// folder is one of an idea's policies with all of its requests. The cluster text is its values file.
type folder struct {
	engine   *engine.Engine
	drill    practice.Drill
	requests []sketch.Request
}

// expectation is one item of `results`.
type expectation struct {
	request int
	result  string
}

// test writes a test file.
func (f folder) test(expectations ...expectation) string {
	policy := yamlnode.Read(report.SourcePolicy, f.drill.Policy).Objects[0]
	name := policy.Get("metadata", "name").Str()
	var text strings.Builder
	fmt.Fprintf(&text, "apiVersion: cli.kyverno.io/v1alpha1\nkind: Test\nmetadata:\n  name: %s\n", name)
	fmt.Fprintf(&text, "policies: [%s]\nresources: [%s]\n", PolicyFile, ResourcesFile)
	if f.drill.Cluster != "" {
		fmt.Fprintf(&text, "variables: %s\n", valuesFile)
	}
	text.WriteString("results:\n")
	for _, x := range expectations {
		request := &f.requests[x.request]
		rule := request.Of
		if rule == "" {
			rule = policy.Get("spec", "rules").Child(0).Get("name").Str()
		}
		fmt.Fprintf(&text, "- policy: %s\n  rule: %s\n  kind: %s\n  resources: [%s]\n  result: %s\n", name, rule, request.Kind(), request.Name(), x.result)
	}
	return text.String()
}

// rows has one for each expectation.
func (f folder) rows(expectations ...expectation) ([]Row, error) {
	files := append(Files(f.drill.Policy, f.requests), practice.File{Name: valuesFile, Text: f.drill.Cluster})
	run := RunTest(f.engine, files, f.test(expectations...))
	if len(run.Rows) != len(expectations) {
		return nil, fmt.Errorf("%d expectations give %d rows: %v", len(expectations), len(run.Rows), run.Problems)
	}
	return run.Rows, nil
}

// results are those of the rule, for each request. One is empty if the rule has none.
func (f folder) results() ([]string, error) {
	all := make([]expectation, len(f.requests))
	for i := range all {
		all[i] = expectation{i, "pass"}
	}
	rows, err := f.rows(all...)
	return collect.Map(rows, func(row Row) string { return row.got }), err
}

// asking starts a drill that shows a test file.
func (f folder) asking(ask, about string, expectations ...expectation) practice.Drill {
	drill := f.drill
	drill.Ask = ask
	drill.About = about
	if drill.Cluster != "" {
		drill.About += " The cluster text is " + report.Code(valuesFile) + "."
	}
	drill.Files = []practice.File{{Name: suite.DefaultFileName, Text: f.test(expectations...)}}
	return drill
}
