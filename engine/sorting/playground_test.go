package sorting

import (
	"strings"
	"testing"

	"whymatch/engine/report"
)

const (
	pod    = "kind: Pod # new\nmetadata:\n  name: web\n"
	oldPod = "{\n  \"kind\": \"Pod\"\n}"
)

const native = "kind: ValidatingAdmissionPolicy\nmetadata: {name: a}\n"

func TestFromPlayground(t *testing.T) {
	const exception = "kind: PolicyException\n"
	for name, c := range map[string]struct {
		fields PlaygroundFields
		want   report.Scenario
		note   string
	}{
		"texts that need no change stay as they are": {
			fields: PlaygroundFields{
				Policy: "p: 1", Exceptions: "e: 1\n", Resource: "# c\n" + pod, CRDs: "a: 1\n", ClusterResources: "b: 1",
				Context: "context: {username: '', groups: [], namespaceLabels: {}, operation: CREATE, dryRun: false}\nvariables: {}",
			},
			want: report.Scenario{Policy: "p: 1\n---\ne: 1\n", Request: "# c\n" + pod, Cluster: "a: 1\n---\nb: 1"},
		},
		"old resources pair by position": {
			fields: PlaygroundFields{Resource: pod + "---\nkind: Job", OldResource: oldPod, Context: "context: {operation: UPDATE, username: 'no'}"},
			want: report.Scenario{Request: "operation: UPDATE\nuserInfo:\n  username: \"no\"\nobject:\n  kind: Pod # new\n  metadata:\n    name: web\n" +
				"oldObject:\n  {\n    \"kind\": \"Pod\"\n  }\n---\noperation: UPDATE\nuserInfo:\n  username: \"no\"\nobject:\n  kind: Job\n"},
		},
		"the resource of a DELETE is the old object": {
			fields: PlaygroundFields{Resource: "kind: List\nitems:\n- kind: Pod\n  a: 1", Context: "context: {operation: DELETE, roles: [a:b], dryRun: true}"},
			want:   report.Scenario{Request: "operation: DELETE\nroles: ['a:b']\ndryRun: true\noldObject:\n    kind: Pod\n    a: 1\n"},
		},
		"an old resource without an UPDATE": {
			fields: PlaygroundFields{Resource: pod, OldResource: "kind: Pod\n"},
			want:   report.Scenario{Request: pod + "\n# The link’s old resource:\n# kind: Pod\n"},
			note:   "not `UPDATE`",
		},
		"a context that is not YAML": {
			fields: PlaygroundFields{Resource: pod, Context: "context: ["},
			want:   report.Scenario{Request: pod + "\n# The link’s context:\n# context: ["},
			note:   "not valid YAML",
		},
		"a context without a resource": {
			fields: PlaygroundFields{Context: "context: {operation: DELETE}"},
			want:   report.Scenario{Request: "\n# The link’s context:\n# operation: DELETE"},
			note:   "no resource",
		},
		"the config is Kyverno's under any name": {
			fields: PlaygroundFields{Config: "kind: ConfigMap\nmetadata:\n  name: mine\n"},
			want:   report.Scenario{Cluster: "kind: ConfigMap\nmetadata:\n  name: kyverno\n  namespace: kyverno\n"},
		},
		"variables become values": {
			fields: PlaygroundFields{Context: "variables: {count: 3, request.name: x}"},
			want:   report.Scenario{Cluster: "apiVersion: cli.kyverno.io/v1alpha1\nkind: Values\nglobalValues:\n  count: 3\n"},
			note:   "`request.name`",
		},
		"exceptions are on there": {
			fields: PlaygroundFields{Exceptions: exception},
			want:   report.Scenario{Policy: exception, Cluster: "features:\n  policyExceptions:\n    enabled: true\n    namespace: \"*\"\n"},
		},
		"perhaps for one namespace": {
			fields: PlaygroundFields{Exceptions: exception, Context: "flags: {exceptions: {namespace: a}}"},
			want:   report.Scenario{Policy: exception, Cluster: "features:\n  policyExceptions:\n    enabled: true\n    namespace: a\n"},
		},
		"or off, beside another flag": {
			fields: PlaygroundFields{Exceptions: exception, Context: "flags: {exceptions: {enabled: false}, forceFailurePolicyIgnore: {enabled: true}}"},
			want:   report.Scenario{Policy: exception, Cluster: "features:\n  forceFailurePolicyIgnore:\n    enabled: true\n"},
		},
		"a policy that only scans": {
			fields: PlaygroundFields{Policy: "kind: ClusterPolicy\nspec: {admission: false}\n", Resource: "kind: Pod\n"},
			want:   report.Scenario{Policy: "kind: ClusterPolicy\nspec: {admission: false}\n", Request: "background: true\nobject:\n  kind: Pod\n"},
			note:   "a background scan",
		},
		"a binding goes with its policy": {
			fields: PlaygroundFields{Policy: native, VAPBindings: "spec: {policyName: a}\n"},
			want:   report.Scenario{Policy: native + "---\nspec: {policyName: a}\n"},
		},
		"and is added where there is none": {
			fields: PlaygroundFields{Policy: native},
			want: report.Scenario{Policy: native + "---\napiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicyBinding\n" +
				"metadata:\n  name: a-binding\nspec:\n  policyName: a\n  validationActions: [Deny]\n"},
			note: "A binding is added",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := FromPlayground(c.fields)
			if got.Scenario != c.want {
				t.Errorf("got  %q\nwant %q", got.Scenario, c.want)
			}
			if notes := strings.Join(got.Notes, " "); !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") {
				t.Errorf("the notes are %q, want %q", notes, c.note)
			}
		})
	}
}
