package course

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestEachTaughtCompetencyHasAChallenge(t *testing.T) {
	c := load(t)
	for _, domain := range c.Syllabus.Domains {
		for _, competency := range domain.Competencies {
			hasChallenge := slices.ContainsFunc(c.Challenges, func(challenge Challenge) bool {
				return slices.Contains(competency.Topics, challenge.Topic)
			})
			if isTaught := len(competency.Topics) > 0; isTaught != hasChallenge || !isTaught && competency.Untaught == "" {
				t.Errorf("%s needs lessons and a challenge, or else a reason why it is not taught", competency.ID)
			}
		}
	}
}

func TestACompetencyTaughtInPartCountsHalf(t *testing.T) {
	syllabus := Syllabus{Domains: []Domain{{Weight: 30, Competencies: []Competency{
		{ID: "whole"}, {ID: "half", Untaught: "The rest."}, {ID: "none", Untaught: "All of it."},
	}}}}
	err := syllabus.place([]Lesson{{Topic: "a", Competency: "whole"}, {Topic: "b", Competency: "whole"}, {Topic: "c", Competency: "half"}})
	if err != nil || syllabus.Covered != 15 {
		t.Errorf("got %v, %v; want 15", syllabus.Covered, err)
	}
}

func TestTheManualStatesTheCoveredShare(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/practice.md")
	if err != nil {
		t.Fatal(err)
	}
	if share := fmt.Sprintf("| %.1f%% |", load(t).Syllabus.Covered); !strings.Contains(string(manual), share) {
		t.Errorf("its table lacks %s", share)
	}
}
