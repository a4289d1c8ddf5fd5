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
	Policy   sketch.Policy
	Cluster  string
	Requests []sketch.Request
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
	Title, Part, Summary, Text string
	Optional                   bool
	Table                      [][]string
	Scenario                   exhibitFile
	Task                       taskFile
	Differences                []differenceFile
	Questions                  []questionFile
	// Before is the ClusterPolicy that the scenario's policy is meant to replace.
	Before *sketch.Policy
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
	Start                                     sketch.Policy
	Task                                      taskFile `yaml:",inline"`
	Cheats                                    []sketch.Policy
}

func cases(requests []sketch.Request) []practice.Case {
	written := make([]practice.Case, len(requests))
	for i := range requests {
		written[i] = practice.NewCase(&requests[i])
	}
	return written
}

func (f exhibitFile) exhibit(body string) Exhibit {
	scenario := report.Scenario{Policy: f.Policy.Text(body), Cluster: cmp.Or(f.Cluster, f.Policy.Cluster())}
	written := cases(f.Requests)
	return Exhibit{Scenario: practice.WithCases(scenario, written), Cases: written, Selection: f.Policy.Selection()}
}

func (f *taskFile) task(start exhibitFile, body string) Task {
	if f.Solution != nil {
		start.Policy = *f.Solution
	}
	start.Cluster = cmp.Or(f.SolutionCluster, start.Cluster)
	return Task{Goal: f.Goal, Hints: f.Hints, Cases: cases(f.Requests), Solution: start.exhibit(body).Scenario}
}

func (f *lessonFile) lesson(topic string) Lesson {
	lesson := Lesson{
		Topic: topic, Title: f.Title, Part: f.Part, Summary: f.Summary, Table: f.Table, Optional: f.Optional,
		Exhibit: f.Scenario.exhibit(""), Task: f.Task.task(f.Scenario, ""),
		Ideas: slices.DeleteFunc(practice.Ideas(), func(idea string) bool { return !strings.HasPrefix(idea, topic+"/") }),
	}
	for paragraph := range strings.SplitSeq(f.Text, "\n\n") {
		lesson.Paragraphs = append(lesson.Paragraphs, strings.Join(strings.Fields(paragraph), " "))
	}
	if f.Before != nil {
		lesson.Before = f.Before.Selection()
		lesson.BeforePolicy = f.Before.Text("")
	}
	return lesson
}

func (f *differenceFile) difference(topic string) Difference {
	return Difference{
		ID: f.ID, Topic: topic, Guides: f.Guides, Kyverno: f.Kyverno, Safe: f.Safe, Ideas: f.Ideas,
		Exhibit: f.Scenario.exhibit(""),
	}
}

func (f *questionFile) question(topic string, differences []Difference) Question {
	// The place of the right option follows from the ID, so a stored answer keeps its meaning.
	answer := int(crc32.ChecksumIEEE([]byte(f.ID))) % (len(f.Wrong) + 1)
	q := Question{
		ID: f.ID, Topic: topic, Ask: f.Ask, Why: f.Why, Difference: f.Difference, AccordingTo: f.AccordingTo,
		Options: slices.Insert(f.Wrong, answer, f.Answer), Answer: answer, Show: f.Show,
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
	start := exhibitFile{Policy: f.Start, Cluster: f.Cluster, Requests: f.Task.Requests[:1]}
	c := Challenge{
		ID: id, Title: f.Title, Topic: f.Topic, Level: f.Level, Moral: f.Moral,
		Start: start.exhibit(f.Body).Scenario, Task: f.Task.task(start, f.Body),
	}
	for _, cheat := range f.Cheats {
		c.Cheats = append(c.Cheats, c.Start.WithText(report.SourcePolicy, cheat.Text(f.Body)))
	}
	return c
}
