package transfer

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine/report"
)

const (
	clusterPolicy = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nspec: {kinds: [v1/ConfigMap]}\n"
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
			[]File{{Text: "- name: r\n  match: {}\n"}, {Text: "config: {}\n"}},
			report.Scenario{Policy: "- name: r\n  match: {}\n", Cluster: "config: {}\n"},
		},
		"a policy with a mistake is still a policy": {
			[]File{{Name: "cluster.yaml", Text: clusterPolicy + "["}, {Text: "apiVersion: kyverno.io/v1\nkind: Clusterpolicy\nspec: {rules: []}\n"}},
			report.Scenario{Policy: clusterPolicy + "[\n---\napiVersion: kyverno.io/v1\nkind: Clusterpolicy\nspec: {rules: []}\n"},
		},
		"broken files are kept": {[]File{{Text: clusterPolicy + "["}, {Text: "a: [\n"}}, report.Scenario{Policy: clusterPolicy + "[\n", Request: "a: [\n"}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := Sort(c.files); got.Scenario != c.want || len(got.LeftOut) > 0 {
				t.Errorf("got  %q, without %q\nwant %q", got.Scenario, got.LeftOut, c.want)
			}
		})
	}
}

func TestSortTracesLinesAndSaysWhatItLeavesOut(t *testing.T) {
	text := pod + "---\napiVersion: cli.kyverno.io/v1alpha1\nkind: Test\n---\nversion: 1\n---\n# c\nkind: Job\n"
	got := Sort([]File{{Name: "all.yaml", Text: text}})
	want := []Piece{{"all.yaml", 1, report.SourceRequest, 1, 3}, {"all.yaml", 10, report.SourceRequest, 5, 2}}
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
		clusterPolicy:                                    true,
		clusterPolicy + "[\n":                            true,
	} {
		if got := Sort([]File{{Name: "policy.yaml", Text: text, Stray: true}}); (got.Scenario.Policy != "") != isPolicy {
			t.Errorf("%q gave %q", text, got.Scenario)
		}
	}
}
