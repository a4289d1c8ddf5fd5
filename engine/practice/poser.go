package practice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

// poser turns a filled idea into one drill. After its first error it gives drills that mean nothing.
type poser struct {
	*filled
	dice  dice
	judge Judge
	more  Forms
	cases []Case
	err   error
}

// trial is one of the idea's policies on one of its requests.
type trial struct {
	Fate
	policy  sketch.Policy
	request int
	// mistaken is set if the policy is a mistake, and the request shows that.
	mistaken bool
}

func (p *poser) pose(form Form) Drill {
	ask := map[Form]func() Drill{
		FormPredict: p.predict, FormPick: p.pick, FormChoose: p.choose,
		FormDecide: p.decide, FormDenied: p.denied, FormStatus: p.status, FormReport: p.reported,
		FormObject: p.object, FormMade: p.made, FormLine: p.line, FormQuery: p.query,
	}[form]
	var drill Drill
	switch {
	case ask != nil:
		drill = ask()
	case p.more[form] != nil:
		drill, p.err = p.more[form](Material{p})
	default:
		p.err = fmt.Errorf("%w: %q", ErrUnknownForm, form)
	}
	drill.Form, drill.Need, drill.Point = form, p.Need, p.Point
	if p.Before != nil {
		drill.Before = p.Before.Excerpt()
	}
	return drill
}

// on starts a drill that shows a policy and a request.
func (p *poser) on(policy sketch.Policy, request int) Drill {
	s := p.withRequest(policy, request)
	return Drill{Policy: s.Policy, Request: s.Request, Cluster: s.Cluster, Excerpt: policy.Excerpt(), Judged: []report.Scenario{s}}
}

func (p *poser) withRequest(policy sketch.Policy, request int) report.Scenario {
	return WithCases(p.scenario(policy), p.cases[request:request+1])
}

// try runs a policy on each request.
func (p *poser) try(policy sketch.Policy) []trial {
	if p.err != nil {
		return nil
	}
	var answer report.Report
	if answer, p.err = p.judge(WithCases(p.scenario(policy), p.cases), true); p.err != nil {
		return nil
	}
	trials := make([]trial, len(p.cases))
	for i := range p.cases {
		fate, found := FateOf(&answer, i, p.cases[i].Want.Of)
		if !found {
			p.err = fmt.Errorf("a policy of the drill has no result: %v", answer.Problems)
			return nil
		}
		fault, _ := fate.shortfall(&p.cases[i].Want)
		trials[i] = trial{Fate: fate, policy: policy, request: i, mistaken: fault != ""}
	}
	return trials
}

// tryAll runs each policy that Kyverno would install on each request.
func (p *poser) tryAll() []trial {
	trials := p.try(p.Right)
	for _, made := range p.Mistakes {
		if !made.Refused {
			trials = append(trials, p.try(made.Policy)...)
		}
	}
	return trials
}

// drawAuthor is, half of the time, a mistake with a request that it gets wrong, so that neither
// trusting the author nor doubting the author is a way to guess.
func (p *poser) drawAuthor(allowRefused bool) (policy sketch.Policy, request int) {
	if len(p.Mistakes) > 0 && p.dice.below("mistaken", 2) == 0 {
		made := p.Mistakes[p.dice.below("mistake", len(p.Mistakes))]
		if !made.Refused || allowRefused {
			return made.Policy, made.Breaks
		}
	}
	request = p.dice.below("request", len(p.cases))
	// About half of the requests are meant to be selected, which would make "applies" a good guess.
	if p.cases[request].Want.Outcome == string(report.OutcomeApplies) && p.dice.below("again", 2) == 0 {
		request = p.dice.below("another request", len(p.cases))
	}
	return p.Right, request
}

// draw takes one of the trials that have an answer. It draws the answer first, so that none is a
// good guess, and then as drawAuthor does.
func (p *poser) draw(trials []trial, answerOf func(trial) string) (drawn trial, found bool) {
	var answers []string
	byAnswer := map[string][]trial{}
	for _, t := range trials {
		answer := answerOf(t)
		if answer != "" && byAnswer[answer] == nil {
			answers = append(answers, answer)
		}
		byAnswer[answer] = append(byAnswer[answer], t)
	}
	if answers == nil {
		p.err = cmp.Or(p.err, errors.New("no request of the idea can be asked about in this form"))
		return drawn, false
	}
	alike := byAnswer[answers[p.dice.below("answer", len(answers))]]
	mistaken := p.dice.below("mistaken", 2) == 0
	if wanted := slices.DeleteFunc(slices.Clone(alike), func(t trial) bool { return t.mistaken != mistaken }); len(wanted) > 0 {
		alike = wanted
	}
	return alike[p.dice.below("trial", len(alike))], true
}

// about starts a drill on one trial.
func (p *poser) about(t trial, ask, reason string) Drill {
	drill := p.on(t.policy, t.request)
	drill.Ask, drill.About, drill.Reason = ask, p.cases[t.request].Title, reason
	return drill
}

// ruleName is how a question names the rule that a trial is about.
func (p *poser) ruleName(t trial) string {
	if of := p.cases[t.request].Want.Of; of != "" {
		return report.Code(of)
	}
	return "the rule"
}
