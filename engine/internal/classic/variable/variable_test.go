package variable

import (
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"whymatch/engine/internal/classic/jmespath"
)

func substitute(value any) (any, error) {
	known := map[string]any{
		"a": "x", "n": 2.0, "list": []any{1.0, "<"}, "nothing": nil, "name": "a", "again": "{{a}}",
		"map": map[string]any{"k": "{{a}}"}, "loop": "-{{loop}}", "deep": []any{"{{deep}}"},
	}
	return Substitute(value, jmespath.NewBudget(), func(use Use) (any, error) {
		if value, ok := known[use.Expression]; ok {
			return value, nil
		}
		return nil, errors.New("unknown")
	})
}

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestSubstitute(t *testing.T) {
	for _, c := range [][3]string{
		{"a whole variable keeps its type", `"{{ n }}"`, `2`},
		{"text around it makes JSON", `" {{list}}{{nothing}}"`, `" [1,\"\\u003c\"]null"`},
		{"inner variables come first", `"{{ {{name}} }}"`, `"x"`},
		{"a backslash escapes", `"\\{{a}} {{a}}"`, `"{{a}} x"`},
		{"a whole string is not resolved again", `"{{again}}"`, `"{{a}}"`},
		{"a string inside text is", `"-{{again}}"`, `"-x"`},
		{"unless it is shallow", `"-{{- again }}"`, `"-{{a}}"`},
		{"a map is", `"{{map}}"`, `{"k": "x"}`},
		{"keys too", `{"{{a}}": ["{{n}}"], "{{nothing}}": 1}`, `{"x": [2], "{{nothing}}": 1}`},
		{"a reference", `["v", "-$(/0)", "$(>../0)", "\\$(date)"]`, `["v", "-v", ">v", "$(date)"]`},
	} {
		written := decode(t, c[1])
		if got, err := substitute(written); err != nil || !reflect.DeepEqual(got, decode(t, c[2])) {
			t.Errorf("%s: got %#v, %v", c[0], got, err)
		}
		if !reflect.DeepEqual(written, decode(t, c[1])) {
			t.Errorf("%s: the input has changed", c[0])
		}
	}
}

func TestFailures(t *testing.T) {
	for text, want := range map[string]jmespath.Kind{
		`"{{other}}"`: jmespath.Invalid, `"$(date)"`: jmespath.Invalid, `"é{{a}}"`: jmespath.Invalid, `{"{{n}}": 1}`: jmespath.Invalid,
		`"-{{- n }}"`: jmespath.Crash, `"-{{loop}}"`: jmespath.Limit, `"{{deep}}"`: jmespath.Limit,
	} {
		if got, err := substitute(decode(t, text)); err == nil || jmespath.KindOf(err) != want {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
}

// Find is written by hand for speed. This states the same grammar.
var grammar = regexp.MustCompile(`(?:^|[^\\])(\{\{(?:[^{}]|\{[^{}]*\})*\}\})`)

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"{{a}}{{a}}", `\{{a}} {{ {k: a} }}`, "{{{a}}}", "{{ {{name}} }}", "é{{a}}\xff{{n}}", "$(/0)$(", "{{-again}}{"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got, want [][2]int
		for _, m := range Find(text) {
			got = append(got, [2]int{m.Start, m.End})
		}
		for _, at := range grammar.FindAllStringSubmatchIndex(text, -1) {
			want = append(want, [2]int{at[2], at[3]})
		}
		if !slices.Equal(got, want) {
			t.Errorf("Find(%q) is %v, want %v", text, got, want)
		}
		if value, err := substitute(text); len(want) == 0 && err == nil && len(value.(string)) > len(text) {
			t.Errorf("%q has no variable, and grows to %q", text, value)
		}
	})
}
