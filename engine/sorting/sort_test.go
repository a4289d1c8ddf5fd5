package sorting

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine/report"
)

const (
	clusterPolicy = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nspec: {kinds: [v1/ConfigMap]}\n"
	onEverything  = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nspec: {kinds: ['*']}\n"
	namespace     = "kind: Namespace\n"
	configMap     = "kind: ConfigMap\n"
)

func TestSort(t *testing.T) {
	for name, c := range map[string]struct {
		files []File
		want  report.Scenario
	}{
		"whole files stay as they are": {
			[]File{{Name: "a", Text: "---\n" + clusterPolicy + "# end"}, {Name: "b", Text: pod}, {Name: "c", Text: "operation: DELETE\n"}},
			report.Scenario{Policy: "---\n" + clusterPolicy + "# end\n", Request: pod + "---\noperation: DELETE\n"},
		},
		"a stream": {
			[]File{{Text: "# Source: ns\n" + namespace + "---\n" + pod + "---\n" + clusterPolicy + "---\n" + configMap, Into: report.SourceRequest}},
			report.Scenario{Policy: clusterPolicy, Request: pod + "---\n" + configMap, Cluster: "# Source: ns\n" + namespace + "---\n" + configMap},
		},
		"a mixed List": {
			[]File{{Text: "kind: List\nitems:\n- kind: Pod\n  a: 1\n- kind: Namespace\n"}},
			report.Scenario{Request: "  kind: Pod\n  a: 1\n", Cluster: "  " + namespace},
		},
		"a Namespace alone is a request":      {[]File{{Text: namespace}}, report.Scenario{Request: namespace}},
		"unless it is dropped on the cluster": {[]File{{Text: namespace, Into: report.SourceCluster}}, report.Scenario{Cluster: namespace}},
		"a name wins over the place of the drop": {
			[]File{{Name: "x/cluster.yaml", Text: namespace, Into: report.SourceRequest}},
			report.Scenario{Cluster: namespace},
		},
		"and a kind wins over both": {[]File{{Name: "request.yaml", Text: clusterPolicy, Into: report.SourceCluster}}, report.Scenario{Policy: clusterPolicy}},
		"fragments and values": {
			[]File{{Text: "- name: r\n  match: {}\n"}, {Text: "config: {webhooks: {}}\n"}},
			report.Scenario{Policy: "- name: r\n  match: {}\n", Cluster: "config: {webhooks: {}}\n"},
		},
		"what is in the cluster's folder may be values": {
			[]File{{Text: "namespaceOverride: a\n", Into: report.SourceCluster, Placed: true, Stray: true}},
			report.Scenario{Cluster: "namespaceOverride: a\n"},
		},
		"a manifest in a folder may lack its apiVersion": {[]File{{Text: "kind: Pod\nmetadata: {}\n", Stray: true}}, report.Scenario{Request: "kind: Pod\nmetadata: {}\n"}},
		"a wildcard can select a ConfigMap": {
			[]File{{Text: onEverything + "---\n" + pod + "---\n" + configMap}},
			report.Scenario{Policy: onEverything, Request: pod + "---\n" + configMap, Cluster: configMap},
		},
		"the items of a typed list keep their kind": {
			[]File{{Text: pod + "---\napiVersion: v1\nkind: NamespaceList\nitems: [{metadata: {name: a}}]\n"}},
			report.Scenario{Request: pod, Cluster: "metadata:\n  name: a\napiVersion: v1\nkind: Namespace\n"},
		},
		"what comes with the requests can tell about the cluster": {
			[]File{{Text: namespace + "---\n" + pod + "---\nkind: Values\n", Into: report.SourceRequest, Placed: true}},
			report.Scenario{Request: pod, Cluster: namespace + "---\nkind: Values\n"},
		},
		"a policy with a mistake is still a policy": {
			[]File{{Name: "cluster.yaml", Text: clusterPolicy + "["}, {Text: "apiVersion: kyverno.io/v1\nkind: Clusterpolicy\nspec: {rules: []}\n"}},
			report.Scenario{Policy: clusterPolicy + "[\n---\napiVersion: kyverno.io/v1\nkind: Clusterpolicy\nspec: {rules: []}\n"},
		},
		"broken files are kept": {[]File{{Text: clusterPolicy + "["}, {Text: "a: [\n"}}, report.Scenario{Policy: clusterPolicy + "[\n", Request: "a: [\n"}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := Sort(c.files, ""); got.Scenario != c.want || len(got.LeftOut) > 0 {
				t.Errorf("got  %q, without %q\nwant %q", got.Scenario, got.LeftOut, c.want)
			}
		})
	}
}

func TestSortTracesLinesAndSaysWhatItLeavesOut(t *testing.T) {
	text := pod + "---\napiVersion: cli.kyverno.io/v1alpha1\nkind: Test\n---\nversion: 1\n---\n# c\nkind: Job\n"
	got := Sort([]File{{Name: "all.yaml", Text: text}}, "")
	want := []Piece{{"all.yaml", 1, report.SourceRequest, 1, 3, 1}, {"all.yaml", 10, report.SourceRequest, 5, 2, 1}}
	if !slices.Equal(got.Pieces, want) {
		t.Errorf("got %v, want %v", got.Pieces, want)
	}
	if len(got.LeftOut) != 2 || !strings.Contains(got.LeftOut[0], "`all.yaml:5` is a `Test`") || !strings.Contains(got.LeftOut[1], "all.yaml:8") {
		t.Errorf("left out: %q", got.LeftOut)
	}
}

func TestAStrayFileIsAPolicyOnlyIfItSaysSo(t *testing.T) {
	for text, isPolicy := range map[string]bool{
		`{"exclude": ["dist"]}`:                          false,
		`{"Version": "2012-10-17"}`:                      false,
		"rules: []\n":                                    false,
		"match: [\n":                                     false,
		"apiVersion: cli.kyverno.io/v1alpha1\n[\n":       false,
		"apiVersion: kyverno.io/v1\nspec: {rules: []}\n": true,
		"rules: {line-length: disable}\n":                false,
		"rules: [{alert: Down, expr: up == 0}]\n":        false,
		"apiVersion: nvidia.com/v1\nkind: ClusterPolicy\nspec: {driver: {}}\n":                   false,
		"match: {any: [{resources: {kinds: [Pod]}}]}\n":                                          true,
		"apiVersion: kyvreno.io/v1\nkind: ClusterPolicy\n":                                       true,
		"apiVersion: example.com/v1\nkind: ClusterPolicy\nspec: {rules: [{match: {any: []}}]}\n": true,
		"apiVersion: kyverno.io/v1\nKind: ClusterPolicy\n":                                       true,
		"apiVersion: v1\nkind: ClusterPolicy\nspec: {rule: []}\n":                                true,
		"- {apiVersion: kyverno.io/v1, kind: ClusterPolicy}\n":                                   true,
		"kind: ClusterPolicy\n[\n":                                                               true,
		clusterPolicy:                                                                            true,
		clusterPolicy + "[\n":                                                                    true,
	} {
		if got := Sort([]File{{Name: "policy.yaml", Text: text, Stray: true}}, ""); (got.Scenario.Policy != "") != isPolicy {
			t.Errorf("%q gave %q", text, got.Scenario)
		}
	}
}

func TestThePresentPolicyDecidesWhatIsARequest(t *testing.T) {
	files := []File{{Text: pod + "---\n" + configMap}}
	if got := Sort(files, clusterPolicy).Scenario.Request; got != pod+"---\n"+configMap {
		t.Errorf("beside a policy on ConfigMaps, the requests are %q", got)
	}
	if got := Sort(files, "").Scenario.Request; got != pod {
		t.Errorf("beside no policy, the requests are %q", got)
	}
}
