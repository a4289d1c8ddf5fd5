package practice

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

// fewestChoices keeps a guess from being right half of the time.
const fewestChoices = 3

// ending is what a trial leaves in the cluster, as a choice.
type ending struct {
	choice Choice
	// substance is equal for two endings that a learner should not have to tell apart.
	substance string
	trial     trial
}

func (p *poser) object() Drill {
	ask := "Which object does the cluster store? Fields that do not matter are left out."
	return p.amongEndings(ask, func(t trial) ending {
		shown := excerpt(t.Admission.Object, p.Look)
		if shown.Len() == 0 {
			return endingInWords("One with no " + report.Join(collect.Map(p.Look, report.Code), "or") + ".")
		}
		return endingWith(shown)
	})
}

func (p *poser) made() Drill {
	paths := append([]string{"kind", "metadata.name", "metadata.namespace"}, p.Look...)
	return p.amongEndings("What does Kyverno create or change afterwards?", func(t trial) ending {
		if len(t.Admission.Generated) == 0 {
			return endingInWords("Nothing.")
		}
		var shown []*yamlnode.Node
		for _, object := range t.Admission.Generated {
			shown = append(shown, excerpt(object, paths))
		}
		return endingWith(shown...)
	})
}

func endingInWords(text string) ending {
	return ending{choice: Choice{Text: text}, substance: text}
}

func endingWith(objects ...*yamlnode.Node) ending {
	texts := make([]string, len(objects))
	for i, object := range objects {
		texts[i] = yamlnode.YAML(object) + "\n"
	}
	substance := asJSON(unordered(plain(yamlnode.From(objects).Value())))
	return ending{choice: Choice{YAML: strings.Join(texts, sketch.Separator)}, substance: substance}
}

// amongEndings asks what a policy makes of a request. The wrong choices are what the idea's other
// policies make of it, so each is a way in which people do misread the policy.
//
// The choices are drawn first, and then the one that is right. So nothing about a choice, such as
// its length, or that it meets the need, makes it a better guess than the next.
func (p *poser) amongEndings(ask string, endingOf func(trial) ending) Drill {
	groups := p.drawEndings(endingOf)
	if groups == nil {
		p.err = cmp.Or(p.err, errors.New("the idea's policies make three different things of no request"))
		return Drill{}
	}
	var offered []ending
	for _, index := range p.dice.order("endings", len(groups))[:min(len(groups), optionCount)] {
		alike := groups[index]
		offered = append(offered, alike[p.dice.below("policy", len(alike))])
	}
	right := &offered[p.dice.below("answer", len(offered))]
	right.choice.Right = true
	drill := p.about(right.trial, ask, p.endingReason(right.trial))
	for i := range offered {
		drill.Choices = append(drill.Choices, offered[i].choice)
	}
	return drill
}

// drawEndings draws a request that has enough endings, and gives them in groups of one substance.
func (p *poser) drawEndings(endingOf func(trial) ending) [][]ending {
	trials := slices.DeleteFunc(p.tryAll(), func(t trial) bool {
		return t.Admission.Decision == report.DecisionUnknown || t.Status() == report.StatusUnknown
	})
	for _, request := range p.dice.order("requests", len(p.cases)) {
		var groups [][]ending
		for _, t := range trials {
			if t.request == request {
				groups = grouped(groups, unlessDenied(t, endingOf))
			}
		}
		if len(groups) >= fewestChoices {
			return groups
		}
	}
	return nil
}

func unlessDenied(t trial, endingOf func(trial) ending) ending {
	end := endingInWords("Nothing, since the request is denied.")
	if t.Admission.Decision != report.DecisionDenied {
		end = endingOf(t)
	}
	end.trial = t
	return end
}

func grouped(groups [][]ending, end ending) [][]ending {
	for i, alike := range groups {
		if alike[0].substance == end.substance {
			groups[i] = append(alike, end)
			return groups
		}
	}
	return append(groups, []ending{end})
}

// endingReason also tells of a denial, which may be the API server's, after a rule that has passed.
func (p *poser) endingReason(t trial) string {
	reason := cmp.Or(p.reasonOfEachRule(t), t.reason())
	if t.Admission.Decision == report.DecisionDenied {
		return reason + " " + t.Admission.Summary
	}
	return reason
}

// reasonOfEachRule is empty unless several rules have a part in the ending.
func (p *poser) reasonOfEachRule(t trial) string {
	answer, err := p.judge(p.withRequest(t.policy, t.request), false)
	p.err = cmp.Or(p.err, err)
	var reasons []string
	for i := range answer.Results {
		if result := &answer.Results[i]; !result.Secondary {
			name := report.Code(cmp.Or(result.Rule, result.Policy))
			reasons = append(reasons, name+": "+Fate{Result: result}.reason())
		}
	}
	if len(reasons) < 2 {
		return ""
	}
	return strings.Join(reasons, " ")
}
