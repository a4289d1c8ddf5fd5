package compare

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// describe words a contrast, with those of some pairs that differ. If it has no aspects, nothing differs, and fold may say what is unlike.
func (c *Comparer) describe(seen contrast, pairs []*pair) (d report.Difference, fold string) {
	d = report.Difference{Request: seen[after].request.Info(), Old: endingOf(seen[before]), New: endingOf(seen[after]), Rules: []report.RuleDifference{}}
	note := func(aspect report.Aspect, holds bool) {
		if holds && !slices.Contains(d.Aspects, aspect) {
			d.Aspects = append(d.Aspects, aspect)
		}
	}
	for _, p := range pairs {
		differs, unlike := seen.differs(p)
		if !differs {
			fold = cmp.Or(fold, unlike)
			continue
		}
		answers := seen.answers(p)
		old, now := answers[before], answers[after]
		isSelection := isOfSelection(answers)
		note(report.AspectSelection, isSelection)
		note(report.AspectStatus, !isSelection && old.level != now.level)
		note(report.AspectAction, old.level == now.level && old.state != now.state)
		d.Rules = append(d.Rules, report.RuleDifference{
			Old: c.sides[before].word(old, now, seen[before]), New: c.sides[after].word(now, old, seen[after]),
		})
	}
	note(report.AspectDecision, d.Old.Decision != d.New.Decision)
	note(report.AspectWarning, d.Old.Decision == d.New.Decision && (len(d.Old.Warnings) == 0) != (len(d.New.Warnings) == 0))
	isMutated := slices.ContainsFunc(d.Rules, func(r report.RuleDifference) bool { return r.Old.Effect == changes || r.New.Effect == changes })
	lines := seen.storedDiff()
	isCutShort := slices.ContainsFunc(d.Rules, func(r report.RuleDifference) bool {
		return r.Old.Status == report.StatusError || r.New.Status == report.StatusError
	})
	if isMutated && !isCutShort {
		lines = seen.objectDiff()
	}
	if lines != nil {
		note(report.AspectObject, true)
		d.Objects = append(d.Objects, report.ObjectDifference{Title: "The object turns out differently", Diff: lines})
	}
	generated := seen.generatedDiffs()
	note(report.AspectGenerated, generated != nil)
	d.Objects = append(d.Objects, generated...)
	return d, fold
}

func endingOf(t treatment) report.Ending {
	return report.Ending{Decision: t.Decision, Summary: t.Summary, Warnings: t.Warnings}
}

const changes = "changed"

var (
	actions    = [...]string{rule.Reported: "audit", rule.Warns: "warn", rule.Blocks: "deny"}
	violations = [...]string{rule.Reported: "audited", rule.Warns: "warned", rule.Blocks: "denied"}
)

// effect is an answer in a word or two.
func (a answer) effect(ruleType policy.RuleType) string {
	writes := ruleType != policy.Validate && ruleType != policy.VerifyImages
	switch {
	case a.level == failed && a.alsoWarns:
		return "denied and warned"
	case a.level == failed:
		return violations[a.consequence]
	case a.level == errored && a.consequence == rule.Blocks:
		return "denied by an error"
	case a.level == errored:
		return "an error, let in"
	case a.level == unknown:
		return "unknown"
	case writes && a.level < passed:
		return "left alone"
	case ruleType == policy.Mutate:
		return changes
	case writes:
		return "triggers"
	}
	return [...]string{unselected: "not checked", idle: "skipped", passed: "passes"}[a.level]
}

// word describes one side's answer. The other side's says which of its reasons is the one to give.
func (s *side) word(a, other answer, t treatment) report.RuleAnswer {
	if a.result == nil {
		return report.RuleAnswer{Effect: a.effect(other.rule.Definition.Type()), Reason: "There is no such rule."}
	}
	result := a.result
	worded := report.RuleAnswer{
		PolicyKind: result.PolicyKind, Policy: result.Policy, Rule: s.unitOf[a.rule.Index].info.Rule, Outcome: result.Outcome, Status: result.Status,
		Effect: a.effect(a.rule.Definition.Type()), Reason: result.Summary, At: result.At.Or(a.rule.Info.At),
	}
	if result.Status != "" {
		worded.Reason = result.StatusSummary
		worded.At = result.StatusAt.Or(worded.At)
	}
	if result.Outcome == report.OutcomeNotMatched && kube.IsPodController(t.request.Kind) {
		if note := s.whyNoAutogen(a, t); note.Text != "" {
			worded.Reason = note.Text
			worded.At = note.At.Or(worded.At)
		}
	}
	if a.objects() {
		worded.Action = actions[a.consequence]
	}
	if a.level == other.level && a.state != other.state {
		stakes := a.rule.Stakes(s.seeking.State(t.request))
		ground := stakes.WhyViolation
		if a.level == errored {
			ground = stakes.WhyError
		}
		if ground.Clause != "" {
			worded.Reason = report.Sentence(ground.Clause) + " " + worded.Reason
			worded.At = ground.At.Or(worded.At)
		}
	}
	return worded
}

// whyNoAutogen is the note of a Pod rule that has no generated rule for a controller, if there is one.
func (s *side) whyNoAutogen(a answer, t treatment) report.Note {
	results := admission.Admit(s.rulesOf(func(u *unit) bool { return u.Document == a.rule.Document }), t.request, s.seeking).Results
	for _, result := range results {
		for _, note := range result.Trace.Notes {
			if result.RuleIndex == a.rule.Index && note.Code == "autogen-off" {
				return note
			}
		}
	}
	return report.Note{}
}
