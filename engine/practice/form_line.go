package practice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// line asks which check of a policy a request fails. Where it fails several, only one is offered.
func (p *poser) line() Drill {
	t, found := p.draw(p.tryAll(), func(t trial) string {
		failed, others := linesOf(p.scenario(t.policy).Policy, t.Result)
		if len(others)+1 < fewestChoices {
			return ""
		}
		return strconv.Itoa(failed.line)
	})
	if !found {
		return Drill{}
	}
	drill := p.about(t, "Which of these lines does the request fail?", t.reason())
	failed, others := linesOf(drill.Policy, t.Result)
	if failed.isCondition {
		drill.Ask = "Kyverno stops at the first condition that refuses the request. Which is that?"
	}
	offered := []check{failed}
	for _, index := range p.dice.order("lines", len(others))[:min(len(others), optionCount-1)] {
		offered = append(offered, others[index])
	}
	slices.SortFunc(offered, func(a, b check) int { return a.line - b.line })
	for _, c := range offered {
		text := fmt.Sprintf("Line %d: `%s`", c.line, strings.ReplaceAll(c.text, "`", ""))
		drill.Choices = append(drill.Choices, Choice{Text: text, Right: c.line == failed.line})
	}
	return drill
}
