package lint_test

import (
	"slices"
	"testing"

	"whymatch/engine/internal/advice/lint"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

func line(number int) report.Range { return report.Range{Line: number, EndLine: number} }

func TestWhatIsKept(t *testing.T) {
	sayTwice := func(f *lint.Findings) {
		for _, message := range []string{"a", "b", "a"} {
			f.Warn(line(1), "%s", message)
		}
	}
	for name, c := range map[string]struct {
		check lint.Check[*lint.Findings]
		want  []string
	}{
		"one for a place":         {lint.Check[*lint.Findings]{Run: sayTwice}, []string{"a"}},
		"each for a shared place": {lint.Check[*lint.Findings]{Run: sayTwice, SharesPlaces: true}, []string{"a", "b"}},
		"the graver": {lint.Check[*lint.Findings]{Run: func(f *lint.Findings) {
			f.Advise(line(1), "advice")
			f.Warn(line(1), "warning")
		}}, []string{"warning"}},
		"none that is written nowhere": {lint.Check[*lint.Findings]{Run: func(f *lint.Findings) { f.Warn(report.Range{}, "a") }}, nil},
	} {
		var f lint.Findings
		lint.Run(&f, []lint.Check[*lint.Findings]{c.check}, &f)
		if got := collect.Map(f.Problems, func(p report.Problem) string { return p.Message }); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestProblemsAreLimited(t *testing.T) {
	f := lint.Findings{Manual: "lints.md"}
	lint.Run(&f, []lint.Check[int]{{Code: "many", Run: func(lines int) {
		for i := range lines {
			f.Warn(line(i+1), "a")
		}
	}}}, 1000)
	if len(f.Problems) != 200 || f.Problems[0].Help != "lints.md#many" {
		t.Errorf("got %d problems, the first %+v", len(f.Problems), f.Problems[0])
	}
}
