package celpolicy_test

import (
	"strconv"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

const (
	twoContainers = "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {containers: [{name: app, args: [a], ports: [{containerPort: 80, protocol: TCP}]}, {name: side}]}}"
	widget        = "{apiVersion: example.org/v1, kind: Widget, metadata: {name: w, namespace: shop}, spec: {set: [a]}}"
	widgets       = "apiGroups: [example.org], apiVersions: [v1], operations: [CREATE], resources: [widgets]"
	widgetKind    = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.org}, spec: {
  group: example.org, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {
    spec: {type: object, properties: {set: {type: array, x-kubernetes-list-type: set, items: {type: string}}, plain: {type: array, items: {type: string}}}}}}}}]}}`
)

func changingPolicy(kind, rule, fields string) string {
	return "{apiVersion: policies.kyverno.io/v1, kind: " + kind + ", metadata: {name: p, namespace: shop}, spec: {matchConstraints: {resourceRules: [{" + rule + "}]}, " + fields + "}}"
}

// mutations takes an expression in brackets for a JSON patch.
func mutations(expressions ...string) string {
	var entries []string
	for _, text := range expressions {
		entry := "{patchType: ApplyConfiguration, applyConfiguration: {expression: "
		if !strings.HasPrefix(text, "Object") {
			entry = "{patchType: JSONPatch, jsonPatch: {expression: "
		}
		entries = append(entries, entry+strconv.Quote(text)+"}}")
	}
	return "mutations: [" + strings.Join(entries, ", ") + "]"
}

func inSpec(fields string) string { return "Object{spec: Object.spec{" + fields + "}}" }

// expect looks for a text in the reason, the object and the generated objects.
func expect(t *testing.T, scenario report.Scenario, options engine.Options, status report.Status, text string) {
	t.Helper()
	if !strings.Contains(scenario.Policy, "Namespaced") {
		scenario.Policy = strings.Replace(scenario.Policy, ", namespace: shop", "", 1)
	}
	answer := newEngine().Evaluate(scenario, options)
	result, admission := answer.Results[0], answer.Admissions[0]
	said := result.StatusSummary + yamlnode.JSON(yamlnode.From([]any{admission.Object, admission.Generated}))
	if result.Status != status || !strings.Contains(said, text) {
		t.Errorf("%s\nwant %s with %s\ngot %s: %s %s", scenario.Policy, status, text, result.Status, result.Summary, report.Shorten(said))
	}
}

func TestMutations(t *testing.T) {
	const counted = `variables: [{name: count, expression: "string(size(object.spec.containers))"}], `
	const drop = "[JSONPatch{op: 'remove', path: '/spec/containers/1'}]"
	for _, c := range []struct {
		fields string
		status report.Status
		text   string
	}{
		{mutations(inSpec("containers: [Object.spec.containers{name: 'new'}]")), report.StatusPass, `{"name":"side"},{"name":"new"}`},
		{mutations(inSpec("containers: [Object.spec.containers{name: 'app', ports: [Object.spec.containers.ports{containerPort: 80, name: 'http'}]}]")),
			report.StatusPass, `[{"containerPort":80,"name":"http","protocol":"TCP"}]`},
		{mutations(inSpec("containers: [Object.spec.containers{name: 'app', args: ['b']}]")), report.StatusError, "`spec.containers[0].args` is atomic"},
		{"evaluation: {useServerSideApply: true}, " + mutations(inSpec("containers: [Object.spec.containers{name: 'app', args: ['b']}]")), report.StatusPass, `"args":["b"]`},
		{mutations(inSpec("hostName: 'a'")), report.StatusError, "has no field `spec.hostName`"},
		{mutations(inSpec("hostname: 1")), report.StatusError, "must be a string"},
		{mutations(inSpec("hostname: null")), report.StatusError, "is `null`"},
		{mutations(inSpec("containers: [{'name': 'app'}]")), report.StatusError, "write `Object.spec.containers{…}`"},
		{mutations(inSpec("containers: [Object.spec.container{name: 'app'}]")), report.StatusError, "must be `Object.spec.containers`"},
		{mutations("[JSONPatch{op: 'replace', path: '/spec/hostname', value: 'a'}]"), report.StatusPass, `"hostname":"a"`},
		{mutations("[JSONPatch{op: 'add', path: '/metadata/labels/a', value: 'b'}]"), report.StatusError, "needs a parent"},
		{mutations("[JSONPatch{op: 'add', path: '/spec/volumes', value: [Object.spec.volumes{name: 'a'}]}]"), report.StatusError, "panics"},
		{counted + mutations(drop, inSpec("hostname: variables.count")), report.StatusPass, `"hostname":"1"`},
		{counted + mutations(inSpec("subdomain: variables.count"), drop, inSpec("hostname: variables.count")), report.StatusPass, `"hostname":"2"`},
		{`auditAnnotations: [{key: a, valueExpression: "string(object.nothing)"}], ` + mutations(drop), report.StatusError, `{"name":"side"}`},
		{mutations("lists.range(40).map(i, JSONPatch{op: 'copy', from: '/spec', path: '/spec/c' + string(i)})"), report.StatusUnknown, "limit of whymatch"},
	} {
		expect(t, report.Scenario{Policy: changingPolicy("MutatingPolicy", pods, c.fields), Request: twoContainers}, engine.Options{AsWritten: true}, c.status, c.text)
	}
}

func TestAFieldThatTheKindLacksDoesNotStopAMerge(t *testing.T) {
	request := strings.Replace(twoContainers, "spec: {", "spec: {misspelt: 1, ", 1)
	expect(t, report.Scenario{Policy: changingPolicy("MutatingPolicy", pods, mutations(inSpec("hostname: 'a'"))), Request: request}, engine.Options{}, report.StatusPass, `"hostname":"a"`)
}

func TestAScanFailsAnObjectThatWouldBeChanged(t *testing.T) {
	scenario := report.Scenario{Policy: changingPolicy("MutatingPolicy", pods, mutations(inSpec("hostname: 'a'"))), Request: "{background: true, object: " + twoContainers + "}"}
	expect(t, scenario, engine.Options{}, report.StatusFail, "has not changed yet")
}

func TestCustomKindsMergeByTheirDefinition(t *testing.T) {
	for _, c := range []struct {
		fields, cluster string
		status          report.Status
		text            string
	}{
		{"set: ['b']", widgetKind, report.StatusPass, `"set":["a","b"]`},
		{"plain: ['b']", widgetKind, report.StatusError, "is atomic"},
		{"size: 1", widgetKind, report.StatusError, "has no field"},
		{"size: 1", "", report.StatusPass, `"size":1`},
		{"set: ['b']", "", report.StatusUnknown, "add its CustomResourceDefinition"},
	} {
		scenario := report.Scenario{Policy: changingPolicy("MutatingPolicy", widgets, mutations(inSpec(c.fields))), Request: widget, Cluster: c.cluster}
		expect(t, scenario, engine.Options{}, c.status, c.text)
	}
}

func TestTargets(t *testing.T) {
	const configMaps = `resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: ["*"], resources: [configmaps]}]`
	for _, c := range []struct {
		targets string
		status  report.Status
		text    string
	}{
		{configMaps + ", objectSelector: {matchLabels: {tier: gold}}", report.StatusPass, `"data":{"by":"web","most":"3"}`},
		{configMaps + `, expression: "resource.Get('v1', 'configmaps', 'bank', 'other')"`, report.StatusPass, "in the ConfigMap `bank/other`"},
		{configMaps + `, expression: "resource.Get('v1', 'configmaps', 'bank', 'absent')"`, report.StatusError, "no object of the cluster"},
		{strings.Replace(configMaps, "[v1]", `["*"]`, 1), report.StatusNone, "by a wildcard"},
		{strings.Replace(configMaps, "configmaps", "pods", 1), report.StatusUnknown, "`Pod`"},
	} {
		fields := "evaluation: {mutateExisting: {enabled: true}}, targetMatchConstraints: {" + c.targets + "}, " + mutations("Object{data: {'by': request.name}}")
		expect(t, report.Scenario{Policy: changingPolicy("MutatingPolicy", deployments, fields), Request: deployment, Cluster: stock}, engine.Options{}, c.status, c.text)
	}
}

func TestGeneration(t *testing.T) {
	template := func(text string) string {
		return "{template: {interpolate: cel, value: " + strconv.Quote("apiVersion: v1\n"+text) + "}}"
	}
	const configMap = "kind: ConfigMap\nmetadata: {name: new, namespace: shop}\ndata:\n  a: "
	for _, c := range []struct {
		kind, entry string
		status      report.Status
		text        string
	}{
		{"", template(configMap + `x-(( 1 + 1 ))-\(( y ))`), report.StatusPass, `"a":"x-2-(( y ))"`},
		{"", template(configMap + "yes"), report.StatusPass, `"a":"yes"`},
		{"", template(configMap + "x-(( [1] ))"), report.StatusError, "cannot stand inside a string"},
		{"", template("kind: ConfigMap\nmetadata: {name: new}"), report.StatusError, "no namespace"},
		{"", template("kind: ConfigMap\nmetadata: {name: limits, namespace: shop}"), report.StatusPass, "leaves the ConfigMap `shop/limits` alone"},
		{"", template("kind: Secret\nmetadata: {name: new, namespace: shop}"), report.StatusError, "cannot be written"},
		{"", `{expression: "generator.Apply('new', [resource.List('v1', 'configmaps', 'shop')])"}`, report.StatusPass, "generate.kyverno.io/source-uid"},
		{"", `{expression: "generator.Apply('new', [resource.Get('v1', 'configmaps', 'shop', 'absent')])"}`, report.StatusError, "gives `null`"},
		{"Namespaced", template("kind: ConfigMap\nmetadata: {name: new}"), report.StatusPass, "creates the ConfigMap `shop/new`"},
		{"Namespaced", template("kind: ConfigMap\nmetadata: {name: new, namespace: bank}"), report.StatusError, "may not generate into `bank`"},
		{"Namespaced", `{expression: "generator.Apply([resource.Get('v1', 'configmaps', 'limits')])"}`, report.StatusPass, "`shop/limits` alone"},
	} {
		policy := changingPolicy(c.kind+"GeneratingPolicy", deployments, "generate: ["+c.entry+"]")
		expect(t, report.Scenario{Policy: policy, Request: deployment, Cluster: stock}, engine.Options{}, c.status, c.text)
	}
}

func TestALookupNeedsThePermissionToRead(t *testing.T) {
	scenario := report.Scenario{
		Policy:  changingPolicy("MutatingPolicy", pods, mutations(inSpec("hostname: resource.Get('v1', 'secrets', 'shop', 'key').metadata.name"))),
		Request: twoContainers, Cluster: "{apiVersion: v1, kind: Secret, metadata: {name: key, namespace: shop}}",
	}
	expect(t, scenario, engine.Options{}, report.StatusError, "permission denied")
	expect(t, scenario, engine.Options{AsWritten: true}, report.StatusPass, `"hostname":"key"`)
}

func TestATriggerThatKyvernoMayNotReadGeneratesNothing(t *testing.T) {
	policy := changingPolicy("GeneratingPolicy", strings.Replace(pods, "pods", "secrets", 1), `generate: [{expression: "generator.Apply('shop', [])"}]`)
	scenario := report.Scenario{Policy: policy, Request: "{apiVersion: v1, kind: Secret, metadata: {name: key, namespace: shop}}"}
	expect(t, scenario, engine.Options{}, report.StatusError, "cannot fetch the trigger")
}

func TestAValueThatDoublesIsStoppedBeforeItLeavesCEL(t *testing.T) {
	variables := `{name: v0, expression: "dyn('` + strings.Repeat("a", 5000) + `')"}`
	for i := range 40 {
		last := "variables.v" + strconv.Itoa(i)
		variables += ", {name: v" + strconv.Itoa(i+1) + `, expression: "dyn([` + last + ", " + last + `])"}`
	}
	for kind, body := range map[string]string{
		"MutatingPolicy":   mutations(inSpec("containers: variables.v40")),
		"GeneratingPolicy": `generate: [{template: {interpolate: cel, value: "data: (( variables.v40 ))"}}]`,
	} {
		scenario := report.Scenario{Policy: changingPolicy(kind, pods, "variables: ["+variables+"], "+body), Request: twoContainers}
		expect(t, scenario, engine.Options{}, report.StatusUnknown, "limit of whymatch")
	}
}
