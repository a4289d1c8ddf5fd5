package practice

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

var complete = full.New()

// newJudge remembers its answers, since the drills of one filling ask about the same few scenarios.
func newJudge() Judge {
	answers := map[report.Scenario]report.Report{}
	return func(scenario report.Scenario, _ bool) (report.Report, error) {
		if _, known := answers[scenario]; !known {
			answers[scenario] = complete.Evaluate(scenario, engine.Options{Trace: true, NoAdvice: true})
		}
		return answers[scenario], nil
	}
}

// courseIdeas reads the files, since the course imports this package.
func courseIdeas(t *testing.T) []Idea {
	t.Helper()
	names, err := filepath.Glob("course/ideas/*/*.yaml")
	if err != nil || len(names) == 0 {
		t.Fatal("the course has no ideas:", err)
	}
	var ideas []Idea
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		ideas = append(ideas, Idea{Name: strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(name), "course/ideas/"), ".yaml"), Text: string(text)})
	}
	return ideas
}

// The words that fill an idea could change its answers, so each is tried with several.
const fillings = 3

func TestIdeas(t *testing.T) {
	for _, idea := range slices.Concat(Numbered(), courseIdeas(t)) {
		t.Run(idea.Name, func(t *testing.T) {
			for seed := range fillings {
				read, err := idea.fill(dice{strconv.Itoa(seed)})
				if err != nil {
					t.Fatal(err)
				}
				p := poser{filled: read, judge: newJudge(), cases: Cases(read.Requests)}
				assertRightMeetsTheNeed(t, &p)
				assertMistakesFailAsTheySay(t, &p)
				for _, form := range slices.Compact(slices.Clone(read.Forms)) {
					if form != FormRows && form != FormExpect { // package course tests those
						assertFormIsFair(t, p, form)
					}
				}
			}
		})
	}
}

func marksOf(t *testing.T, p *poser, policy sketch.Policy) []Mark {
	t.Helper()
	marks, err := MarkCases(p.judge, p.scenario(policy), p.cases)
	if err != nil || marks[0].Result == nil {
		t.Fatalf("no result: %v %+v\n%s", err, marks[0], policy.Text(p.Body))
	}
	return marks
}

func assertRightMeetsTheNeed(t *testing.T, p *poser) {
	t.Helper()
	if len(p.cases) < optionCount {
		t.Fatalf("%d requests are too few to pick from", len(p.cases))
	}
	policies := []sketch.Policy{p.Right}
	if p.Before != nil {
		policies = append(policies, *p.Before)
	}
	for _, policy := range policies {
		for at, mark := range marksOf(t, p, policy) {
			if !mark.Met {
				t.Fatalf("%s %s\n%s %s\n%s", p.cases[at].Title, p.cases[at].Wanted, mark.Fault, mark.Reason, policy.Text(p.Body))
			}
		}
	}
}

func assertMistakesFailAsTheySay(t *testing.T, p *poser) {
	t.Helper()
	for n, made := range p.Mistakes {
		mark := marksOf(t, p, made.Policy)[made.Breaks]
		refused := mark.Result != nil && mark.Result.Outcome == report.OutcomeInvalidPolicy
		if mark.Met || refused != made.Refused {
			t.Fatalf("mistake %d on request %d is met: %t, refused: %t. %s\n%s", n, made.Breaks, mark.Met, refused, mark.Reason, made.Policy.Text(p.Body))
		}
	}
}

// A form is fair if each drill has its answer among different choices, and no one answer fits nearly all.
func assertFormIsFair(t *testing.T, p poser, form Form) {
	t.Helper()
	const draws = 24
	answers := map[string]int{}
	for seed := range draws {
		p.dice = dice{strconv.Itoa(seed)}
		drill := p.pose(form)
		if p.err != nil {
			t.Fatalf("%s: %v", form, p.err)
		}
		assertHasAnswer(t, &drill)
		answers[answerOf(&drill)]++
	}
	for answer, times := range answers {
		if times > draws*5/6 {
			t.Errorf("%s: %d of %d drills have the answer %s", form, times, draws, answer)
		}
	}
}

// answerOf is what someone would learn by heart: the choice itself, or its place where the choices are shuffled.
func answerOf(drill *Drill) string {
	var answer []string
	for i, choice := range drill.Choices {
		switch {
		case !choice.Right:
		case drill.Several || drill.Form == FormChoose:
			answer = append(answer, strconv.Itoa(i+1))
		default:
			answer = append(answer, labelOf(&choice))
		}
	}
	return strings.Join(answer, ", ")
}

func labelOf(choice *Choice) string {
	return string(choice.Outcome) + string(choice.Result) + string(choice.Decision) + choice.Text + choice.YAML
}

func assertHasAnswer(t *testing.T, drill *Drill) {
	t.Helper()
	right, labels := 0, map[string]bool{}
	for i := range drill.Choices {
		labels[labelOf(&drill.Choices[i])] = true
		if drill.Choices[i].Right {
			right++
		}
	}
	mayHaveMore := drill.Several || drill.Form == FormPredict
	if right == 0 || right > 1 && !mayHaveMore || len(labels) != len(drill.Choices) {
		t.Fatalf("%s %s: %d right, and %d different of %d choices\n%s", drill.Idea, drill.Form, right, len(labels), len(drill.Choices), drill.Policy)
	}
}
