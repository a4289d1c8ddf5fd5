// Package course reads the syllabus, the lessons, their drill ideas and the challenges, which are data
// files. The site's build writes them out as JSON, so none of this is in the WebAssembly.
package course

import (
	"whymatch/engine/practice"
	"whymatch/engine/report"
)

// Course is everything that the practice view shows. Its lists are in the order of the syllabus.
type Course struct {
	Syllabus    Syllabus     `json:"syllabus"`
	Lessons     []Lesson     `json:"lessons"`
	Differences []Difference `json:"differences"`
	Questions   []Question   `json:"questions"`
	Challenges  []Challenge  `json:"challenges"`
}

// Exhibit is a scenario that shows something. Its cases are its requests, with their outcomes.
type Exhibit struct {
	Scenario report.Scenario `json:"scenario"`
	Cases    []practice.Case `json:"cases"`
	// Excerpt is the part of the policy that it is about.
	Excerpt string `json:"excerpt"`
}

// Lesson teaches one topic.
type Lesson struct {
	Topic string `json:"topic"`
	Title string `json:"title"`
	// Competency is the ID of the one that it teaches.
	Competency string `json:"competency"`
	// Summary is the lesson's entry on the revision sheet.
	Summary    string   `json:"summary"`
	Paragraphs []string `json:"paragraphs"`
	// Table has its headings in the first row.
	Table      [][]string `json:"table,omitempty"`
	Exhibit    Exhibit    `json:"exhibit"`
	Prediction Prediction `json:"prediction"`
	Task       Task       `json:"task"`
	// Before is the excerpt of a ClusterPolicy that the exhibit's policy is meant to replace.
	Before string `json:"before,omitempty"`
	// BeforePolicy is the whole of that policy, which must meet the task.
	BeforePolicy string `json:"-"`
	// Translations are worked examples, from those of the topic's drills that replace a ClusterPolicy.
	Translations []practice.Translation `json:"translations,omitempty"`
	// Ideas are the drills on this topic.
	Ideas []practice.Idea `json:"ideas"`
	// Larger marks a topic that needs the larger module.
	Larger bool `json:"larger,omitempty"`
	// Suite is set if the task is to write a test.
	Suite *Suite `json:"suite,omitempty"`
}

// Prediction is what a lesson asks about its exhibit, before it shows the answer.
type Prediction struct {
	Ask     string            `json:"ask"`
	Choices []practice.Choice `json:"choices"`
}

// Task asks for a change to a scenario, after which every case gets what it wants.
type Task struct {
	Goal     string          `json:"goal"`
	Hints    []string        `json:"hints"`
	Cases    []practice.Case `json:"cases"`
	Solution report.Scenario `json:"solution"`
	// Edits are the texts that the solution changes. A challenge takes the others from its start.
	Edits []report.Source `json:"edits"`
}

// Difference is a point on which study guides and Kyverno disagree.
type Difference struct {
	ID      string `json:"id"`
	Topic   string `json:"topic"`
	Guides  string `json:"guides"`
	Kyverno string `json:"kyverno"`
	// Safe is a way of writing policies that is right on both readings.
	Safe string `json:"safe"`
	// Ideas are the drills that can turn on this point.
	Ideas   []string `json:"ideas,omitempty"`
	Exhibit Exhibit  `json:"exhibit"`
}

// Authority is whose answer a question on a Difference asks for.
type Authority string

// The authorities.
const (
	AuthorityGuides  Authority = "guides"
	AuthorityKyverno Authority = "kyverno"
)

// Question is a multiple-choice question about a concept.
type Question struct {
	ID    string `json:"id"`
	Topic string `json:"topic"`
	Ask   string `json:"ask"`
	// Show puts the exhibit's excerpt under the question.
	Show    bool     `json:"show,omitempty"`
	Options []string `json:"options"`
	// Answer is the index of the right option.
	Answer int    `json:"answer"`
	Why    string `json:"why"`
	// Difference is the ID of the Difference that the question is about.
	Difference  string    `json:"difference,omitempty"`
	AccordingTo Authority `json:"accordingTo,omitempty"`
	Exhibit     Exhibit   `json:"exhibit"`
	// Policies holds the exhibit's policy with each option written into it, if the options are values.
	Policies []string `json:"policies,omitempty"`
}

// Challenge is a rule or a setting to write or repair. Only its first case is shown at the start.
type Challenge struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Topic string `json:"topic"`
	// Level is "easy", "medium" or "hard".
	Level string          `json:"level"`
	Start report.Scenario `json:"start"`
	Task  Task            `json:"task"`
	// Moral is shown when the challenge is solved.
	Moral string `json:"moral"`
	// Cheats are near misses and short cuts, which the cases must catch.
	Cheats []report.Scenario `json:"-"`
	// Suite is set if the task is to write a test.
	Suite *Suite `json:"suite,omitempty"`
}

// Attempt is what a challenge is marked on: its start, with those of the typed texts that it asks for.
func (t *Task) Attempt(start, typed report.Scenario) report.Scenario {
	for _, source := range t.Edits {
		start = start.WithText(source, typed.Text(source))
	}
	return start
}
