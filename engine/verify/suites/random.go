package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"whymatch/engine"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
	"whymatch/engine/suite"
	"whymatch/engine/verify/agreement/random"
)

const cliVersion = "cli.kyverno.io/v1alpha1"

// writeRandom makes a suite of each random scenario. It leaves out those that whymatch cannot
// judge, and those that it cannot run, since each of them would end a run of the CLI.
func writeRandom(e *engine.Engine, to string, from, seeds int) (err error) {
	for _, theme := range random.Themes() {
		for seed := from; seed < from+seeds; seed++ {
			files := suiteOf(e, random.Scenario(theme, seed), seed%3 == 0)
			result := suite.Run(e, files, suite.DefaultFileName, suite.Options{Now: time.Now()})[0]
			if len(result.Rows) == 0 || slices.ContainsFunc(result.Rows, func(row suite.Row) bool { return row.Verdict == suite.Unjudged }) {
				continue
			}
			for name, text := range files {
				err = errors.Join(err, write(filepath.Join(to, fmt.Sprint(theme, "-", seed), name), text))
			}
		}
	}
	return err
}

// draft is a suite that is being put together.
type draft struct {
	files    suite.Texts
	manifest *yamlnode.Node
}

// suiteOf expects `pass` of each policy and each resource, since the CLI says what it has got instead.
// The patched and generated resources are the engine's own.
func suiteOf(e *engine.Engine, scenario report.Scenario, hasFakeCluster bool) suite.Texts {
	d := &draft{suite.Texts{}, yamlnode.Object("apiVersion", cliVersion, "kind", "Test")}
	exceptions, policies := withKind(objectsOf(scenario.Policy), "PolicyException")
	requests := objectsOf(scenario.Request)
	d.addList("policies", policies)
	d.addList("exceptions", exceptions)
	d.addList("resources", collect.Map(requests, resourceOf))
	d.addCluster(objectsOf(scenario.Cluster), scenario.Policy, hasFakeCluster)
	if first := requests[0]; first.Has("userInfo") {
		d.add("userinfo", yamlnode.Object("apiVersion", cliVersion, "kind", "UserInfo", "userInfo", first.Get("userInfo"), "roles", first.Get("roles"), "clusterRoles", first.Get("clusterRoles")))
	}
	var results []*yamlnode.Node
	for _, p := range policies {
		if !strings.HasSuffix(p.Get("kind").Str(), "Binding") {
			results = append(results, yamlnode.Object("policy", p.Get("metadata", "name"), "result", "pass", "operation", requests[0].Get("operation")))
		}
	}
	d.expect(results)
	d.expect(append(results, d.aboutObjects(e, results)...))
	return d.files
}

func (d *draft) addCluster(objects []*yamlnode.Node, policies string, hasFakeCluster bool) {
	given, objects := withKind(objects, "Values")
	namespaces, objects := withKind(objects, "Namespace")
	values := cmp.Or(append(given, yamlnode.Object())...).With("apiVersion", cliVersion).With("kind", "Values")
	d.add("variables", values.With("namespaces", namespaces))
	objects = slices.DeleteFunc(objects, func(object *yamlnode.Node) bool { return !object.Has("metadata", "name") })
	switch {
	case strings.Contains(policies, "paramKind"):
		d.addList("paramResources", objects)
	case strings.Contains(policies, "target"):
		d.addList("targetResources", objects)
	case len(objects) > 0 && hasFakeCluster:
		stored := yamlnode.Object("resources", slices.Concat(namespaces, objects))
		d.addList("clusterResources", []*yamlnode.Node{yamlnode.Object("apiVersion", cliVersion, "kind", "ClusterResource", "spec", stored)})
	case len(objects) > 0:
		d.add("context", yamlnode.Object("apiVersion", cliVersion, "kind", "Context", "spec", yamlnode.Object("resources", objects)))
	}
}

// aboutObjects repeats the expectations with the objects that the engine ends with.
func (d *draft) aboutObjects(e *engine.Engine, results []*yamlnode.Node) (more []*yamlnode.Node) {
	var patched, generated []*yamlnode.Node
	for _, c := range suite.Run(e, d.files, suite.DefaultFileName, suite.Options{Now: time.Now()})[0].Cases {
		for _, admission := range e.Evaluate(c.Scenario, c.Options(time.Now())).Admissions {
			patched = append(patched, yamlnode.From(admission.Object))
			generated = append(generated, yamlnode.From(admission.Generated).Items()...)
		}
	}
	name, objects := "patchedResources", patched
	if len(generated) > 0 {
		name, objects = "generatedResource", generated
	} else if !strings.Contains(d.files["policies.yaml"], "mutat") {
		return nil
	}
	d.files["expected.yaml"] = textOf(objects)
	return collect.Map(results, func(result *yamlnode.Node) *yamlnode.Node { return result.With(name, "expected.yaml") })
}

func (d *draft) expect(results []*yamlnode.Node) {
	d.files[suite.DefaultFileName] = yamlnode.YAML(d.manifest.With("results", results)) + "\n"
}

func (d *draft) add(field string, document *yamlnode.Node) {
	d.files[field+".yaml"] = textOf([]*yamlnode.Node{document})
	d.manifest = d.manifest.With(field, field+".yaml")
}

func (d *draft) addList(field string, documents []*yamlnode.Node) {
	if len(documents) > 0 {
		d.files[field+".yaml"] = textOf(documents)
		d.manifest = d.manifest.With(field, []string{field + ".yaml"})
	}
}

func resourceOf(request *yamlnode.Node) *yamlnode.Node {
	request = cmp.Or(request.Get("request"), request)
	for _, name := range []string{"object", "oldObject"} {
		if request.Has(name) {
			return request.Get(name)
		}
	}
	return request
}

func withKind(objects []*yamlnode.Node, kind string) (with, others []*yamlnode.Node) {
	for _, object := range objects {
		if object.Get("kind").Str() == kind {
			with = append(with, object)
		} else {
			others = append(others, object)
		}
	}
	return with, others
}

func objectsOf(text string) []*yamlnode.Node {
	return yamlnode.Read(report.SourceRequest, text).Objects
}

func textOf(documents []*yamlnode.Node) string {
	return strings.Join(collect.Map(documents, func(n *yamlnode.Node) string { return yamlnode.YAML(n) }), "\n---\n") + "\n"
}
