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
	FormPick    Form = "pick"    // which of Cases does Policy select?
	FormChoose  Form = "choose"  // which of Blocks meets Need, as Cases spell it out?
)

// Drill is a generated exercise. Whatever its form, its three texts are a scenario with one rule
// and one request.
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
	// Selection is the selecting part of Policy.
	Selection string `json:"selection"`
	// Before is the selection of a ClusterPolicy that a CEL policy is meant to replace.
	Before string  `json:"before,omitempty"`
	Cases  []Case  `json:"cases"`
	Blocks []Block `json:"blocks,omitempty"`
}

// Block is one way to write a selection.
type Block struct {
	Selection string `json:"selection"`
	// Policy is the complete policy around it.
	Policy string `json:"policy"`
}

const optionCount = 4

// NewDrill returns the drill for a seed, which is a decimal integer of any size. An empty
// ideaName lets the seed choose. The same arguments give the same drill in every release.
func NewDrill(seed, ideaName string) (Drill, error) {
	if !isInteger(seed) {
		return Drill{}, fmt.Errorf("a drill's seed is an integer, and %q is not", seed)
	}
	d := dice{seed}
	if ideaName == "" {
		names := strings.Fields(numbered)
		ideaName = names[d.below("idea", len(names))]
	}
	chosen, err := readIdea(ideaName, d)
	if err != nil {
		return Drill{}, err
	}
	drill := chosen.pose(d)
	drill.Idea = ideaName
	drill.Topic, _, _ = strings.Cut(ideaName, "/")
	return drill, nil
}

// isInteger allows one spelling of each integer, since the spelling is what is hashed.
func isInteger(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return text == "0" || digits != "" && digits[0] != '0' && strings.Trim(digits, "0123456789") == ""
}

func (i *idea) pose(d dice) Drill {
	form := i.form(d)
	policy, request := i.scenario(d, form)
	drill := Drill{Form: form, Need: i.Need, Point: i.Point, Policy: policy.Text(i.Body), Request: i.Requests[request].Text()}
	drill.Selection = policy.Selection()
	drill.Cluster = policy.Cluster()
	if i.Before != nil {
		drill.Before = i.Before.Selection()
	}
	switch form {
	case FormPredict:
		drill.Cases = i.cases([]int{request})
	case FormPick:
		drill.Cases = i.cases(d.sample("requests", len(i.Requests), optionCount, request))
	case FormChoose:
		drill.Cases = i.cases(d.order("requests", len(i.Requests)))
		drill.Blocks = i.blocks(d)
	}
	return drill
}

// form asks for a prediction half of the time.
func (i *idea) form(d dice) Form {
	form := [...]Form{FormPredict, FormPredict, FormPick, FormChoose}[d.below("form", 4)]
	if form == FormChoose && len(i.Mistakes) < optionCount-1 {
		return FormPick
	}
	return form
}

// scenario is, half of the time, a mistake with a request that it gets wrong, so that neither
// trusting the author nor doubting the author is a way to guess.
func (i *idea) scenario(d dice, form Form) (policy sketch.Policy, request int) {
	if len(i.Mistakes) > 0 && d.below("mistaken", 2) == 0 {
		made := i.Mistakes[d.below("mistake", len(i.Mistakes))]
		if !made.Refused || form != FormPick {
			return made.Policy, made.Breaks
		}
	}
	request = d.below("request", len(i.Requests))
	// About half of the requests are meant to be selected, which would make "applies" a good guess.
	if i.Requests[request].Want == string(report.OutcomeApplies) && d.below("again", 2) == 0 {
		request = d.below("another request", len(i.Requests))
	}
	return i.Right, request
}

func (i *idea) cases(indexes []int) []Case {
	cases := make([]Case, len(indexes))
	for at, index := range indexes {
		cases[at] = NewCase(&i.Requests[index])
	}
	return cases
}

func (i *idea) blocks(d dice) []Block {
	var blocks []Block
	right := len(i.Mistakes)
	for _, index := range d.sample("blocks", right+1, optionCount, right) {
		policy := i.Right
		if index != right {
			policy = i.Mistakes[index].Policy
		}
		blocks = append(blocks, Block{Selection: policy.Selection(), Policy: policy.Text(i.Body)})
	}
	return blocks
}
