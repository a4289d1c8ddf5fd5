package sketch

import (
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestLayoutKeepsTheMeaning(t *testing.T) {
	const long = "object.spec.containers.all(c, c.image.startsWith('a/') || c.image.startsWith('b/'))"
	for name, c := range map[string]struct{ sketch, want string }{
		"a list of scalars":   {"a:\n- b\n- 'c'\n- \"*\"", "a: [b, 'c', \"*\"]\n"},
		"bare only in blocks": {"a:\n- b,c\n- db-?\n- d[0]\n-", "a: [\"b,c\", \"db-?\", \"d[0]\", null]\n"},
		"a bare value":        {"a: b[0], c?", "a: b[0], c?\n"},
		"no value":            {"a:", "a:\n"},
		"nested lists":        {"a: [[b, c], [{d: e}]]", "a:\n- [b, c]\n- - d: e\n"},
		"mixed items":         {"a: [b, {}, {c: d, e: f}]", "a:\n- b\n- {}\n- c: d\n  e: f\n"},
		"an alias":            {"a: &it {b: c}\nd: [*it]", "a:\n  b: c\nd:\n- b: c\n"},
		"a literal text":      {"a: |-\n b\n\n  c", "a: |-\n  b\n\n   c\n"},
		"a text in a list":    {"a:\n- |-\n  b\n  c", "a:\n- |-\n  b\n  c\n"},
		"a folded text":       {"a: >-\n " + long, "a: >-\n  object.spec.containers.all(c, c.image.startsWith('a/')\n  || c.image.startsWith('b/'))\n"},
		"a folded paragraph":  {"a: >-\n b\n\n c", "a: |-\n  b\n  c\n"},
	} {
		t.Run(name, func(t *testing.T) {
			got := fields(decoded[yaml.Node](t, c.sketch).Content[0])
			if got != c.want {
				t.Errorf("got\n%swant\n%s", got, c.want)
			}
			if before, after := decoded[any](t, c.sketch), decoded[any](t, got); !reflect.DeepEqual(before, after) {
				t.Errorf("%q became %q", before, after)
			}
		})
	}
}

func TestExcerptMarksEachKeyOfTheSpecOnce(t *testing.T) {
	policy := decoded[Policy](t, "{webhookConfiguration: {failurePolicy: Ignore}, match: {}}")
	if got, want := policy.Excerpt(), "webhookConfiguration:  # in spec\n  failurePolicy: Ignore\nmatch: {}\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestOwnCommonKeysAreInTheTextAndNotInTheExcerpt(t *testing.T) {
	policy := decoded[Policy](t, "{common: {match: {}}, validate: {}}")
	if text := policy.Text(""); policy.Excerpt() != "validate: {}\n" || !strings.HasSuffix(text, "    match: {}\n    validate: {}\n") {
		t.Errorf("the excerpt is\n%sof\n%s", policy.Excerpt(), text)
	}
}

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}
