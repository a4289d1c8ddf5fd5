package course

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/practice"
	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

// The types here are the data files as they are written.

type exhibitFile struct {
	// Common is what the policy shares with its solution.
	Common, Policy sketch.Policy
	Cluster        string
	Requests       []sketch.Request
}

type taskFile struct {
	Goal     string
	Hints    []string
	Requests []sketch.Request
	// Solution and SolutionCluster each replace that text of the start.
	Solution        *sketch.Policy
	SolutionCluster string `yaml:"solutionCluster"`
}

type lessonFile struct {
	Title, Competency, Summary, Text string
	Larger                           bool
	Table                            [][]string
	Scenario                         exhibitFile
	// Predict is asked in place of the outcome.
	Predict     *predictionFile
	Task        taskFile
	Differences []differenceFile
	Questions   []questionFile
	// Before is the ClusterPolicy that the scenario's policy is meant to replace.
	Before *sketch.Policy
}

type predictionFile struct {
	Ask, Answer string
	Wrong       []string
}

type differenceFile struct {
	ID, Guides, Kyverno, Safe string
	Ideas                     []string
	Scenario                  exhibitFile
}

type questionFile struct {
	ID, Ask, Answer, Why, Difference string
	Wrong                            []string
	Show                             bool
	// Swap says that the answer is a value in the policy, where each wrong option can take its place.
	Swap        bool
	AccordingTo Authority `yaml:"accordingTo"`
	// Scenario may be left out of a question on a difference, which has one.
	Scenario *exhibitFile
}

type challengeFile struct {
	Title, Topic, Level, Body, Cluster, Moral string
	Common, Start                             sketch.Policy
	Task                                      taskFile `yaml:",inline"`
	Cheats                                    []sketch.Policy
}

func (f exhibitFile) exhibit(body string) Exhibit {
	policy := f.Policy.Over(f.Common)
	scenario := report.Scenario{Policy: policy.Text(body), Cluster: cmp.Or(f.Cluster, policy.Cluster())}
	written := practice.Cases(f.Requests)
	return Exhibit{Scenario: practice.WithCases(scenario, written), Cases: written, Excerpt: policy.Excerpt()}
}

func (f *taskFile) task(start exhibitFile, body string) Task {
	before := start.exhibit(body).Scenario
	if f.Solution != nil {
		start.Policy = *f.Solution
	}
	start.Cluster = cmp.Or(f.SolutionCluster, start.Cluster)
	task := Task{Goal: f.Goal, Hints: f.Hints, Cases: practice.Cases(f.Requests), Solution: start.exhibit(body).Scenario}
	for _, source := range report.Sources {
		if task.Solution.Text(source) != before.Text(source) {
			task.Edits = append(task.Edits, source)
		}
	}
	return task
}

func (f *lessonFile) lesson(topic string) Lesson {
	lesson := Lesson{
		Topic: topic, Title: f.Title, Competency: f.Competency, Summary: f.Summary, Table: f.Table, Larger: f.Larger,
		Exhibit: f.Scenario.exhibit(""), Task: f.Task.task(f.Scenario, ""),
	}
	if f.Predict != nil {
		lesson.Prediction = f.Predict.prediction(topic)
	}
	for paragraph := range strings.SplitSeq(f.Text, "\n\n") {
		lesson.Paragraphs = append(lesson.Paragraphs, strings.Join(strings.Fields(paragraph), " "))
	}
	if f.Before != nil {
		lesson.Before = f.Before.Excerpt()
		lesson.BeforePolicy = f.Before.Text("")
	}
	return lesson
}

func (f *predictionFile) prediction(topic string) Prediction {
	options, answer := withAnswer(f.Wrong, f.Answer, topic)
	prediction := Prediction{Ask: f.Ask}
	for i, option := range options {
		prediction.Choices = append(prediction.Choices, practice.Choice{Text: option, Right: i == answer})
	}
	return prediction
}

// withAnswer puts the right option at a place that follows from an ID, so a stored answer keeps its meaning.
func withAnswer(wrong []string, right, id string) (options []string, answer int) {
	answer = int(crc32.ChecksumIEEE([]byte(id))) % (len(wrong) + 1)
	return slices.Insert(slices.Clone(wrong), answer, right), answer
}

func (f *differenceFile) difference(topic string) Difference {
	return Difference{
		ID: f.ID, Topic: topic, Guides: f.Guides, Kyverno: f.Kyverno, Safe: f.Safe, Ideas: f.Ideas,
		Exhibit: f.Scenario.exhibit(""),
	}
}

func (f *questionFile) question(topic string, differences []Difference) Question {
	options, answer := withAnswer(f.Wrong, f.Answer, f.ID)
	q := Question{
		ID: f.ID, Topic: topic, Ask: f.Ask, Why: f.Why, Difference: f.Difference, AccordingTo: f.AccordingTo,
		Options: options, Answer: answer, Show: f.Show,
	}
	if i := slices.IndexFunc(differences, func(d Difference) bool { return d.ID == f.Difference }); i >= 0 {
		q.Exhibit = differences[i].Exhibit
	}
	if f.Scenario != nil {
		q.Exhibit = f.Scenario.exhibit("")
	}
	if f.Swap {
		for _, option := range q.Options {
			q.Policies = append(q.Policies, strings.Replace(q.Exhibit.Scenario.Policy, asYAML(f.Answer), asYAML(option), 1))
		}
	}
	return q
}

// asYAML turns an option that is one piece of code into the text of a value.
func asYAML(option string) string {
	value := strings.Trim(option, "`")
	if strings.HasPrefix(value, "*") {
		return strconv.Quote(value)
	}
	return value
}

func (f *challengeFile) challenge(id string) Challenge {
	start := exhibitFile{Common: f.Common, Policy: f.Start, Cluster: f.Cluster, Requests: f.Task.Requests[:1]}
	c := Challenge{
		ID: id, Title: f.Title, Topic: f.Topic, Level: f.Level, Moral: f.Moral,
		Start: start.exhibit(f.Body).Scenario, Task: f.Task.task(start, f.Body),
	}
	for _, cheat := range f.Cheats {
		start.Policy = cheat
		c.Cheats = append(c.Cheats, c.Task.Attempt(c.Start, start.exhibit(f.Body).Scenario))
	}
	return c
}
