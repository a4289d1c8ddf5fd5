package suite_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/report"
	"whymatch/engine/suite"
)

var update = flag.Bool("update", false, "rewrite the answers in testdata")

func load(t testing.TB, name string) (*txtar.Archive, suite.Texts) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	files := suite.Texts{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return archive, files
}

// answerOf has every problem and every row of the manifests among the files.
func answerOf(e *engine.Engine, files suite.Texts, options suite.Options) string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Base(name) != suite.DefaultFileName {
			continue
		}
		for _, result := range suite.Run(e, files, name, options) {
			fmt.Fprintf(&out, "%s passes: %t\n", result.At, result.Passes())
			for _, problem := range result.Problems {
				fmt.Fprintf(&out, "  %s at %s: %s\n", problem.Severity, problem.At, problem.Message)
			}
			for _, row := range result.Rows {
				line := fmt.Sprintf("  %d %s, %s: %s. %s", row.At.Line, row.Verdict, row.Resource.Title(), row.ReasonText(), row.Detail)
				out.WriteString(strings.TrimRight(line, " ") + "\n")
			}
		}
	}
	return out.String()
}

// The archives end with their answer. docs/oracle.md says how to check them with Kyverno's CLI.
func TestArchives(t *testing.T) {
	names, _ := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	e := full.New()
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, files := load(t, filepath.Base(name))
			got := answerOf(e, files, suite.Options{Now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)})
			if *update {
				archive.Files[len(archive.Files)-1].Data = []byte(got)
				if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if got != files["answer"] {
				t.Errorf("got\n%swant\n%s", got, files["answer"])
			}
		})
	}
}

func TestFilesFromWindowsGiveTheSameAnswer(t *testing.T) {
	_, files := load(t, "objects.txtar")
	want := files["answer"]
	for name, text := range files {
		files[name] = "\uFEFF" + strings.NewReplacer("\n", "\r\n", "../", `..\`).Replace(text)
	}
	if got := answerOf(full.New(), files, suite.Options{}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSelector(t *testing.T) {
	_, files := load(t, "results.txtar")
	e := full.New()
	for text, want := range map[string][]int{
		"policy=un*":                   {8},
		"policy=owner, rule=no-*":      {4},
		"policy=owner, resource=stray": {2},
		"policy=absent":                nil,
	} {
		selector, err := suite.ParseSelector(text)
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for _, result := range suite.Run(e, files, suite.DefaultFileName, suite.Options{Selector: selector}) {
			for _, row := range result.Rows {
				got = append(got, row.Expectation)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s takes the expectations %v, want %v", text, got, want)
		}
	}
	if _, err := suite.ParseSelector("kind=Pod"); err == nil {
		t.Error("a selector with an unknown key is taken")
	}
}

func TestARowLeadsToItsExplanationAndItsFile(t *testing.T) {
	_, files := load(t, "results.txtar")
	e := full.New()
	result := suite.Run(e, files, suite.DefaultFileName, suite.Options{})[0]
	row := result.Rows[1]
	c := result.Cases[row.Case]
	explained, err := e.Explain(c.Scenario, row.Index, c.Options(time.Time{}))
	if err != nil || explained.Status != report.StatusFail || explained.Trace == nil {
		t.Fatalf("got %+v and %v", explained, err)
	}
	if got := c.Place(explained.StatusAt).String(); got != "policy.yaml:8" {
		t.Errorf("the violation is at %s", got)
	}
}

func TestEveryResultCanBeExplained(t *testing.T) {
	e := full.New()
	for _, name := range []string{"native.txtar", "corners.txtar", "mocks.txtar"} {
		_, files := load(t, name)
		result := suite.Run(e, files, suite.DefaultFileName, suite.Options{})[0]
		for _, row := range result.Rows {
			c := result.Cases[row.Case]
			explained, err := e.Explain(c.Scenario, row.Index, c.Options(time.Time{}))
			if err != nil || explained.Outcome != row.Result.Outcome || explained.Status != row.Result.Status {
				t.Errorf("%s, line %d: got %+v and %v", name, row.At.Line, explained, err)
			}
		}
	}
}

// One engine serves both, and keeps what it has compiled.
func TestTheCLILeavesNoTraceInAClustersAnswer(t *testing.T) {
	for _, name := range []string{"native.txtar", "cel.txtar", "values.txtar"} {
		_, files := load(t, name)
		used := full.New()
		scenario := suite.Run(used, files, suite.DefaultFileName, suite.Options{})[0].Cases[0].Scenario
		got, _ := json.Marshal(used.Evaluate(scenario, engine.Options{}))
		want, _ := json.Marshal(full.New().Evaluate(scenario, engine.Options{}))
		if string(got) != string(want) {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	_, classic := load(b, "results.txtar")
	_, cel := load(b, "cel.txtar")
	e := full.New()
	for b.Loop() {
		suite.Run(e, classic, suite.DefaultFileName, suite.Options{})
		suite.Run(e, cel, suite.DefaultFileName, suite.Options{})
	}
}
