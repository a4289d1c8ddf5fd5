package course

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"whymatch/engine/practice"
	"whymatch/engine/practice/cli"
	"whymatch/engine/report"
)

func assertSuiteLesson(t *testing.T, lesson *Lesson) {
	t.Helper()
	assertSuiteTask(t, lesson.Suite, &lesson.Task)
	rows := cli.RunTest(complete, lesson.Suite.Task.Files, lesson.Suite.Start.Policy).Rows
	if len(rows) != 1 {
		t.Fatalf("the prediction is about one row, and the start gives %d", len(rows))
	}
	printed := report.Code(string(rows[0].Result)) + ", " + report.Code(rows[0].Reason)
	if !slices.Contains(lesson.Prediction.Choices, practice.Choice{Text: printed, Right: true}) || lesson.Suite.Why == "" {
		t.Errorf("the answer to predict is %s, and needs a `why`", printed)
	}
}

func assertSuiteTask(t *testing.T, suite *Suite, task *Task) {
	t.Helper()
	if task.Goal == "" || len(task.Hints) == 0 || len(suite.Task.Faults) < 2 || len(suite.Cheats) == 0 {
		t.Error("a task needs a goal, a hint, two faults and a cheat")
	}
	if mark := suite.Task.Mark(complete, task.Solution.Policy); !mark.Solved || len(mark.Run.Problems) > 0 {
		t.Errorf("the solution gets %+v", mark)
	}
	for _, fault := range suite.Task.Faults {
		if strings.Count(suite.Task.Files[0].Text, fault.Replace) != 1 {
			t.Errorf("%q is not once in the policy:\n%s", fault.Replace, suite.Task.Files[0].Text)
		}
		// A policy that cannot be loaded would fail any test.
		if run := cli.RunTest(complete, suite.Task.After(fault), task.Solution.Policy); len(run.Problems) > 0 {
			t.Errorf("when %s: %+v", fault.When, run.Problems)
		}
	}
	for _, cheat := range suite.Cheats {
		if mark := suite.Task.Mark(complete, cheat); mark.Solved || !mark.Run.Passes {
			t.Errorf("a cheat must pass, and miss a fault:\n%s\n%+v", cheat, mark)
		}
	}
	withoutResults, _, _ := strings.Cut(task.Solution.Policy, "results:")
	for _, test := range []string{suite.Start.Policy, "", "results: [", withoutResults} {
		if suite.Task.Mark(complete, test).Solved {
			t.Errorf("this solves it:\n%s", test)
		}
	}
}

func TestDrillsOnTestFilesAreFair(t *testing.T) {
	const draws = 24
	for _, lesson := range load(t).Lessons {
		if lesson.Suite == nil {
			continue
		}
		for _, idea := range lesson.Ideas {
			t.Run(idea.Name, func(t *testing.T) {
				answers := map[string]int{}
				for seed := range draws {
					answers[answerToTestDrill(t, seed, idea)]++
				}
				for answer, times := range answers {
					if times > draws/2 {
						t.Errorf("%d of %d drills have the answer %s", times, draws, answer)
					}
				}
			})
		}
	}
}

func answerToTestDrill(t *testing.T, seed int, idea practice.Idea) string {
	t.Helper()
	drill, err := cli.Forms(complete).NewDrill(judge, strconv.Itoa(seed), idea)
	if err != nil {
		t.Fatal(err)
	}
	var right []int
	for i, choice := range drill.Choices {
		if choice.Right {
			right = append(right, i+1)
		}
	}
	if len(right) == 0 || len(right) > 1 && !drill.Several || len(drill.Files) == 0 {
		t.Errorf("drill %d has the answers %v, and %d files", seed, right, len(drill.Files))
	}
	return fmt.Sprint(drill.Form, right)
}
