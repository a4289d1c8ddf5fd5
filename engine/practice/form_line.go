package practice

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/report"
)

// line asks which check of a policy a request fails. Where it fails several, only one is offered.
func (p *poser) line() Drill {
	t, found := p.draw(p.tryAll(), func(t trial) string {
		failed, others := linesOf(t)
		if failed == 0 || len(others)+1 < fewestChoices {
			return ""
		}
		return strconv.Itoa(failed)
	})
	if !found {
		return Drill{}
	}
	drill := p.about(t, "Which line of the policy does it fail on?", t.reason())
	failed, others := linesOf(t)
	numbers := []int{failed}
	for _, index := range p.dice.order("lines", len(others))[:min(len(others), optionCount-1)] {
		numbers = append(numbers, others[index])
	}
	slices.Sort(numbers)
	lines := strings.Split(drill.Policy, "\n")
	for _, number := range numbers {
		text := fmt.Sprintf("Line %d: `%s`", number, strings.ReplaceAll(strings.TrimLeft(lines[number-1], " -"), "`", "'"))
		drill.Choices = append(drill.Choices, Choice{Text: text, Right: number == failed})
	}
	return drill
}

// linesOf gives the line of the first check that decides a violation, or zero, and the lines that
// the request is known not to fail.
func linesOf(t trial) (failed int, others []int) {
	checks := checksOf(t.Result)
	first := slices.IndexFunc(checks, func(c check) bool { return c.decisive })
	if t.Status() != report.StatusFail || first < 0 {
		return 0, nil
	}
	lines := map[int]bool{}
	for _, c := range checks {
		lines[c.line] = true
	}
	for _, c := range checks {
		if c.decisive || c.unreached || c.verdict == checks[first].verdict {
			delete(lines, c.line)
		}
	}
	return checks[first].line, slices.Sorted(maps.Keys(lines))
}

// check is a step of a body that compares something, and is no group.
type check struct {
	line                int
	verdict             report.Verdict
	decisive, unreached bool
}

func checksOf(result *report.Result) []check {
	stages := result.Trace.Stages
	if body := stages[len(stages)-1]; body.Name == report.StageBody && body.Step != nil {
		return appendChecks(nil, body.Step.Children, true)
	}
	return nil
}

func appendChecks(checks []check, steps []report.Step, decisive bool) []check {
	for i := range steps {
		step := &steps[i]
		if step.Group {
			checks = appendChecks(checks, step.Children, decisive && step.Decisive)
		} else if step.Want.At.Source == report.SourcePolicy {
			// An anchor is not run where its field is absent, which fails nothing.
			unreached := step.Verdict == report.NotRun && step.Kind != report.StepAnchor
			checks = append(checks, check{step.Want.At.Line, step.Verdict, decisive && step.Decisive, unreached})
		}
	}
	return checks
}
