package workspace

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestCallsSpeakThePagesJSON(t *testing.T) {
	w := empty()
	revision := Saved{}.Entry().Revision
	for _, c := range []struct{ method, argument, want string }{
		{"list", `null`, `[]`},
		{"progress", `null`, `null`},
		{"setProgress", `{"lessons": 1}`, `null`},
		{"save", `{"name": "a"}`, `{"name":"a","revision":"` + revision + `"}`},
		{"save", `{"name": "a", "policy": "p", "revision": "` + revision + `"}`, `{"name":"a","revision":`},
		{"rename", `{"from": "a", "to": "b"}`, `"b"`},
		{"read", `"b"`, `{"name":"b","policy":"p","request":"","cluster":"","revision":"`},
		{"delete", `"b"`, `{"name":"b","policy":"p","request":"","cluster":""}`},
		{"export", `null`, `{"archive":{"format":"whymatch-workspace","version":1,"scenarios":[],"progress":{"lessons":1}},"leftOut":[]}`},
		{"import", `[{"name": "c"}]`, `{"added":1,"renamed":0,"present":0}`},
	} {
		if got := string(must(json.Marshal(must(w.Call(c.method, []byte(c.argument)))))); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s(%s) = %s, want %s", c.method, c.argument, got, c.want)
		}
	}
}
