package main

import (
	"fmt"
)

const tallyFormat = "%-22s %9v %11v %9v %6v | %8v %8v %9v %9v |"

// spread lists Kyverno's answers whose counts show where the scenarios are thin.
var spread = []string{
	"invalid-policy", "not-matched", "excluded", "not-sent", "filtered", "not-reached", "error", "unknown", "skipped", "excepted", "applies",
	"=pass", "=fail", "=skip", "=error", "=none", "allowed", "denied",
}

// tally counts the scenarios of one theme, or of one part of the course.
type tally struct {
	name                                     string
	scenarios, withBodies, unsettled, differ int
	// The answers that Kyverno gives.
	results, statuses, decisions, generated int
	byAnswer                                map[string]int
}

func newTally(name string) *tally { return &tally{name: name, byAnswer: map[string]int{}} }

func tallyHeading() string {
	line := fmt.Appendf(nil, tallyFormat, "", "scenarios", "with bodies", "unsettled", "differ", "results", "statuses", "decisions", "generated")
	for _, answer := range spread {
		line = fmt.Appendf(line, " %s", answer)
	}
	return string(line)
}

func (t *tally) add(c checked) {
	t.scenarios++
	if c.Bodies > 0 {
		t.withBodies++
	}
	t.results += len(c.Expect)
	if c.isUnsettled {
		t.unsettled++
	} else if c.difference != nil {
		t.differ++
	}
	for _, answer := range c.Expect {
		t.byAnswer[string(answer.Outcome)]++
		if answer.Status != "" {
			t.statuses++
			t.byAnswer["="+string(answer.Status)]++
		}
	}
	for _, admission := range c.Admissions {
		if admission != nil {
			t.decisions++
			t.generated += len(admission.Generated)
			t.byAnswer[string(admission.Decision)]++
		}
	}
}

func (t *tally) String() string {
	line := fmt.Appendf(nil, tallyFormat, t.name, t.scenarios, t.withBodies, t.unsettled, t.differ, t.results, t.statuses, t.decisions, t.generated)
	for _, answer := range spread {
		line = fmt.Appendf(line, " %*d", len(answer), t.byAnswer[answer])
	}
	return string(line)
}
