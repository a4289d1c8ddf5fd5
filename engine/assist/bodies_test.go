package assist

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/report"
)

const (
	podRule    = rule + "    match: {any: [{resources: {kinds: [Pod]}}]}\n"
	containers = podRule + "    validate:\n      pattern:\n        spec:\n          containers:\n"
	loop       = podRule + "    validate:\n      foreach:\n      - list: request.object.spec.[initContainers, containers][]\n"
	targets    = podRule + "    mutate:\n      targets:\n      - kind: Deployment\n"
	binding    = "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicyBinding\nspec:\n"
)

func TestCompleteInBodies(t *testing.T) {
	for _, c := range []struct{ text, label, want string }{
		{containers + "          - ima‸", "image", "- image: "},
		{containers + "          - ima‸", "replicas", ""},
		{containers + "          - ‸", "=()", "- =("},
		{containers + "          - ‸", "+()", ""},
		{containers + "          - =(sec‸", "securityContext", "- =(securityContext):"},
		{containers + "          - =(sec‸)", "securityContext", "- =(securityContext)"},
		{containers + "          - =(securityContext): {priv‸}", "privileged", "- =(securityContext): {privileged: }"},
		{containers + "          - tty: ‸", "false", "- tty: false"},
		{containers + "          - image: ‸", "?*", "- image: '?*'"},
		{containers + "          - image: \"{{ requ‸ }}\"", "request", "- image: \"{{ request }}\""},
		{containers + "          - image: a\n  - name: second\n    match:\n      resources:\n        kinds:\n        - apps/v1/Deployment\n    validate:\n      anyPattern:\n      - spec:\n          rep‸", "replicas", "replicas: "},
		{podRule + "    mutate:\n      patchStrategicMerge:\n        spec:\n          +(prio‸", "priorityClassName", "+(priorityClassName): "},
		{targets + "      patchStrategicMerge:\n        spec:\n          rep‸", "replicas", "replicas: "},
		{targets + "      patchStrategicMerge:\n        a: '{{ target.spec.re‸ }}'", "replicas", "a: '{{ target.spec.replicas }}'"},
		{podRule + "    generate:\n      kind: Net‸", "NetworkPolicy", "kind: NetworkPolicy"},
		{podRule + "    generate:\n      kind: NetworkPolicy\n      data:\n        spec:\n          pod‸", "podSelector", "podSelector:"},
		{loop + "        pattern:\n          ima‸", "image", "image: "},
		{loop + "        foreach:\n        - list: element.en‸", "env", "- list: element.env"},
		{loop + "        foreach:\n        - list: element.env\n          pat‸", "pattern", "pattern: "},
		{loop + "        foreach:\n        - list: element.env\n          pattern: {val‸}", "valueFrom", "pattern: {valueFrom: }"},
		{loop + "        deny:\n          conditions:\n            any:\n            - key: '{{ el‸ }}'", "elementIndex", "- key: '{{ elementIndex }}'"},
		{podRule + "    preconditions:\n      any:\n      - key: '{{ el‸ }}'", "element", ""},
		{podRule + "    preconditions:\n      any:\n      - key: '{{ tar‸ }}'", "target", ""},
		{podRule + "    validate:\n      podSecurity:\n        version: ‸", "v1.29", "version: v1.29"},
		{podRule + "    validate:\n      podSecurity:\n        exclude:\n        - controlName: Host P‸", "Host Ports", "- controlName: Host Ports"},
		{podRule + "    validate:\n      cel:\n        paramKind: {}\n        expressions:\n        - expression: par‸", "params", "- expression: params"},
		{binding + "  paramRef:\n    parameterNotFoundAction: ‸", "Allow", "parameterNotFoundAction: Allow"},
	} {
		if got := strings.TrimLeft(completed("policy", c.text, c.label), " "); got != c.want {
			t.Errorf("%s\nwith %q: got %q, want %q", c.text, c.label, got, c.want)
		}
	}
}

func TestDescribeInBodies(t *testing.T) {
	for text, want := range map[string]string{
		containers + "          - =‸(securityContext):":                       "nothing under it is checked",
		containers + "          - {X(t‸ty): a}":                               "must be absent",
		containers + "          - po‸rts:":                                    "is a list",
		containers + "          - image: \"!*:lat‸est\"":                      "does not fit what follows",
		containers + "          - image: a | ‸b # why":                        "alternatives",
		containers + "          - image: ngi‸nx":                              "",
		containers + "          - ports: [{hostPort: 1‸0!-20}]":               "outside the range",
		podRule + "    mutate:\n      patchStrategicMerge:\n        +(‸a): b": "only if it is absent",
		"podSecurity:\n- controlName: Host ‸Ports":                            "hostPort",
		podRule + "    generate:\n      syn‸chronize: true":                   "in step",
	} {
		checkHelp(t, text, want)
	}
}

func TestEveryControlHasHelp(t *testing.T) {
	accepted := schema.Of("kyverno.io/v1", "ClusterPolicy").At("spec", "rules", "validate", "podSecurity", "exclude", "controlName").Enum
	offered := fieldValues().Get("controlName")
	if offered.Len() != len(accepted) || slices.ContainsFunc(accepted, func(name string) bool { return !offered.Has(name) }) {
		t.Errorf("Kyverno accepts %q", accepted)
	}
}

func TestAnEmptyDocumentOffersATemplateThatWorks(t *testing.T) {
	items := Complete(at("policy", rule+"---\nVal‸\n")).Items
	i := slices.IndexFunc(items, func(item Item) bool { return item.Label == "ValidatingAdmissionPolicy" })
	if i < 0 || completed("policy", rule+"Val‸", "ValidatingAdmissionPolicy") != "" {
		t.Fatalf("%+v", items)
	}
	answer := full.New().Evaluate(report.Scenario{Policy: items[i].Insert, Request: deployment}, engine.Options{})
	if len(answer.Results) != 1 || answer.Results[0].Status != report.StatusPass {
		t.Errorf("%+v", answer)
	}
}
