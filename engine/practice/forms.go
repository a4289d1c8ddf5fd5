package practice

import (
	"slices"

	"whymatch/engine/report"
)

const noneOfThem = "None of them."

// Predictions are the outcomes that an exercise can have. `unknown` needs outside data, and
// `not-reached` a second rule.
func Predictions() []report.Outcome {
	return []report.Outcome{
		report.OutcomeApplies, report.OutcomeNotMatched, report.OutcomeExcluded, report.OutcomeNotSent, report.OutcomeFiltered,
		report.OutcomeSkipped, report.OutcomeExcepted, report.OutcomeError, report.OutcomeInvalidPolicy,
	}
}

func (p *poser) predict() Drill {
	policy, request := p.drawAuthor(true)
	trials := p.try(policy)
	if trials == nil {
		return Drill{}
	}
	result := trials[request].Result
	drill := p.about(trials[request], "What is the outcome?", result.Summary)
	drill.Outcome = result.Outcome
	for _, outcome := range Predictions() {
		// A request that is not matched is often not sent either, and saying so is no mistake.
		right := outcome == result.Outcome || string(outcome) == string(result.Delivery)
		drill.Choices = append(drill.Choices, Choice{Outcome: outcome, Right: right})
	}
	return drill
}

func (p *poser) pick() Drill {
	return p.several("Which requests does the policy apply to? Choose all.", func(t trial) (bool, Evidence) {
		return t.Result.Outcome == report.OutcomeApplies, Evidence{Summary: t.Result.Summary, Outcome: t.Result.Outcome}
	})
}

func (p *poser) denied() Drill {
	ask := "Which requests are denied? Choose all."
	if slices.ContainsFunc(p.cases, func(c Case) bool { return c.Want.Decision == report.DecisionUnknown }) {
		ask = "Which requests are denied, whatever the registry holds? Choose all."
	}
	return p.several(ask, func(t trial) (bool, Evidence) {
		return t.Admission.Decision == report.DecisionDenied, Evidence{Summary: t.decisionReason()}
	})
}

// several asks which of four requests something is true of.
func (p *poser) several(ask string, answer func(trial) (bool, Evidence)) Drill {
	policy, request := p.drawAuthor(false)
	trials := p.try(policy)
	if trials == nil {
		return Drill{}
	}
	drill := p.on(policy, request)
	drill.Ask, drill.Several = ask, true
	var asked []Case
	for _, index := range p.dice.sample("requests", len(trials), optionCount, request) {
		right, evidence := answer(trials[index])
		evidence.Scenario = p.withRequest(policy, index)
		drill.Choices = append(drill.Choices, Choice{Text: p.cases[index].Title, Right: right, Evidence: &evidence})
		asked = append(asked, p.cases[index])
	}
	none := !slices.ContainsFunc(drill.Choices, isRight)
	drill.Choices = append(drill.Choices, Choice{Text: noneOfThem, Exclusive: true, Right: none})
	drill.Judged = []report.Scenario{WithCases(p.scenario(policy), asked)}
	return drill
}

func (p *poser) choose() Drill {
	policy, request := p.drawAuthor(true)
	drill := p.on(policy, request)
	drill.Ask, drill.Judged = "Which of these meets the need?", nil
	right := len(p.Mistakes)
	for _, index := range p.dice.sample("blocks", right+1, optionCount, right) {
		policy := p.Right
		if index != right {
			policy = p.Mistakes[index].Policy
		}
		evidence := Evidence{Scenario: p.withRequest(policy, request), Summary: "It meets the need."}
		broken, found := p.firstBroken(p.try(policy))
		if found {
			evidence = Evidence{Scenario: p.withRequest(policy, broken.request), Summary: p.faultOf(broken)}
		}
		drill.Choices = append(drill.Choices, Choice{YAML: policy.Excerpt(), Right: !found, Evidence: &evidence})
		drill.Judged = append(drill.Judged, WithCases(p.scenario(policy), p.cases))
	}
	if !slices.ContainsFunc(drill.Choices, isRight) {
		drill.Choices = append(drill.Choices, p.noneMeetsTheNeed())
	}
	return drill
}

// noneMeetsTheNeed is the answer where the words that were drawn make the need one that the cluster cannot meet.
func (p *poser) noneMeetsTheNeed() Choice {
	none := Choice{Text: noneOfThem, Right: true}
	if broken, found := p.firstBroken(p.try(p.Right)); found {
		none.Evidence = &Evidence{Scenario: p.withRequest(p.Right, broken.request), Summary: broken.reason()}
	}
	return none
}

func isRight(choice Choice) bool { return choice.Right }

func (p *poser) firstBroken(trials []trial) (broken trial, found bool) {
	for _, index := range p.dice.order("requests", len(trials)) {
		if trials[index].mistaken {
			return trials[index], true
		}
	}
	return broken, false
}

func (p *poser) faultOf(t trial) string {
	if t.Result.Outcome == report.OutcomeInvalidPolicy {
		return t.Result.Summary
	}
	asked := &p.cases[t.request]
	fault, _ := t.shortfall(&asked.Want)
	return asked.Title + " " + fault
}

func (p *poser) decide() Drill {
	trials := p.tryAll()
	t, found := p.draw(trials, func(t trial) string { return string(t.Admission.Decision) })
	if !found {
		return Drill{}
	}
	drill := p.about(t, "Does the cluster let this request in?", t.decisionReason())
	drill.Choices = []Choice{
		{Decision: report.DecisionAllowed, Text: "The request goes through."},
		{Decision: report.DecisionDenied, Text: "The request is refused."},
	}
	if slices.ContainsFunc(trials, func(t trial) bool { return t.Admission.Decision == report.DecisionUnknown }) {
		drill.Choices = append(drill.Choices, Choice{Decision: report.DecisionUnknown, Text: "That depends on what the registry holds."})
	}
	for i := range drill.Choices {
		drill.Choices[i].Right = drill.Choices[i].Decision == t.Admission.Decision
	}
	return drill
}

func (p *poser) status() Drill {
	t, found := p.draw(p.tryAll(), func(t trial) string { return known(t.Status()) })
	if !found {
		return Drill{}
	}
	drill := p.about(t, "What result does "+p.ruleName(t)+" give?", t.reason())
	drill.Choices = resultChoices(report.Entry(t.Status()),
		Choice{Result: report.EntryPass, Text: "The object complies, or the rule has made its change."},
		Choice{Result: report.EntryFail, Text: "The object breaks the rule."},
		Choice{Result: report.EntrySkip, Text: "The rule matches, and passes the object over."},
		Choice{Result: report.EntryError, Text: "The rule cannot be run to its end."},
		Choice{Result: report.EntryNone, Text: "It gives no result at all."},
	)
	return drill
}

func (p *poser) reported() Drill {
	t, found := p.draw(p.tryAll(), func(t trial) string {
		if t.Status() == report.StatusUnknown {
			return ""
		}
		return string(t.Reported())
	})
	if !found {
		return Drill{}
	}
	drill := p.about(t, "What does a policy report get from "+p.ruleName(t)+"?", t.reportReason())
	drill.Choices = resultChoices(t.Reported(),
		Choice{Result: report.EntryPass, Text: "An entry that says the object complies, or was changed."},
		Choice{Result: report.EntryFail, Text: "An entry for a violation."},
		Choice{Result: report.EntryWarn, Text: "An entry for a violation that is not scored."},
		Choice{Result: report.EntrySkip, Text: "An entry that says the rule passed the object over."},
		Choice{Result: report.EntryError, Text: "An entry that says the rule could not be run."},
		Choice{Result: report.EntryNone, Text: "Nothing is written to a report."},
	)
	return drill
}

func known(status report.Status) string {
	if status == report.StatusUnknown {
		return ""
	}
	return string(status)
}

func resultChoices(right report.Entry, choices ...Choice) []Choice {
	for i := range choices {
		choices[i].Right = choices[i].Result == right
	}
	return choices
}
