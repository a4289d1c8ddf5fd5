package partition

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/report"
)

// listGaps names what was not explored: for each rule, and for lack of budget.
func (s *Space) listGaps(targets []*Target) {
	for i, m := range s.members {
		gaps := s.customKinds(m, targets)
		if s.getsToConditions(i) {
			gaps = append(gaps, s.gapsOf(i)...)
		}
		for _, gap := range gaps {
			gap.Rule = i
			s.Gaps = append(s.Gaps, gap)
		}
	}
	cut := slices.DeleteFunc(slices.Clone(targets), func(t *Target) bool { return !t.IsCut })
	if len(cut) > 0 {
		resources := ResourcesOf(cut)
		s.Gaps = append(s.Gaps, Gap{
			Rule: -1, Constraints: []report.Constraint{OneOf(resources)},
			Text: "Some combinations were left out, because there are too many or no request could be written for them. They are of " + Codes(Titles(resources), "and") + ".",
		})
	}
}

// ResourcesOf lists the resources of some targets, each once.
func ResourcesOf(targets []*Target) []*kube.Resource {
	list := resourceList{seen: map[string]bool{}}
	for _, t := range targets {
		list.add(t.Resources...)
	}
	return list.all
}

func (s *Space) getsToConditions(rule int) bool {
	return slices.ContainsFunc(s.Classes, func(c Class) bool {
		stop := c.Answers[rule].Stop
		return stop == nil || len(stop.Constraints) > 0 && stop.Constraints[0].Field == report.FieldCheck
	})
}

// customKinds is the gap of a rule that has a wildcard for the kind.
func (s *Space) customKinds(m *member, targets []*Target) []Gap {
	wildcards := slices.DeleteFunc(m.patterns(), func(pattern string) bool { return !hasWildcardKind(pattern) })
	if len(wildcards) == 0 {
		return nil
	}
	tried := OneOf(ResourcesOf(targets))
	tried.Negated = true
	gap := Gap{
		Text:        "The rule's wildcard also selects custom kinds. Only those that the scenario names or defines were tried.",
		Constraints: []report.Constraint{tried},
	}
	// Where the wildcards leave no served kind to stand for the others, those were not tried either.
	if slices.ContainsFunc(targets, func(t *Target) bool { return t.IsOther }) {
		gap.Constraints = []report.Constraint{{Field: report.FieldResource, Values: wildcards}, tried}
	}
	return []Gap{gap}
}

func hasWildcardKind(pattern string) bool { return kube.HasWildcard(strings.Split(pattern, "/")[2]) }

// gapsOf names the checks that have never stopped a request, and what can stop one that no gate stands for.
func (s *Space) gapsOf(rule int) (gaps []Gap) {
	m := s.members[rule]
	add := func(at report.Range, clause string, by report.Constraint) {
		gaps = append(gaps, Gap{Text: report.Sentence(clause), Constraints: []report.Constraint{by}, At: at})
	}
	for _, c := range m.checks {
		hasStopped := slices.ContainsFunc(s.Classes, func(class Class) bool {
			stop := class.Answers[rule].Stop
			return stop != nil && stop.Check == c
		})
		switch {
		case hasStopped || c.readsOnlyOperation():
		case c.Exception != nil:
			add(c.At, "no request was found that "+c.Title+" covers", checkAt(c.At))
		default:
			add(c.At, "no request was found that fails "+c.Title, checkAt(c.At))
		}
	}
	for _, e := range m.excepting {
		if at := e.Node.Range(); m.isPartial(e) {
			add(at, "the exception "+report.Code(e.Key())+" leaves the rule running, and can pardon a part of what it checks", checkAt(at))
		}
	}
	for _, mutation := range m.mutations() {
		add(mutation.Info.At, "the mutation "+report.Code(mutation.Info.Title())+" can change what the rule selects by, and was tried on few objects",
			checkOfKinds(report.StepSelector, report.StepObjectSelector, report.StepWebhookObjects, report.StepAnnotations))
	}
	if setting := m.Policy.Spec.Get("applyRules"); setting.Str() == "One" && m.Policy.Rules[0] != m.Definition {
		add(setting.Range(), "under `applyRules: One`, what an earlier rule of the policy takes never gets to this one", checkOfKinds(report.StepApplyRules))
	}
	return gaps
}

func checkOfKinds(kinds ...report.StepKind) report.Constraint {
	return report.Constraint{Field: report.FieldCheck, Values: collect.Map(kinds, func(kind report.StepKind) string { return string(kind) })}
}
