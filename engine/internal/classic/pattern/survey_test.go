package pattern

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

func surveyed(t *testing.T, pattern, object string, explain bool) (Result, report.Step) {
	t.Helper()
	result := match(t, pattern, object, explain)
	result.Survey()
	return result, result.Step()
}

func TestEveryViolationIsListed(t *testing.T) {
	const object = `{a: 1, b: {x: 1, z: 1}, c: 1, args: [-a, b, c], list: [{name: p, v: 1}, {name: q, v: 2}, {v: 3}]}`
	for pattern, want := range map[string][]string{
		`{a: 2, b: {x: 2, z: 1}, c: 2}`:        {"a", "b.x", "c"},
		`{list: [{v: 2, w: "?*"}]}`:            {"list[p].v", "list[p].w", "list[q].w", "list[2].v", "list[2].w"},
		`{args: ["-*"]}`:                       {"args[1]", "args[2]"},
		`{=(a): 2, X(b): "null", c: 2}`:        {"a", "b", "c"},
		`{list: [{(v): "<3", name: r}]}`:       {"list[p].name", "list[q].name"},
		`{^(list): [{v: 7}, {v: 1}, {v: 8}]}`:  {"list", "list"},
		`{=(a): 2, b: {(x): 2}, c: 2}`:         {"a"}, // once `a` fits, the anchor skips the rest
		`{b: {=(x): 2, <(z): 2}, c: 2}`:        {"b.x"},
		`{list: [{=(v): 2, <(v): 9}], c: two}`: {"list[p].v", "list[2].v"},
	} {
		before := match(t, pattern, object, true)
		result, step := surveyed(t, pattern, object, true)
		var paths []string
		for _, reason := range step.Reasons() {
			paths = append(paths, reason.Path)
			if reason.Want.Text == "" || reason.Got.Text == "" || reason.Want.At.IsZero() || reason.Got.At.IsZero() {
				t.Errorf("%s: a side of %s is missing: %+v", pattern, reason.Path, reason)
			}
		}
		if !slices.Equal(paths, want) || result.Path() != before.Path() {
			t.Errorf("%s fails at %v, and for Kyverno at %s", pattern, paths, result.Path())
		}
	}
}

func TestASentenceCountsTheFailuresThatAreCut(t *testing.T) {
	object := "list: [" + strings.Repeat("{a: 1, b: 1}, ", 20) + strings.Repeat("{}, ", 500) + "]"
	const want = "item 21 of `list` has no `a`, which must fit `1`; item 21 of `list` has no `b`, which must fit `1`; " +
		"item 22 of `list` has no `a`, which must fit `1` (and 997 more)"
	for _, explain := range []bool{false, true} {
		_, step := surveyed(t, "list: [{a: 1, b: 1}]", object, explain)
		if SumUp(&step); step.Text != want || len(step.Children) > 3*mostItems {
			t.Errorf("%d steps: %s", len(step.Children), step.Text)
		}
	}
}

func TestASurveyPastItsAllowanceLeavesTheVerdictAndTheBudget(t *testing.T) {
	alternatives := strings.Repeat("x* | ", 2000) + "a"
	result := match(t, "list: '"+alternatives+"'", "list: [b, "+strings.Repeat("a, ", 2000)+"]", false)
	budget := result.matcher.Budget
	before := *budget
	new(jmespath.Allowance).Pay(budget, result.Survey)
	step := result.Step()
	if SumUp(&step); result.Status != report.StatusFail || !reflect.DeepEqual(*budget, before) || !strings.HasSuffix(step.Text, "(and perhaps more)") {
		t.Errorf("it gives %s: %s", result.Status, step.Text)
	}
}
