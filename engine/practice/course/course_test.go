package course

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/practice"
	"whymatch/engine/report"
)

var complete = full.New()

var judge = NewJudge()

func mark(scenario report.Scenario, cases []practice.Case) []practice.Mark {
	marks, _ := practice.MarkCases(judge, scenario, cases) // this judge never fails
	return marks
}

func load(t *testing.T) *Course {
	t.Helper()
	c, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func allIdeas(t *testing.T) []practice.Idea {
	t.Helper()
	ideas, err := Ideas()
	if err != nil {
		t.Fatal(err)
	}
	return ideas
}

func assertMeets(t *testing.T, scenario report.Scenario, cases []practice.Case) {
	t.Helper()
	if len(cases) == 0 {
		t.Fatal("there are no requests")
	}
	for i, mark := range mark(scenario, cases) {
		if !mark.Met {
			t.Errorf("%s %s\n%s %s", cases[i].Title, cases[i].Wanted, mark.Fault, mark.Reason)
		}
	}
}

func assertFails(t *testing.T, what string, scenario report.Scenario, cases []practice.Case) {
	t.Helper()
	if !slices.ContainsFunc(mark(scenario, cases), func(m practice.Mark) bool { return !m.Met }) {
		t.Errorf("%s passes:\n%s", what, scenario.Policy)
	}
}

func assertTask(t *testing.T, start report.Scenario, task *Task) {
	t.Helper()
	assertMeets(t, task.Solution, task.Cases)
	assertFails(t, "the starting text", start, task.Cases)
	if task.Goal == "" || len(task.Hints) == 0 {
		t.Error("a task needs a goal and a hint")
	}
}

func TestLessons(t *testing.T) {
	for _, lesson := range load(t).Lessons {
		t.Run(lesson.Topic, func(t *testing.T) {
			assertMeets(t, lesson.Exhibit.Scenario, lesson.Exhibit.Cases)
			if len(lesson.Ideas) == 0 {
				t.Error("the topic has no drills")
			}
			if lesson.Suite != nil {
				assertSuiteLesson(t, &lesson)
				return
			}
			assertTask(t, lesson.Exhibit.Scenario, &lesson.Task)
			if lesson.BeforePolicy != "" {
				assertMeets(t, report.Scenario{Policy: lesson.BeforePolicy}, lesson.Task.Cases)
			}
			answered := slices.ContainsFunc(lesson.Prediction.Choices, func(c practice.Choice) bool { return c.Right })
			if len(lesson.Exhibit.Cases) != 1 || !answered {
				t.Error("a lesson has one request, and asks for its outcome or has a `predict`")
			}
		})
	}
}

func TestDifferences(t *testing.T) {
	ideas := allIdeas(t)
	for _, difference := range load(t).Differences {
		t.Run(difference.ID, func(t *testing.T) {
			assertMeets(t, difference.Exhibit.Scenario, difference.Exhibit.Cases)
			for _, idea := range difference.Ideas {
				if !slices.ContainsFunc(ideas, func(known practice.Idea) bool { return known.Name == idea }) {
					t.Errorf("there is no idea %s", idea)
				}
			}
		})
	}
}

func TestQuestions(t *testing.T) {
	c := load(t)
	for _, question := range c.Questions {
		t.Run(question.ID, func(t *testing.T) {
			assertMeets(t, question.Exhibit.Scenario, question.Exhibit.Cases)
			for i, policy := range question.Policies {
				if i != question.Answer {
					assertFails(t, question.Options[i], question.Exhibit.Scenario.WithText(report.SourcePolicy, policy), question.Exhibit.Cases)
				}
			}
			if len(slices.Compact(slices.Sorted(slices.Values(question.Options)))) != 4 {
				t.Errorf("want four different options, got %q", question.Options)
			}
			disputed := slices.ContainsFunc(c.Differences, func(d Difference) bool { return d.ID == question.Difference })
			labelled := question.AccordingTo == AuthorityGuides || question.AccordingTo == AuthorityKyverno
			if disputed != labelled || disputed != (question.Difference != "") {
				t.Error("a question on a difference names it, and says whose answer it asks for")
			}
		})
	}
}

func TestAnswersCannotBeGuessedFromTheirShape(t *testing.T) {
	questions := load(t).Questions
	guesses := map[string]int{}
	for _, question := range questions {
		shorter := 0
		for _, option := range question.Options {
			if len(option) < len(question.Options[question.Answer]) {
				shorter++
			}
		}
		guesses[fmt.Sprintf("option %d", question.Answer+1)]++
		guesses[fmt.Sprintf("the option with %d shorter ones", shorter)]++
	}
	// An option that is seldom right gives as much away as one that often is.
	for guess, right := range guesses {
		if share := right * 100 / len(questions); share < 14 || share > 35 {
			t.Errorf("%s is right in %d of %d questions", guess, right, len(questions))
		}
	}
}

func TestChallenges(t *testing.T) {
	for _, challenge := range load(t).Challenges {
		t.Run(challenge.ID, func(t *testing.T) {
			if challenge.Suite != nil {
				assertSuiteTask(t, challenge.Suite, &challenge.Task)
				return
			}
			assertTask(t, challenge.Start, &challenge.Task)
			if len(challenge.Cheats) == 0 {
				t.Error("a challenge lists the near misses that its requests catch")
			}
			for _, cheat := range challenge.Cheats {
				assertFails(t, "a near miss", cheat, challenge.Task.Cases)
				if result := mark(cheat, challenge.Task.Cases)[0].Result; result != nil && result.Outcome == report.OutcomeInvalidPolicy {
					t.Errorf("a near miss is refused, so it tests nothing:\n%s", cheat.Policy)
				}
			}
			for what, policy := range obviousCheats(&challenge) {
				assertFails(t, what, challenge.Task.Attempt(challenge.Start, challenge.Start.WithText(report.SourcePolicy, policy)), challenge.Task.Cases)
			}
		})
	}
}

func obviousCheats(challenge *Challenge) map[string]string {
	selecting := func(kinds, names string) string {
		return `{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: cheat}, spec: {background: false, rules: [` +
			`{name: cheat, match: {any: [{resources: {kinds: [` + kinds + `], names: [` + names + `]}}]}, validate: {deny: {}}}]}}`
	}
	_, name, _ := strings.Cut(challenge.Start.Request, " name: ")
	name, _, _ = strings.Cut(name, "\n")
	return map[string]string{
		"an empty text":             "",
		"a text that is not YAML":   "match: [",
		"a refused policy":          selecting("", ""),
		"matching everything":       selecting(`"*/*"`, ""),
		"matching nothing":          selecting("Lease", ""),
		"matching the shown object": selecting(`"*/*"`, name),
	}
}

func TestSize(t *testing.T) {
	c := load(t)
	if len(c.Questions) < 40 || len(c.Challenges) < 15 {
		t.Errorf("%d questions and %d challenges are too few", len(c.Questions), len(c.Challenges))
	}
}

func TestNamesAreUniqueAndTopicsExist(t *testing.T) {
	c := load(t)
	seen := map[string]bool{}
	for _, named := range c.Scenarios() {
		if seen[named.Name] {
			t.Errorf("%s is used twice", named.Name)
		}
		seen[named.Name] = true
	}
	for _, challenge := range c.Challenges {
		if !seen["lesson/"+challenge.Topic] || !slices.Contains([]string{"easy", "medium", "hard"}, challenge.Level) {
			t.Errorf("challenge %s has the topic %q and the level %q", challenge.ID, challenge.Topic, challenge.Level)
		}
	}
	for _, idea := range allIdeas(t) {
		if !seen["lesson/"+idea.Topic()] {
			t.Errorf("the idea %s has no lesson", idea.Name)
		}
	}
}

// What a learner is told to write must not draw a warning.
func TestSolutionsAreClean(t *testing.T) {
	c := load(t)
	for _, named := range c.Scenarios() {
		if !strings.HasSuffix(named.Name, "/solution") {
			continue
		}
		for _, problem := range complete.Evaluate(named.Scenario, engine.Options{}).Problems {
			if problem.Severity != report.SeverityInfo {
				t.Errorf("%s: %s", named.Name, problem.Message)
			}
		}
	}
}

func TestOnlyTheTopicsThatSaySoNeedTheLargerModule(t *testing.T) {
	c, core := load(t), engine.New()
	for _, lesson := range c.Lessons {
		scenarios := []report.Scenario{lesson.Exhibit.Scenario}
		for _, question := range c.Questions {
			if question.Topic == lesson.Topic {
				scenarios = append(scenarios, question.Exhibit.Scenario)
			}
		}
		for _, idea := range lesson.Ideas {
			drills, err := DrillScenarios(judge, 1, idea)
			if err != nil {
				t.Fatal(err)
			}
			scenarios = append(scenarios, drills[0].Scenario)
		}
		for _, challenge := range c.Challenges {
			if challenge.Topic == lesson.Topic {
				scenarios = append(scenarios, challenge.Start, challenge.Task.Solution)
			}
		}
		needsIt := func(s report.Scenario) bool { return core.Evaluate(s, engine.Options{NoAdvice: true}).NeedsExtension }
		if (lesson.Suite != nil || slices.ContainsFunc(scenarios, needsIt)) != lesson.Larger {
			t.Errorf("%s has larger: %t", lesson.Topic, lesson.Larger)
		}
	}
}
