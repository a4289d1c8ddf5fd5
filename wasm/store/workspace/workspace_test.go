package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/mem"

	"whymatch/engine/report"
)

// must fails the test by a panic, so that it can wrap a call that returns two values.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func empty() *Workspace { return must(Open(must(mem.NewFS()))) }

func scenario(name, policy string) Saved {
	return Saved{name, time.Date(2026, 12, 1, 9, 0, 0, 0, time.UTC), report.Scenario{Policy: policy, Request: "kind: Pod"}}
}

func wantContents(t *testing.T, w *Workspace, want ...string) {
	t.Helper()
	var got []string
	for _, entry := range must(w.List()) {
		saved, _ := w.Read(entry.Name)
		got = append(got, entry.Name+"="+saved.Policy)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the workspace holds %q, want %q", got, want)
	}
}

func wantRefusal(t *testing.T, err error, cause Cause, words string) {
	t.Helper()
	if refusal, ok := errors.AsType[*Refusal](err); !ok || refusal.Cause != cause || !strings.Contains(refusal.Message, words) {
		t.Errorf("got %#v, want a refusal as %s that says %q", err, cause, words)
	}
}

func TestAnyNameIsStoredAsItself(t *testing.T) {
	for _, name := range []string{"..", "../progress", "a/b", "100%", "%2F", "日本語 🙂", "x.json", "<b>", strings.Repeat("é", maxNameLength)} {
		w := empty()
		must(w.Save(scenario(name, "text"), ""))
		wantContents(t, w, name+"=text")
	}
}

func TestBadNamesAreRefused(t *testing.T) {
	_, err := empty().Save(scenario(" \n", ""), "")
	wantRefusal(t, err, BadName, "needs a name")
	_, err = empty().Save(scenario(strings.Repeat("x", 101), ""), "")
	wantRefusal(t, err, BadName, "has 101")
}

func TestSaveReplacesOnlyWhatItsCallerHasSeen(t *testing.T) {
	w := empty()
	seen := must(w.Save(scenario("web", "first"), "")).Revision
	must(w.Save(scenario("web", "tab A"), seen))
	wantContents(t, w, "web=tab A")
	must(w.Save(scenario("web", "tab B"), seen))
	must(w.Save(scenario(" web ", "unrelated"), ""))
	must(w.Save(scenario("web", "tab B"), seen))
	wantContents(t, w, "web=tab A", "web (2)=tab B", "web (3)=unrelated")
}

func TestANumberedNameKeepsToTheLimit(t *testing.T) {
	w := empty()
	long := strings.Repeat("x", maxNameLength)
	must(w.Save(scenario(long, "a"), ""))
	if name := must(w.Save(scenario(long, "b"), "")).Name; name != long[4:]+" (2)" {
		t.Errorf("got %q", name)
	}
}

func TestListPutsTheLastSavedFirst(t *testing.T) {
	w := empty()
	later := scenario("b", "2")
	later.Time = later.Time.Add(time.Hour)
	must(w.Import([]Saved{scenario("a", "1"), later}))
	wantContents(t, w, "b=2", "a=1")
}

func TestRename(t *testing.T) {
	w := empty()
	must(w.Import([]Saved{scenario("a", "1"), scenario("b", "2")}))
	_, err := w.Rename("a", "b")
	wantRefusal(t, err, BadName, "already named")
	_, err = w.Rename("gone", "c")
	wantRefusal(t, err, Missing, "no longer there")
	must(w.Rename("a", "a"))
	must(w.Rename("a", " c  d "))
	wantContents(t, w, "b=2", "c d=1")
}

func TestUndoingADeleteKeepsWhatTookItsName(t *testing.T) {
	w := empty()
	must(w.Save(scenario("a", "old"), ""))
	deleted := must(w.Delete("a"))
	wantContents(t, w)
	must(w.Save(scenario("a", "new"), ""))
	must(w.Save(*deleted, ""))
	wantContents(t, w, "a=new", "a (2)=old")
}

func TestStoredFormatIsFrozen(t *testing.T) {
	const stored = `{"version":1,"saved":"2026-12-01T09:00:00Z","policy":"p","request":"kind: Pod","cluster":""}`
	w := empty()
	must(w.Save(scenario("a b", "p"), ""))
	if got := must(hackpadfs.ReadFile(w.files, "scenarios/a%20b.json")); string(got) != stored {
		t.Errorf("got %s", got)
	}
}

func TestUnreadableFilesAreListedAndNeverReplaced(t *testing.T) {
	for cause, contents := range map[Cause]string{Damaged: `{"version":1,"pol`, Newer: `{"version":2,"policy":[]}`} {
		w := empty()
		if err := hackpadfs.WriteFullFile(w.files, pathOf("a"), []byte(contents), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := w.Read("a")
		wantRefusal(t, err, cause, "“a”")
		must(w.Save(scenario("a", "new"), ""))
		wantContents(t, w, "a (2)=new", "a=")
		if archive, leftOut, err := w.Export(); len(archive.Scenarios) != 1 || len(leftOut) != 1 || err != nil {
			t.Errorf("exported %v without %q: %v", archive, leftOut, err)
		}
		if deleted := must(w.Delete("a")); deleted != nil {
			t.Errorf("an unreadable file came back as %v", deleted)
		}
	}
}

// failingFS makes a number of changes and then no more, like a tab that closes or a disk that fills.
type failingFS struct {
	*mem.FS
	changesLeft int
}

var errStopped = errors.New("stopped")

func (f *failingFS) change(do func() error) error {
	f.changesLeft--
	if f.changesLeft < 0 {
		return errStopped
	}
	return do()
}

func (f *failingFS) WriteFile(name string, data []byte, perm hackpadfs.FileMode) error {
	return errors.Join(
		f.change(func() error { return hackpadfs.WriteFullFile(f.FS, name, data[:1], perm) }),
		f.change(func() error { return hackpadfs.WriteFullFile(f.FS, name, data, perm) }))
}

func (f *failingFS) Rename(from, to string) error {
	return f.change(func() error { return f.FS.Rename(from, to) })
}

func TestAWriteCutShortLeavesTheOldOrTheNew(t *testing.T) {
	for changes := range 7 {
		t.Run(fmt.Sprint(changes), func(t *testing.T) {
			files := must(mem.NewFS())
			w := must(Open(files))
			seen := must(w.Save(scenario("a", "old"), "")).Revision
			want := map[bool]string{false: "old", true: "new"}
			if err := w.SetProgress(json.RawMessage(`"old"`)); err != nil {
				t.Fatal(err)
			}

			dying := must(Open(&failingFS{files, changes}))
			_, saveErr := dying.Save(scenario("a", "new"), seen)
			progressErr := dying.SetProgress(json.RawMessage(`"new"`))

			wantContents(t, w, "a="+want[saveErr == nil])
			if got := string(must(w.Progress())); got != `"`+want[progressErr == nil]+`"` {
				t.Errorf("progress is %s after %v", got, progressErr)
			}
			if (saveErr == nil) != (changes >= 3) || (progressErr == nil) != (changes >= 6) {
				t.Errorf("errors: %v, %v", saveErr, progressErr)
			}
			must(w.Save(scenario("b", "later"), ""))
		})
	}
}
