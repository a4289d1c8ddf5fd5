package engine_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/verify/agreement"
)

func newEngine() *engine.Engine {
	return full.New()
}

// conformanceFiles are Kyverno-answered cases kept outside the project. WHYMATCH_CASES names another folder.
func conformanceFiles(t testing.TB) []string {
	folder := cmp.Or(os.Getenv("WHYMATCH_CASES"), "../../shared/conformance")
	var files []string
	for _, pattern := range []string{"*.jsonl*", "admission/installation.jsonl"} {
		found, _ := filepath.Glob(filepath.Join(folder, pattern))
		files = append(files, found...)
	}
	if len(files) == 0 {
		t.Skip("there are no conformance cases beside the project")
	}
	return files
}

func themeOf(file string) string {
	theme, _, _ := strings.Cut(filepath.Base(file), ".")
	return theme
}

func TestConformance(t *testing.T) {
	const mostShown = 3
	for _, file := range conformanceFiles(t) {
		t.Run(themeOf(file), func(t *testing.T) {
			e, cases, failed := newEngine(), 0, 0
			for c, err := range agreement.ReadCases(file) {
				if err != nil {
					t.Fatal(err)
				}
				cases++
				answer := e.Evaluate(c.Scenario, engine.Options{Trace: cases%2 == 0, Now: time.Now()})
				if difference := agreement.Compare(c, answer); difference != nil && c.Invalid == "" {
					if failed++; failed <= mostShown {
						t.Error(difference)
					}
				}
			}
			if failed > 0 {
				t.Errorf("%d of %d cases differ", failed, cases)
			}
		})
	}
}
