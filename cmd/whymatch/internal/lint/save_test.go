package lint

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"whymatch/cmd/whymatch/internal/input"
)

const oldForm = `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: guard} # größe 🙂
spec:
  rules:
    - name: one
      match:
        resources: {kinds: [Service]}
      validate: {message: "🙂", failureAction: enforce, deny: {}}`

// fixFile runs --fix on some bytes, and returns what the file holds afterwards.
func fixFile(t *testing.T, content string, mode os.FileMode) (string, outcome) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "guard.yaml")
	if err := os.WriteFile(path, []byte(content), mode); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	var out outcome
	found, err := findTargets([]string{path}, nil)
	if err != nil {
		t.Fatal(err)
	}
	out.save([]linted{newLinter(options{fix: true}, input.Input{}, found).lintPath(path)})
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("the mode is %v, want %v", after.Mode(), before.Mode())
	}
	fixed, _ := os.ReadFile(path)
	return string(fixed), out
}

func TestAFixedFileIsSavedAsItWas(t *testing.T) {
	clean, _ := fixFile(t, oldForm, 0o644)
	if !strings.Contains(clean, "any:") || !strings.Contains(clean, "Enforce") {
		t.Fatalf("it is not fixed:\n%s", clean)
	}
	for _, encoding := range encodings {
		saved := func(text string) string {
			content, _ := encoding.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return content
		}
		if got, _ := fixFile(t, saved(oldForm), 0o750); got != saved(clean) {
			t.Errorf("in %v it is %q, want %q", encoding, got, saved(clean))
		}
	}
}

func TestAFileThatCannotBeKeptWholeStays(t *testing.T) {
	for content, mode := range map[string]os.FileMode{oldForm: 0o444, "# caf\xe9\n" + oldForm: 0o644} {
		if got, out := fixFile(t, content, mode); got != content || len(out.unwritten) != 1 {
			t.Errorf("it is %q, and %q is said", got, out.unwritten)
		}
	}
}
