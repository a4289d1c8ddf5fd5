package show

import "testing"

func TestValueTellsTypesApart(t *testing.T) {
	if got, want := Value([]any{"2", 2.0, "true", true, "", nil, "a, b", map[string]any{"k": "v"}}), `["2", 2, "true", true, "", null, "a, b", {k: v}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPathQuotesWhatIsNoPlainKey(t *testing.T) {
	if got, want := Path([]any{"a_1", 0, "b.c", "2d", ""}), `a_1[0]."b.c"."2d".""`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
