package proof_test

import (
	"cmp"
	"strings"
	"testing"

	"whymatch/engine/report"
)

func podWith(spec string) string {
	return "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {a: b}}, spec: {" + spec + "}}"
}

func TestObjectsAreComparedInWhatTheRuleWrites(t *testing.T) {
	const (
		app     = "containers: [{name: app, image: nginx}]"
		marks   = "hostname: h, "
		volumes = ", volumes: [{name: a, emptyDir: {}}]"
	)
	merges := func(spec string) string { return "mutate: {patchStrategicMerge: {spec: {" + spec + "}}}" }
	patches := func(operations string) string { return "mutate: {patchesJson6902: '[" + operations + "]'}" }
	generates := func(value string) string {
		return "generate: {apiVersion: v1, kind: ConfigMap, name: a, namespace: shop, data: {data: {a: \"" + value + "\"}}}"
	}
	configMap := func(value string) string {
		return "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}, data: {a: " + value + "}}"
	}
	for _, c := range []struct{ name, spec, body, before, after, generated, diff string }{
		{
			name: "a default comes before an anchor", body: merges(marks + "containers: [{(name): '*', +(imagePullPolicy): Never}]"),
			after: marks + "containers: [{name: app, image: nginx, imagePullPolicy: Never}]", diff: "-imagePullPolicy: Never +imagePullPolicy: Always",
		},
		{
			name: "a default meets a condition", body: "mutate: {foreach: [{list: request.object.spec.containers, patchStrategicMerge: {spec: {hostname: \"{{ element.imagePullPolicy && 'set' || 'unset' }}\"}}}]}",
			after: "hostname: unset, " + app, diff: "-hostname: unset +hostname: set",
		},
		{
			name: "only the cluster's rule writes a field", body: merges(marks + "containers: [{(imagePullPolicy): Always, workingDir: /a}]"),
			after: marks + app, diff: "+workingDir: /a",
		},
		{name: "a generated object reads a default", body: generates("{{ request.object.spec.dnsPolicy || 'none' }}"), generated: configMap("none"), diff: "-a: none +a: ClusterFirst"},

		{name: "the defaults themselves", body: merges("hostname: h"), after: marks + app},
		{name: "a generated object", body: generates("{{ request.object.metadata.name }}"), generated: configMap("web")},
		{name: "an item that gets defaults", body: merges("initContainers: [{name: i, image: b, ports: [{containerPort: 80}]}]"), after: app + ", initContainers: [{name: i, image: b, ports: [{containerPort: 80}]}]"},
		{name: "an item among the API server's", body: patches(`{"op":"add","path":"/spec/tolerations/-","value":{"key":"k","operator":"Exists"}}`), before: app + ", tolerations: [{key: j}]", after: app + ", tolerations: [{key: j}, {key: k, operator: Exists}]"},
		{name: "an item that is removed", body: patches(`{"op":"remove","path":"/spec/volumes/0"}`), before: app + ", volumes: [{name: b, emptyDir: {}}, {name: a, emptyDir: {}}]", after: app + volumes},
		{name: "a list that is removed, and that the API server adds to", body: patches(`{"op":"remove","path":"/spec/volumes/0"},{"op":"add","path":"/spec/hostname","value":"h"}`), before: app + volumes, after: marks + app},
		{name: "a uid", body: generates("of-{{ request.object.metadata.uid || 'none' }}"), generated: configMap("of-none")},
		{name: "a requester that the test does not name", spec: "background: false,", body: merges(`hostname: "{{ request.userInfo.username || 'none' }}"`), after: "hostname: none, " + app},
		{name: "a quantity in another form", body: merges("containers: [{(name): '*', resources: {limits: {cpu: 0.5}}}]"), after: "containers: [{name: app, image: nginx, resources: {limits: {cpu: 0.5}}}]"},
		{name: "a false that is not stored", body: merges(marks + "hostPID: false"), after: marks + "hostPID: false, " + app},
	} {
		t.Run(c.name, func(t *testing.T) {
			x := example{spec: c.spec, rule: pods + ", " + c.body, resources: podWith(cmp.Or(c.before, app)), expected: podWith(c.after), expects: expects("pass") + ", patchedResources: expected.yaml"}
			if c.generated != "" {
				x.expected = c.generated
				x.expects = expects("pass") + ", generatedResource: expected.yaml"
			}
			_, doubts := x.run(t)
			var changes []string
			for _, doubt := range doubts {
				if !strings.HasSuffix(doubt.Clause, "with what the API server adds, a cluster leaves another object") {
					t.Errorf("the doubt is %+v", doubt)
				}
				for _, line := range doubt.Diff {
					if sign := map[report.DiffMark]string{report.DiffAdded: "+", report.DiffRemoved: "-"}[line.Mark]; sign != "" {
						changes = append(changes, sign+strings.TrimSpace(line.Text))
					}
				}
			}
			if got := strings.Join(changes, " "); got != c.diff {
				t.Errorf("the diff is %q, want %q", got, c.diff)
			}
		})
	}
}
