package yamlnode

import (
	"fmt"
	"slices"
	"testing"

	"whymatch/engine/report"
)

func describeAll(objects []*Node) (all []string) {
	for _, object := range objects {
		all = append(all, fmt.Sprint(object.Range().Line, object.Range().EndLine, object.Value()))
	}
	return all
}

func TestObjectsAreThoseOfTheWholeText(t *testing.T) {
	for text, readings := range map[string]int{
		"a: 1\n---\n# c\nb: 2\n": 2,
		"x: 1\n---\napiVersion: v1\nitems:\n- a: 1\n  b: |\n    - no item\n\n# c\n- a: 2\n- a: 3\nkind: List\n": 4,
		"kind: PodList\r\napiVersion: v1\r\nitems:\r\n  - a: 1\r\n  - a: 2":                                     2,
		"kind: List\nitems:\n- kind: List\n  items:\n  - a: 1\n  - a: 2\n- a: 3\n":                              2,
		"{\n \"kind\": \"List\",\n \"items\": [\n  {\n   \"a\": \"\\/\"\n  },\n  {\"a\": 2}\n ]\n}\n":           2,
		`{"metadata":{"items":[1,2]},"items":[{"a":1},{"a":2},{"a":3}],"kind":"List"}`:                          3,
		"kind: List\nitems:\n- a: 0\n- a: &x 1\n- a: *x\n- a: 3\n":                                              3,
		"kind: List\nitems:\n- a: &x 1\n- a: &x 2\n- a: 3\n":                                                    3,
		"x: &x 0\nkind: List\nitems:\n- a: &x 1\n- a: *x\n":                                                     1,
		"kind: List\nitems:\n- a: 'one\n- two'\n- a: 3\n":                                                       1,
		"kind: Basket\nitems:\n- a: 1\n- a: 2\n":                                                                1,
		`{"kind":"Basket","items":[{"a":1},{"a":2}]}`:                                                           1,
		"kind: List\nitems:\n- a: 1\n- a: 2\nitems:\n- a: 3\n":                                                  1,
		`{"kind":"List"}`: 1,
	} {
		reads := slices.Collect(Objects(report.SourceRequest, text))
		var got []string
		for _, read := range reads {
			got = append(got, describeAll(read.Objects)...)
		}
		if want := describeAll(Read(report.SourceRequest, text).Objects); !slices.Equal(got, want) || len(reads) != readings {
			t.Errorf("%q gives %q in %d readings, want %q in %d", text, got, len(reads), want, readings)
		}
	}
}

func TestObjectsMeetAMistakeInALaterItem(t *testing.T) {
	for _, text := range []string{"kind: List\nitems:\n- a: 1\n- a: [\n- a: 3\n", `{"kind":"List","items":[{"a":1},{"a":2},{"a"`} {
		reads := slices.Collect(Objects(report.SourceRequest, text))
		if !reads[len(reads)-1].Unreadable {
			t.Errorf("%q was read", text)
		}
	}
}
