package practice

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

func TestOnlyOneOfferedLineFails(t *testing.T) {
	const (
		request = `{do: CREATE Pod shop/web, labels: {team: a}, pod: {hostPID: true, containers: [
			{name: app, image: "nginx:1.27", securityContext: {runAsUser: 0}, resources: {limits: {memory: 1Gi}}},
			{name: logs, image: "busybox:latest"}]}}`
		onPods    = `match: {any: [{resources: {kinds: [Pod]}}]}, validate: `
		celOnPods = `matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}, `
	)
	tests := []struct {
		name, policy, failed string
		others               []string
	}{
		{
			"a line that fails for one item is not offered for another",
			onPods + `{pattern: {metadata: {labels: {team: b}}, spec: {hostPID: true, containers: [{name: "?*", image: "!*:latest"}]}}}`,
			`team: b`, []string{`hostPID: true`, `name: "?*"`},
		},
		{
			"nor is one under a field that an item lacks",
			onPods + `{pattern: {spec: {containers: [{name: "?*", resources: {limits: {memory: "?*"}}}]}}}`,
			`limits:`, []string{`name: "?*"`},
		},
		{
			"nor an anchor above the failure",
			onPods + `{pattern: {spec: {X(nodeName): "null", containers: [{=(securityContext): {=(runAsUser): ">0"}}]}}}`,
			`=(runAsUser): ">0"`, []string{`X(nodeName): "null"`},
		},
		{
			"an existence anchor stands for its items",
			onPods + `{pattern: {spec: {=(hostIPC): false, ^(containers): [{name: proxy, image: "?*"}]}}}`,
			`^(containers):`, []string{`=(hostIPC): false`},
		},
		{
			"a conditional anchor is never the failure",
			onPods + `{pattern: {spec: {hostPID: true, containers: [{(name): logs, image: "!*:latest"}]}}}`,
			`image: "!*:latest"`, []string{`hostPID: true`},
		},
		{
			"each pattern of anyPattern fails",
			onPods + `{anyPattern: [{metadata: {name: web, namespace: lab}}, {spec: {hostPID: false}}]}`,
			`namespace: lab`, []string{`name: web`},
		},
		{
			"a condition of deny fails by holding",
			onPods + `{deny: {conditions: {
				any: [{key: a, operator: Equals, value: ""}, {key: "{{ request.name }}", operator: AnyIn, value: [web, api]}, {key: b, operator: Equals, value: c}],
				all: [{key: d, operator: Equals, value: d}]}}}`,
			`{{ request.name }} AnyIn [web, api]`, []string{`a Equals ""`, `b Equals c`},
		},
		{
			"the preconditions of a loop are no checks",
			onPods + `{foreach: [
				{list: request.object.spec.containers, pattern: {name: "?*"}},
				{list: request.object.spec.containers, preconditions: {all: [{key: "{{ element.name }}", operator: Equals, value: logs}]},
				 deny: {conditions: {any: [{key: "{{ element.image }}", operator: Equals, value: "nginx*"}, {key: "{{ element.image }}", operator: Equals, value: "*:latest"}]}}}]}`,
			`{{ element.image }} Equals *:latest`, []string{`name: "?*"`, `{{ element.image }} Equals nginx*`},
		},
		{
			"a CEL validation is one check, and is not its variable",
			celOnPods + `variables: [{name: small, expression: "size(object.spec.containers) < 2"}], validations: [
				{message: Named., expression: "object.metadata.name == 'api' || true"}, {expression: "variables.small == true"},
				{expression: "object.spec.hostPID == false"}, {expression: "object.spec.hostIPC == false"}]`,
			`variables.small == true`, []string{`object.metadata.name == 'api' || true`},
		},
		{"a pass has no line", onPods + `{pattern: {spec: {hostPID: true}}}`, "", nil},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var written struct {
				Policy  sketch.Policy
				Request sketch.Request
			}
			text := strings.ReplaceAll("{policy: {"+test.policy+"}, request: "+request+"}", "\t", " ")
			if err := sketch.Decode([]byte(text), &written); err != nil {
				t.Fatal(err)
			}
			policy := written.Policy.Text("")
			answer, _ := newJudge()(report.Scenario{Policy: policy, Request: written.Request.Text()}, true) // this judge never fails
			fate, _ := FateOf(&answer, 0, "")
			failed, others := linesOf(policy, fate.Result)
			var texts []string
			for _, other := range others {
				texts = append(texts, other.text)
			}
			if failed.text != test.failed || !slices.Equal(slices.Sorted(slices.Values(texts)), slices.Sorted(slices.Values(test.others))) {
				t.Errorf("got %q among %q, want %q among %q\n%s", failed.text, texts, test.failed, test.others, fate.reason())
			}
		})
	}
}
