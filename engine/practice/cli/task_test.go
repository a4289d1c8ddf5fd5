package cli

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine/full"
	"whymatch/engine/practice/internal/sketch"
)

const policy = `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: guard}
spec:
  rules:
  - name: few
    match: {any: [{resources: {kinds: [Deployment]}}]}
    validate: {pattern: {spec: {replicas: "<5"}}}
`

const header = `apiVersion: cli.kyverno.io/v1alpha1
kind: Test
policies: [policy.yaml]
resources: [resources.yaml]
results:
`

var task = Task{
	Files: Files(policy, []sketch.Request{
		{Do: "CREATE Deployment shop/small", Replicas: "4"}, {Do: "CREATE Deployment shop/large", Replicas: "5"}, {Do: "CREATE Secret shop/token"},
	}),
	Faults: []Fault{{Replace: "<5", With: "<4"}, {Replace: "<5", With: "<6"}},
}

// expecting takes items such as "small pass".
func expecting(items ...string) string {
	var test strings.Builder
	test.WriteString(header)
	for _, item := range items {
		name, result, _ := strings.Cut(item, " ")
		test.WriteString("- {policy: guard, rule: few, resources: [" + name + "], result: " + result + "}\n")
	}
	return test.String()
}

func TestMark(t *testing.T) {
	for name, c := range map[string]struct {
		test           string
		caught         []bool
		passes, solved bool
	}{
		"both sides":         {expecting("small pass", "large fail"), []bool{true, true}, true, true},
		"one side":           {expecting("large fail"), []bool{false, true}, true, false},
		"nothing compared":   {expecting("token fail"), []bool{false, false}, true, false},
		"failing on its own": {expecting("small pass", "large fail", "large skip"), []bool{false, false}, false, false},
	} {
		mark := task.Mark(full.New(), c.test)
		if !slices.Equal(mark.Caught, c.caught) || mark.Run.Passes != c.passes || mark.Solved != c.solved {
			t.Errorf("%s: got %+v", name, mark)
		}
	}
}

func TestRowsAreTheCLIs(t *testing.T) {
	var got []string
	for _, row := range RunTest(full.New(), task.Files, expecting("large fail", "small fail", "token fail")).Rows {
		got = append(got, row.Resource+" "+string(row.Result)+" "+row.Reason)
	}
	want := []string{"apps/v1/Deployment/shop/large Pass Ok", "apps/v1/Deployment/shop/small Fail Want fail, got pass", "v1/Secret/shop/token Pass Excluded"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAProblemHasItsLine(t *testing.T) {
	for _, last := range []string{"- {policy: guard, status: pass}\n", "- policy: a: b\n"} {
		run := RunTest(full.New(), task.Files, expecting("small pass")+last)
		if run.Passes || len(run.Problems) != 1 || run.Problems[0].At.String() != "kyverno-test.yaml:7" {
			t.Errorf("%s gives %+v", last, run)
		}
	}
}
