package practice

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/report"
)

var complete = full.New()

func markPolicy(t *testing.T, policy, cluster string, cases []Case) []Mark {
	t.Helper()
	answer := complete.Evaluate(WithCases(report.Scenario{Policy: policy, Cluster: cluster}, cases), engine.Options{})
	if len(answer.Results) == 0 {
		t.Fatalf("no results: %+v\n%s", answer.Problems, policy)
	}
	return MarkResults(answer.Results, cases)
}

// The words that fill an idea could change its answers, so each is tried with several.
const fillings = 4

func eachIdea(t *testing.T, check func(t *testing.T, i *idea, cases []Case)) {
	t.Helper()
	for _, name := range Ideas() {
		t.Run(name, func(t *testing.T) {
			for seed := range fillings {
				d := dice{strconv.Itoa(seed)}
				read, err := readIdea(name, d)
				if err != nil {
					t.Fatal(err)
				}
				var cases []Case
				for i := range read.Requests {
					cases = append(cases, NewCase(&read.Requests[i]))
				}
				check(t, read, cases)
			}
		})
	}
}

func TestRightPolicyMeetsTheNeed(t *testing.T) {
	eachIdea(t, func(t *testing.T, i *idea, cases []Case) {
		if len(cases) < optionCount {
			t.Fatalf("%d requests are too few to pick from", len(cases))
		}
		policies := []string{i.Right.Text(i.Body)}
		if i.Before != nil {
			policies = append(policies, i.Before.Text(i.Body))
		}
		for _, policy := range policies {
			for at, mark := range markPolicy(t, policy, i.Right.Cluster(), cases) {
				if !mark.Met {
					t.Fatalf("%s wants %s, got %+v\n%s", cases[at].Title, cases[at].Want, mark.Result, policy)
				}
			}
		}
	})
}

func TestMistakeFailsAsItSays(t *testing.T) {
	eachIdea(t, func(t *testing.T, i *idea, cases []Case) {
		for n, made := range i.Mistakes {
			mark := markPolicy(t, made.Policy.Text(i.Body), made.Policy.Cluster(), cases)[made.Breaks]
			if refused := mark.Result.Outcome == report.OutcomeInvalidPolicy; mark.Met || refused != made.Refused {
				t.Fatalf("mistake %d gives request %d the outcome %s\n%s", n, made.Breaks, mark.Result.Outcome, made.Policy.Text(i.Body))
			}
		}
	})
}

func TestNumberedIdeasExist(t *testing.T) {
	for name := range strings.FieldsSeq(numbered) {
		if !slices.Contains(Ideas(), name) {
			t.Errorf("there is no idea %s", name)
		}
	}
}
