package sorting

import (
	"testing"

	"whymatch/engine/report"
)

func TestWhatAPolicyReadsGoesToTheCluster(t *testing.T) {
	const (
		head    = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nspec: "
		source  = "kind: Secret\nmetadata: {name: source}\n"
		other   = "kind: Secret\nmetadata: {name: other}\n"
		secrets = source + "---\n" + other
		native  = "kind: ValidatingAdmissionPolicy\nmetadata: {name: a}\nspec: {resources: [secrets], paramKind: {kind: Secret}}\n---\n" +
			"kind: ValidatingAdmissionPolicyBinding\nspec: {policyName: a, paramRef: {name: source}}\n"
	)
	for name, c := range map[string]struct{ policy, request, cluster string }{
		"a clone's source":         {head + "{kind: Secret, clone: {namespace: default, name: source}}", other, source},
		"in another namespace":     {head + "{kind: Secret, clone: {namespace: shop, name: source}}", secrets, ""},
		"a list of sources":        {head + "{cloneList: {kinds: [v1/Secret]}}", "", secrets},
		"targets":                  {head + "{mutate: {targets: [{kind: Secret, name: '{{ a }}'}]}}", "", secrets},
		"that may be the triggers": {head + "{kinds: [Secret], mutate: {targets: [{kind: Secret}]}}", secrets, ""},
		"those of a CEL policy":    {head + "{targetMatchConstraints: {resourceRules: [{resources: [secrets]}]}}", "", secrets},
		"a binding's parameter":    {native, secrets, source},
	} {
		got := Sort([]File{{Text: secrets}}, c.policy).Scenario
		if want := (report.Scenario{Request: c.request, Cluster: c.cluster}); got != want {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, want)
		}
	}
}
