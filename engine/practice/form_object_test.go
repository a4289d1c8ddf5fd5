package practice

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/internal/base/yamlnode"
)

func valueOf(t *testing.T, text string) (value any) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestExcerpt(t *testing.T) {
	pod := valueOf(t, `{metadata: {name: web}, spec: {priority: 1000000000, securityContext: {}, containers: [
		{name: app, image: nginx, args: [-v]}, {name: logs, image: busybox}]}}`)
	for want, paths := range map[string][]string{
		"{spec: {containers: [{name: app, args: [-v]}, {name: logs}]}}": {"spec.containers.name", "spec.containers.args"},
		"{spec: {priority: 1000000000}, metadata: {name: web}}":         {"spec.priority", "metadata.name"},
		"{spec: {securityContext: {}}}":                                 {"metadata.labels", "spec.securityContext"},
		"{}":                                                            {"metadata.labels"},
	} {
		if got := yamlnode.Inline(excerpt(pod, paths)); got != want {
			t.Errorf("%q gives %s, want %s", paths, got, want)
		}
	}
}

func TestEndingsDifferInOrderOnlyWhereItHasAMeaning(t *testing.T) {
	for _, c := range []struct {
		one, other string
		alike      bool
	}{
		{"{env: [{name: A}, {name: B}]}", "{env: [{name: B}, {name: A}]}", true},
		{"{env: [{name: A}]}", "{env: [{name: A}, {name: A}]}", false},
		{"{args: [a, b]}", "{args: [b, a]}", false},
	} {
		one, other := endingWith(yamlnode.From(valueOf(t, c.one))), endingWith(yamlnode.From(valueOf(t, c.other)))
		if (one.substance == other.substance) != c.alike {
			t.Errorf("%s and %s must be alike: %t", c.one, c.other, c.alike)
		}
	}
}

// Three policies keep the label, and only the first request has three endings.
const lopsidedIdea = `
forms: [object]
look: [metadata.labels]
common: {match: {any: [{resources: {kinds: [Service]}}]}}
right: {mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): edge}}}}}
mistakes:
- policy: {mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): batch}}}}}
- policy: {mutate: {patchStrategicMerge: {metadata: {+(labels): {tier: edge}}}}}
- policy: {mutate: {patchesJson6902: "- {op: remove, path: /metadata/labels}"}}
- policy: {mutate: {patchesJson6902: "- {op: replace, path: /metadata/labels/app, value: web}"}}
requests:
- {do: CREATE Service shop/web, labels: {tier: cache}}
- {do: CREATE Secret shop/token}
`

func TestEachObjectIsRightAsOftenAsAnother(t *testing.T) {
	const draws = 300
	judge, right := newJudge(), map[string]int{}
	for seed := range draws {
		drill, err := NewDrill(judge, strconv.Itoa(seed), Idea{Name: "test/lopsided", Text: lopsidedIdea})
		if err != nil {
			t.Fatal(err)
		}
		for _, choice := range drill.Choices {
			if choice.Right {
				right[choice.Text+choice.YAML]++
			}
		}
	}
	for _, answer := range []string{
		"metadata:\n  labels:\n    tier: cache\n", "One with no `metadata.labels`.", "Nothing, since the request is denied.",
	} {
		if right[answer] < draws/4 {
			t.Errorf("%q is right in %d of %d drills: %v", answer, right[answer], draws, right)
		}
	}
}

func TestAnObjectThatSeveralRulesMakeHasTheReasonOfEach(t *testing.T) {
	ideas := courseIdeas(t)
	cascade := ideas[slices.IndexFunc(ideas, func(idea Idea) bool { return idea.Name == "admission-order/cascade" })]
	read, err := cascade.fill(dice{"1"})
	if err != nil {
		t.Fatal(err)
	}
	p := poser{filled: read, judge: newJudge(), cases: Cases(read.Requests)}
	reason := p.object().Reason
	if strings.Count(reason, "`default-tier`: ") != 1 || strings.Count(reason, "`add-alerts`: ") != 1 {
		t.Errorf("want each rule named once, got %q", reason)
	}
}
