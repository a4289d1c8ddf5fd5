package engine_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"whymatch/engine"
	"whymatch/engine/report"
)

var update = flag.Bool("update", false, "write today's answers into testdata/golden")

// TestGoldenTraces holds the sentences and the ranges of each kind of step. An archive has a
// scenario's texts, then the answer. After a change, run it with -update and read the diff.
func TestGoldenTraces(t *testing.T) {
	files, _ := filepath.Glob("testdata/golden/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no golden files")
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			archive := txtar.Parse([]byte(readFile(t, file)))
			var scenario report.Scenario
			for _, text := range archive.Files[:len(archive.Files)-1] {
				scenario = scenario.WithText(report.Source(text.Name), string(text.Data))
			}
			answer := &archive.Files[len(archive.Files)-1]
			got := transcribe(scenario)
			if !*update {
				requireSameLines(t, string(answer.Data), got)
				return
			}
			answer.Data = []byte(got)
			if err := os.WriteFile(file, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func requireSameLines(t *testing.T, want, got string) {
	t.Helper()
	wantLines := strings.Split(want+"(the end)", "\n")
	gotLines := strings.Split(got+"(the end)", "\n")
	for i := range min(len(wantLines), len(gotLines)) {
		if wantLines[i] != gotLines[i] {
			t.Fatalf("line %d of the answer:\nwant %s\ngot  %s", i+1, wantLines[i], gotLines[i])
		}
	}
}

// transcript is all that the engine says of a scenario, a line for each thing.
type transcript struct{ strings.Builder }

func transcribe(scenario report.Scenario) string {
	e := newEngine()
	options := engine.Options{Trace: true, Now: time.Date(2030, 1, 31, 12, 0, 0, 0, time.UTC)}
	answer := e.Evaluate(scenario, options)
	var out transcript
	for _, problem := range answer.Problems {
		out.line(0, problem.Severity, problem.Code, place(problem.Range))
	}
	for i, result := range answer.Results {
		out.line(0, answer.Requests[result.Request].Title, "|", result.Policy, result.Rule, "|", result.Outcome, result.Delivery, result.Status)
		out.line(1, result.Summary, place(result.At))
		if result.Status != "" {
			out.line(1, result.StatusSummary, place(result.StatusAt), mark(result.Message != "", "| "+result.Message))
		}
		if result.Secondary {
			continue
		}
		out.trace(result.Trace)
		flips, _ := e.Flips(scenario, i, options)
		statusFlips, _ := e.StatusFlips(scenario, i, options)
		for _, flip := range append(statusFlips, flips...) {
			out.line(1, "flip:", flip.Title, "|", flip.Outcome, flip.Status, flip.Changed)
		}
	}
	for _, admission := range answer.Admissions {
		out.admission(admission)
	}
	if coverage, err := e.Coverage(scenario, engine.Map{}, options); err == nil {
		out.line(0, "coverage:", coverage.Sentence)
		for _, hole := range coverage.Holes {
			out.line(1, hole.Cause+":", hole.Title, "|", hole.Example.Outcome, place(hole.Example.At))
		}
		for _, example := range coverage.Undecided {
			out.line(1, "undecided:", example.Title, "|", example.Outcome, place(example.At))
		}
		for _, gap := range coverage.Gaps {
			out.line(1, "gap:", gap.Text, place(gap.At))
		}
	}
	return out.String()
}

func (out *transcript) line(depth int, parts ...any) {
	var words []string
	for _, part := range parts {
		if word := fmt.Sprint(part); word != "" {
			words = append(words, strings.ReplaceAll(word, "\n", `\n`))
		}
	}
	fmt.Fprintln(out, strings.Repeat("  ", depth)+strings.Join(words, " "))
}

func (out *transcript) admission(admission report.Admission) {
	out.line(0, "admission:", admission.Decision, admission.Summary, mark(admission.Message != "", "| "+admission.Message))
	for _, warning := range admission.Warnings {
		out.line(1, "warning:", warning)
	}
	for _, stop := range admission.Way {
		out.line(1, stop.By.Name, stop.Summary, mark(stop.Again, "(again)"), mark(stop.Dropped, "(dropped)"))
		for _, line := range stop.Diff {
			if stop.By.Kind == report.WriterMutation {
				out.line(2, fmt.Sprintf("%-7s", line.Mark), line.Text, place(line.At))
			}
		}
	}
	for _, afterward := range admission.Afterwards {
		out.line(1, "afterwards:", afterward.By.Name, afterward.Title, afterward.Summary)
		for _, line := range afterward.Diff {
			out.line(2, fmt.Sprintf("%-7s", line.Mark), line.Text, place(line.At))
		}
	}
	out.notes(admission.Notes...)
}

func (out *transcript) trace(trace *report.Trace) {
	for _, stage := range trace.Stages {
		out.line(1, stage.Label+":", stage.State, mark(stage.Deciding, "(deciding)"))
		if stage.Step != nil {
			out.step(2, stage.Step)
		}
	}
	out.line(1, "recorded:", trace.Recorded)
	if trace.WouldBe != "" {
		out.line(1, "would be:", trace.WouldBeSummary)
	}
	if trace.Enforcement != nil {
		out.notes(*trace.Enforcement)
	}
	out.notes(trace.Origins...)
	out.notes(trace.Assumptions...)
	out.notes(trace.Notes...)
	if trace.Generated != "" {
		out.line(1, "generated:", trace.Generated)
	}
}

func (out *transcript) step(depth int, step *report.Step) {
	out.line(depth, step.Verdict, mark(step.Decisive, "*"), step.Kind+":", step.Text, side("want", step.Want), side("got", step.Got))
	for i := range step.Children {
		out.step(depth+1, &step.Children[i])
	}
}

func (out *transcript) notes(notes ...report.Note) {
	for _, note := range notes {
		out.line(1, note.Code+":", note.Text, place(note.At))
	}
}

func mark(isSet bool, text string) string {
	if isSet {
		return text
	}
	return ""
}

func side(name string, value report.Value) string {
	return mark(value.Text != "" || !value.At.IsZero(), "| "+strings.Join(strings.Fields(name+" "+value.Text+" "+place(value.At)), " "))
}

func place(at report.Range) string {
	return mark(!at.IsZero(), fmt.Sprintf("@%s:%d:%d-%d:%d", at.Source, at.Line, at.Column, at.EndLine, at.EndColumn))
}
