package course

import (
	"whymatch/engine/practice"
	"whymatch/engine/practice/cli"
	"whymatch/engine/report"
)

// Suite marks a task that is to write a kyverno-test.yaml. An attempt holds that file as its policy text,
// and so do Start and the task's solution. Such a task has no cases.
type Suite struct {
	Task  cli.Task        `json:"task"`
	Start report.Scenario `json:"start"`
	// Why explains, in a lesson, what the start prints.
	Why string `json:"why,omitempty"`
	// Cheats are test files that pass, and miss a fault.
	Cheats []string `json:"-"`
}

type suiteFile struct {
	// Files are those beside the policy and the resources.
	Files                []practice.File
	Start, Why, Solution string
	Faults               []cli.Fault
	Cheats               []string
}

type suiteLessonFile struct {
	Lesson lessonFile `yaml:",inline"`
	Test   suiteFile
}

type suiteChallengeFile struct {
	Title, Topic, Level, Goal, Moral string
	Hints                            []string
	Scenario                         exhibitFile
	Test                             suiteFile
}

func (f *suiteFile) suite(scenario exhibitFile) *Suite {
	files := append(cli.Files(scenario.exhibit("").Scenario.Policy, scenario.Requests), f.Files...)
	return &Suite{Task: cli.Task{Files: files, Faults: f.Faults}, Start: report.Scenario{Policy: f.Start}, Why: f.Why, Cheats: f.Cheats}
}

func (f *suiteFile) task(goal string, hints []string) Task {
	return Task{
		Goal: goal, Hints: hints, Cases: []practice.Case{},
		Solution: report.Scenario{Policy: f.Solution}, Edits: []report.Source{report.SourcePolicy},
	}
}

func (c *Course) addSuites() error {
	if err := readFolder("suites/lessons", c.addSuiteLesson); err != nil {
		return err
	}
	return readFolder("suites/challenges", c.addSuiteChallenge)
}

func (c *Course) addSuiteLesson(topic string, file *suiteLessonFile) {
	c.addLesson(topic, &file.Lesson)
	lesson := &c.Lessons[len(c.Lessons)-1]
	lesson.Suite = file.Test.suite(file.Lesson.Scenario)
	lesson.Task = file.Test.task(file.Lesson.Task.Goal, file.Lesson.Task.Hints)
}

func (c *Course) addSuiteChallenge(id string, file *suiteChallengeFile) {
	suite := file.Test.suite(file.Scenario)
	c.Challenges = append(c.Challenges, Challenge{
		ID: id, Title: file.Title, Topic: file.Topic, Level: file.Level, Moral: file.Moral,
		Start: suite.Start, Task: file.Test.task(file.Goal, file.Hints), Suite: suite,
	})
}
