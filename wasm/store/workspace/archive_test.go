package workspace

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"
)

func frozenExport() string { return string(must(os.ReadFile("testdata/export-v1.json"))) }

func TestTheFrozenExportImportsAndExportsUnchanged(t *testing.T) {
	w := empty()
	archive := must(ParseArchive(frozenExport()))
	must(w.Import(archive.Scenarios))
	if err := w.SetProgress(archive.Progress); err != nil {
		t.Fatal(err)
	}
	exported, _, err := w.Export()
	if got := string(must(json.MarshalIndent(exported, "", "  "))) + "\n"; got != frozenExport() || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestImportKeepsBothSidesAndCanBeRepeated(t *testing.T) {
	w := empty()
	must(w.Import([]Saved{scenario("a", "here"), scenario("b", "same")}))
	incoming := []Saved{scenario("a", "there"), scenario("b", "same"), scenario("c", "new")}
	for _, want := range []Imported{{Added: 2, Renamed: 1, Present: 1}, {Present: 3}} {
		if got := must(w.Import(incoming)); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		wantContents(t, w, "a=here", "a (2)=there", "b=same", "c=new")
	}
}

func TestAnEditorMayHaveSavedTheExport(t *testing.T) {
	text := "\ufeff" + strings.ReplaceAll(strings.Replace(frozenExport(), "{", `{"later": 1,`, 1), "\n", "\r\n")
	if got := must(ParseArchive(text)); len(got.Scenarios) != 1 {
		t.Errorf("got %v", got)
	}
}

func TestBadArchivesNameTheirCause(t *testing.T) {
	good := frozenExport()
	with := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	for _, c := range []struct {
		text  string
		cause Cause
		words string
	}{
		{"\n", Damaged, "empty"},
		{"kind: Pod", Damaged, "not an export"},
		{`{"name": "whymatch-workspace"}`, Damaged, "not an export"},
		{good[:len(good)/2], Damaged, "end is missing"},
		{with(`"version": 1,`, `"version": 1;`), Damaged, "JSON on line 3"},
		{with(`"version": 1,`, ``), Damaged, "version"},
		{with(`"cluster": "`, `"cluster": 7, "x": "`), Damaged, "wrong type on line 10"},
		{with(`2026-12-01T`, `yesterday`), Damaged, "time"},
		{with(`Owner label / café`, ``), Damaged, "scenario 1"},
		{with(`"progress"`, `"attempts": [{"policy": "a"}], "progress"`), Damaged, "attempt 1"},
		{with(`"progress"`, `"attempts": [{"exercise": "lesson/kinds", "policy": 1}], "progress"`), Damaged, "wrong type"},
		{with(`"version": 1`, `"version": 2`), Newer, "format is 2"},
		{`{"scenarios": {}, "format": "whymatch-workspace", "version": 3}`, Newer, "format is 3"},
	} {
		_, err := ParseArchive(c.text)
		wantRefusal(t, err, c.cause, c.words)
	}
}

func FuzzParseArchive(f *testing.F) {
	f.Add(frozenExport())
	f.Fuzz(func(t *testing.T, text string) {
		archive, err := ParseArchive(text)
		if _, refused := errors.AsType[*Refusal](err); err != nil && !refused {
			t.Fatalf("not a refusal: %v", err)
		}
		if count := must(empty().Import(archive.Scenarios)); count.Added+count.Present != len(archive.Scenarios) {
			t.Errorf("%+v of %d", count, len(archive.Scenarios))
		}
	})
}
