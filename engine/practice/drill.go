// Package practice makes drills and marks attempts. It holds no answers: the engine gives them.
package practice

import (
	"fmt"
	"strings"

	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

// Form is the way in which a drill is asked.
type Form string

// The forms.
const (
	FormPredict Form = "predict" // what is the outcome of Request?
	FormPick    Form = "pick"    // which requests does Policy select?
	FormChoose  Form = "choose"  // which of four policies meets Need?
	FormDecide  Form = "decide"  // is Request allowed or denied?
	FormDenied  Form = "denied"  // which requests are denied?
	FormStatus  Form = "status"  // what is the rule's result?
	FormReport  Form = "report"  // what does a policy report get?
	FormObject  Form = "object"  // which object results?
	FormMade    Form = "made"    // what is generated?
	FormLine    Form = "line"    // which line of Policy does Request fail?
	FormQuery   Form = "query"   // what does `kyverno jp query` print?
	FormRows    Form = "rows"    // which rows of a test fail? Package cli asks it.
	FormExpect  Form = "expect"  // which result does a test's row need? Package cli asks it.
)

// Drill is a generated exercise. Whatever its form, its three texts are a scenario with one request.
type Drill struct {
	Topic   string `json:"topic"`
	Policy  string `json:"policy"`
	Request string `json:"request"`
	Cluster string `json:"cluster"`
	// Idea names the family that the drill is from, as "topic/name".
	Idea string `json:"idea"`
	Form Form   `json:"form"`
	// Need is what the policy's author wanted. Policy may not achieve it.
	Need string `json:"need"`
	// Point is what the drill teaches, to show after the answer.
	Point string `json:"point"`
	// Excerpt is the part of Policy that the idea is about.
	Excerpt string `json:"excerpt"`
	// Before is the excerpt of a ClusterPolicy that a CEL policy is meant to replace.
	Before string `json:"before,omitempty"`
	// Files are what the question is about besides the three texts, such as a test of Kyverno's CLI.
	Files []File `json:"files,omitempty"`
	Ask   string `json:"ask"`
	// About describes Request, if the question is about that alone.
	About   string   `json:"about,omitempty"`
	Choices []Choice `json:"choices"`
	// Several is set if every right choice must be taken. Otherwise one is enough.
	Several bool `json:"several,omitempty"`
	// Reason is the engine's for the answer, unless each choice has its own.
	Reason string `json:"reason,omitempty"`
	// Outcome is that of Request, for FormPredict.
	Outcome report.Outcome `json:"outcome,omitempty"`
	// Judged are the scenarios on which the answer rests.
	Judged []report.Scenario `json:"-"`
}

// File is a text with a name.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Choice is one answer to choose from. A stored exam holds positions among a drill's choices.
type Choice struct {
	Right bool `json:"right"`
	// A choice is a sentence, which may explain an outcome, a result or a decision, or else a piece of YAML.
	Text     string          `json:"text,omitempty"`
	Outcome  report.Outcome  `json:"outcome,omitempty"`
	Result   report.Entry    `json:"result,omitempty"`
	Decision report.Decision `json:"decision,omitempty"`
	YAML     string          `json:"yaml,omitempty"`
	// Exclusive is set if it cannot be taken together with another.
	Exclusive bool      `json:"exclusive,omitempty"`
	Evidence  *Evidence `json:"evidence,omitempty"`
}

// Evidence is what the engine found for one choice, to show after the answer.
type Evidence struct {
	Scenario report.Scenario `json:"scenario"`
	Summary  string          `json:"summary"`
	Outcome  report.Outcome  `json:"outcome,omitempty"`
}

const optionCount = 4

// NewDrill returns the drill for a seed, which is a decimal integer of any size. An idea with no
// name lets the seed choose. The same arguments give the same drill in every release.
func NewDrill(judge Judge, seed string, idea Idea) (Drill, error) {
	return Forms{}.NewDrill(judge, seed, idea)
}

// NewDrill is the function of that name, with more forms.
func (more Forms) NewDrill(judge Judge, seed string, idea Idea) (Drill, error) {
	if !isInteger(seed) {
		return Drill{}, fmt.Errorf("a drill's seed is an integer, and %q is not", seed)
	}
	d := dice{seed}
	if idea.Name == "" {
		ideas := Numbered()
		idea = ideas[d.below("idea", len(ideas))]
	}
	read, err := idea.fill(d)
	if err != nil {
		return Drill{}, err
	}
	p := poser{filled: read, dice: d, judge: judge, more: more, cases: Cases(read.Requests)}
	drill := p.pose(read.form(d))
	drill.Idea = idea.Name
	drill.Topic = idea.Topic()
	return drill, p.err
}

// isInteger allows one spelling of each integer, since the spelling is what is hashed.
func isInteger(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return text == "0" || digits != "" && digits[0] != '0' && strings.Trim(digits, "0123456789") == ""
}

// Cases writes sketches out.
func Cases(requests []sketch.Request) []Case {
	cases := make([]Case, len(requests))
	for i := range requests {
		cases[i] = NewCase(&requests[i])
	}
	return cases
}

func (f *filled) form(d dice) Form {
	if f.Forms != nil {
		return f.Forms[d.below("form", len(f.Forms))]
	}
	form := [...]Form{FormPredict, FormPredict, FormPick, FormChoose}[d.below("form", 4)]
	if form == FormChoose && len(f.Mistakes) < optionCount-1 {
		return FormPick
	}
	return form
}
