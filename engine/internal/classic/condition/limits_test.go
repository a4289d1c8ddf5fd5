package condition

import (
	"fmt"
	"strings"
	"testing"

	"whymatch/engine/report"
)

// chain writes entries e0 to eN, each made from the one before by a template with PREVIOUS in it.
func chain(length int, first, template string) string {
	text := "context:\n- {name: e0, variable: " + first + "}\n"
	for i := 1; i <= length; i++ {
		text += fmt.Sprintf("- {name: e%d, variable: %s}\n", i, strings.ReplaceAll(template, "PREVIOUS", fmt.Sprint("e", i-1)))
	}
	return text + when(fmt.Sprintf(`"{{ e%d }}"`, length), "NotEquals", "b")
}

func annotated(value string) string {
	return "{apiVersion: v1, kind: Pod, metadata: {name: web, annotations: {a: '" + value + "'}}}"
}

var growing = when(`"{{ request`+strings.Repeat(" | [@, @][]", 30)+` }}"`, "Equals", "a")

func TestRunawaysAreUnknown(t *testing.T) {
	const annotation = "{{ request.object.metadata.annotations.a }}"
	for name, s := range map[string]scenario{
		"a growing result":         {Policy: growing},
		"the same in an exception": {Policy: strings.Replace(growing, "preconditions:", "conditions:\n  all:", 1)},
		"a huge exponent":          {Policy: when(`"1e100000000"`, "GreaterThan", `"1"`)},
		"a variable in itself":     {Policy: when(`"-`+annotation+`"`, "Equals", "a"), Request: annotated(annotation + annotation)},
		"a map in itself":          {Policy: when(`"{{ request.object }}"`, "Equals", "a"), Request: annotated("{{ request.object }}")},
		"behind an or":             {Policy: strings.Replace(growing, " }}", " || 'a' }}", 1)},
		"in an image extractor":    {Policy: "imageExtractors: {Pod: [{path: /metadata/name, jmesPath: '@" + strings.Repeat(" | [@, @][]", 30) + "'}]}"},
		"many wildcards":           {Policy: when("["+strings.Repeat("ac,", 3000)+"]", "AllNotIn", "["+strings.Repeat("a*b,", 3000)+"]")},
		"a long chain of entries":  {Policy: chain(500, "{value: a}", "{jmesPath: PREVIOUS}")},
		"behind a default":         {Policy: chain(500, "{value: a}", "{jmesPath: PREVIOUS, default: a}")},
		"a name that nests":        {Policy: "context: [{name: '" + strings.Repeat("(", 300) + "a', variable: {value: a}}]"},
	} {
		step := s.expect(t, name, report.Unknown)
		if reason := step.Reasons()[0]; !reason.PastLimit || reason.Want.At.IsZero() {
			t.Errorf("%s: the reason is %+v", name, reason)
		}
	}
}

func TestDeepestThatIsAllowed(t *testing.T) {
	nest := func(open, inner, shut string, depth int) string {
		return strings.Repeat(open, depth) + inner + strings.Repeat(shut, depth)
	}
	deepValue := nest("[", "1", "]", 30)
	for _, expression := range []string{
		nest("not_null(", "'a'", ")", 64),
		nest("[", "'a'", "]", 64),
		nest("{a: ", "'a'", " }", 64),
		nest("[?", "@", "]", 60) + " || 'a'",
		nest("map(&", "@", ", [@])", 12),
		"'a'" + strings.Repeat(" == 'a'", 127),
		"'a'" + strings.Repeat(" || 'a'", 127),
		nest("not_null(", "to_string(parse_yaml('"+nest("[", "", "]", 195)+"'))", ")", 60),
		nest("not_null(", "to_string(parse_json('"+nest("[", "", "]", 195)+"'))", ")", 60),
		nest("not_null(", "regex_match('"+nest("(", "a{0,1000}", ")", 190)+"', 'a')", ")", 60),
		nest("not_null(", "´"+deepValue+"´ == ´"+deepValue+"´", ")", 30),
	} {
		scenario{Policy: chain(deepestEntries-1, `{jmesPath: "`+expression+`"}`, `{value: "{{ PREVIOUS && 'a' || 'c' }}"}`)}.expect(t, expression[:20], report.Yes)
	}
}

func TestLargeListsAreNoRunaway(t *testing.T) {
	var keys, values []string
	for i := range 5000 {
		keys, values = append(keys, fmt.Sprint("a", i)), append(values, fmt.Sprint("b", i))
	}
	scenario{Policy: when("["+strings.Join(keys, ",")+"]", "AllNotIn", "["+strings.Join(values, ",")+"]")}.expect(t, "5,000 by 5,000", report.Yes)
}

func FuzzCondition(f *testing.F) {
	for i, seed := range [][2]string{
		{"{{ request.object.spec.containers[].image }}", "*:1.?"}, {"500m", "1-2"}, {"{{ {{ e }} }}", "$(/0)"}, {"{{ images.containers.a }}", `["a"]`},
		{"{{ request.object.spec.a }}", "1.2.3"}, {"{{- api.a[0] }}", "{{ @ }}"}, {"1.10", "1.9"},
	} {
		f.Add(seed[0], uint8(i), seed[1], "request.name")
	}
	rule, r, c := scenario{Policy: "context: [{name: api, apiCall: {urlPath: /a}}]\n" + when(`"k"`, "Equals", `'v'`)}.prepare(f)
	f.Fuzz(func(t *testing.T, key string, operator uint8, value, entry string) {
		written := rule.Get("preconditions").Items()[0]
		condition := written.With("key", written.Get("key").Derive(key)).With("value", written.Get("value").Derive(value)).
			With("operator", operators[int(operator)%len(operators)].Name)
		context := []any{rule.Get("context").Items()[0], map[string]any{"name": "e", "variable": map[string]any{"jmesPath": entry}}}
		step := checkRule(environmentOf(c), rule.With("preconditions", []any{condition}).With("context", context), r)
		if reason := step.Reasons()[0]; reason.Text == "" || reason.Verdict != step.Verdict || step.Verdict == report.NotRun {
			t.Errorf("the verdict %s has the reason %+v", step.Verdict, reason)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	rule, r, c := scenario{Policy: "context: [{name: app, variable: {jmesPath: request.object.metadata.labels.app}}]\npreconditions: [" +
		is(`"{{ request.operation || 'BACKGROUND' }}"`, "AnyIn", "[CREATE, UPDATE]") + ", " + is(`"{{ app }}"`, "Equals", "w*") + ", " +
		is(`"{{ length(request.object.spec.containers[?cpu]) }}"`, "GreaterThan", "0") + "]"}.prepare(b)
	b.ReportAllocs()
	for b.Loop() {
		checkRule(environmentOf(c), rule, r)
	}
}
