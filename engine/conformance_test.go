package engine_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/verify/agreement"
)

func newEngine() *engine.Engine {
	return full.New()
}

const defaultThemes = "*,admission/*"

// conformanceFiles are Kyverno-answered cases kept outside the project. WHYMATCH_CASES names another
// folder, and WHYMATCH_THEMES other themes in it: "admission/mutate,admission/recorded".
func conformanceFiles(t testing.TB) []string {
	folder := cmp.Or(os.Getenv("WHYMATCH_CASES"), "../../shared/conformance")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("there are no conformance cases beside the project")
	}
	var files []string
	for theme := range strings.SplitSeq(cmp.Or(os.Getenv("WHYMATCH_THEMES"), defaultThemes), ",") {
		found, _ := filepath.Glob(filepath.Join(folder, theme+".jsonl*"))
		if len(found) == 0 {
			t.Fatalf("%s has no theme %s", folder, theme)
		}
		files = append(files, found...)
	}
	return files
}

func themeOf(file string) string {
	theme, _, _ := strings.Cut(filepath.Base(file), ".")
	return theme
}

// TestConformance prints the first differences of each theme, and with -v a line for each of the others.
// WHYMATCH_NAME keeps only the cases whose name contains it.
func TestConformance(t *testing.T) {
	const mostShown = 3
	for _, file := range conformanceFiles(t) {
		t.Run(themeOf(file), func(t *testing.T) {
			e := newEngine()
			var cases, failed int
			for c, err := range agreement.ReadCases(file) {
				if err != nil {
					t.Fatal(err)
				}
				if c.Invalid != "" || !strings.Contains(c.Name, os.Getenv("WHYMATCH_NAME")) {
					continue
				}
				cases++
				options := c.Options()
				options.Trace = cases%2 == 0
				difference := agreement.Compare(c, e.Evaluate(c.Scenario, options))
				if difference == nil {
					continue
				}
				failed++
				if failed <= mostShown {
					t.Error(difference)
				} else if testing.Verbose() {
					t.Errorf("%s: %s: %s", c.Name, difference.Subject, difference.Kind)
				}
			}
			if failed > 0 {
				t.Errorf("%d of %d cases differ", failed, cases)
			}
		})
	}
}
