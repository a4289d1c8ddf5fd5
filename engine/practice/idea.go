package practice

import (
	"embed"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

// The ideas that a seed alone chooses from are part of the engine. All others come with the course.
//
//go:embed ideas
var numberedFiles embed.FS

// numbered is closed, because its length decides what every seed means. None of these needs CEL.
const numbered = `applies/compliant any-all/either any-all/both entries/fields entries/selector kinds/spelling kinds/groups
	subresources/scale subresources/exec names/wildcards names/namespaced-policy selectors/namespace
	selectors/annotations selectors/negative operations/protect operations/mutate exclude/either exclude/both
	broad-match/new-namespace identity/service-account identity/group-or-role identity/roles
	place-or-person/person place-or-person/place background/scan variables/own-name preconditions/optional-label
	preconditions/any-all operators/numbers operators/sets operators/cpu delivery/namespaces delivery/kinds
	autogen/controllers exceptions/one-workload enforcement/audit`

// Idea is a family of drills.
type Idea struct {
	// Name is "topic/name".
	Name string `json:"name"`
	// Text is the idea's file. It is left out for one that is part of the engine.
	Text string `json:"text,omitempty"`
}

// Numbered lists the ideas that are part of the engine.
func Numbered() []Idea {
	var ideas []Idea
	for name := range strings.FieldsSeq(numbered) {
		ideas = append(ideas, Idea{Name: name})
	}
	return ideas
}

// Topic is that of the lesson which the idea belongs to.
func (i Idea) Topic() string {
	topic, _, _ := strings.Cut(i.Name, "/")
	return topic
}

// filled is an idea with words in its placeholders: one need, with a policy that meets it and
// policies that people write by mistake.
type filled struct {
	Need, Point, Body string
	// Forms are those that the idea is asked in. Without them, it is asked about its selection.
	Forms []Form
	// Look are the paths of an object that FormObject and FormMade show.
	Look []string
	// Queries are the expressions that FormQuery asks about.
	Queries []string
	// Words are pools of the idea's own.
	Words  map[string][]string
	Common sketch.Policy
	Right  sketch.Policy
	// Before is the ClusterPolicy that a CEL policy is meant to replace.
	Before   *sketch.Policy
	Mistakes []mistake
	// Requests spell the need out: each says what it should get.
	Requests []sketch.Request
}

type mistake struct {
	Policy sketch.Policy
	// Refused is set when Kyverno would not install the policy.
	Refused bool
	// Breaks is the index of a request that the policy gets wrong.
	Breaks int
}

func (i Idea) fill(d dice) (*filled, error) {
	text := []byte(i.Text)
	if i.Text == "" {
		var err error
		if text, err = numberedFiles.ReadFile("ideas/" + i.Name + ".yaml"); err != nil {
			return nil, fmt.Errorf("there is no drill named %q in this release", i.Name)
		}
	}
	var own struct{ Words map[string][]string }
	if err := yaml.Unmarshal(text, &own); err != nil {
		return nil, fmt.Errorf("%s: %w", i.Name, err)
	}
	var read filled
	if err := sketch.Decode([]byte(fill(string(text), own.Words, d)), &read); err != nil {
		return nil, fmt.Errorf("%s: %w", i.Name, err)
	}
	read.Right = read.Right.Over(read.Common)
	for n := range read.Mistakes {
		read.Mistakes[n].Policy = read.Mistakes[n].Policy.Over(read.Common)
	}
	return &read, nil
}

func (f *filled) scenario(policy sketch.Policy) report.Scenario {
	return report.Scenario{Policy: policy.Text(f.Body), Cluster: policy.Cluster()}
}

// Translation is one policy in its old and its new spelling.
type Translation struct {
	Point  string `json:"point"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Translations has a worked example for each of the ideas that replaces a ClusterPolicy.
func Translations(ideas []Idea) ([]Translation, error) {
	var translations []Translation
	for _, idea := range ideas {
		read, err := idea.fill(dice{"0"})
		if err != nil {
			return nil, err
		}
		if read.Before != nil {
			translations = append(translations, Translation{read.Point, read.Before.Excerpt(), read.Right.Excerpt()})
		}
	}
	return translations, nil
}
