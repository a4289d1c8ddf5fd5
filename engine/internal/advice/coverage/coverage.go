// Package coverage tells where one rule holds and what gets past it. It merges the classes of
// package partition that answer alike, and words them.
package coverage

import (
	"slices"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// survey is one rule's classes, with what the wording needs to know of them all.
type survey struct {
	*partition.Space
	targets []*partition.Target
	// nearest has the class of each target that gets furthest.
	nearest map[*partition.Target]*partition.Class
	// isMissed is set for a target that gets past the rule as a whole.
	isMissed map[*partition.Target]bool
	// mayBeMissed is set for one that the rule does not name, and that the evaluation could not settle.
	mayBeMissed map[*partition.Target]bool
	resources   []*kube.Resource
}

// Draw describes the classes of one rule.
func Draw(space *partition.Space, options rule.Options) report.Coverage {
	s := newSurvey(space)
	run, ofBindings := asRun(space.Rules[0], options)
	drawn := report.Coverage{
		Sentence: sentence(run) + ofBindings, Rows: s.rows(), Undecided: s.undecided(),
		Holes: []report.Hole{}, Gaps: []report.Gap{}, Evaluations: space.Evaluations,
	}
	for _, gap := range space.Gaps {
		drawn.Gaps = append(drawn.Gaps, report.Gap{Text: gap.Text, Constraints: gap.Constraints, At: gap.At})
	}
	for _, h := range s.holes() {
		if h.example != nil {
			drawn.Holes = append(drawn.Holes, report.Hole{Title: s.title(h), Cause: h.cause(), Cases: s.cases(h), Example: ExampleOf(h.example)})
			continue
		}
		h.targets = slices.DeleteFunc(h.targets, func(t *partition.Target) bool { return s.isMissed[t] })
		if len(h.targets) > 0 {
			text := s.title(h) + " may get past the rule. Each such request that was tried ended earlier: at another check, in an error or as unknown."
			drawn.Gaps = append(drawn.Gaps, report.Gap{Text: text, Constraints: append([]report.Constraint{partition.OneOf(partition.ResourcesOf(h.targets))}, h.Constraints...)})
		}
	}
	return drawn
}

func newSurvey(space *partition.Space) *survey {
	s := &survey{
		Space: space, nearest: map[*partition.Target]*partition.Class{},
		isMissed: map[*partition.Target]bool{}, mayBeMissed: map[*partition.Target]bool{},
	}
	classes := map[*partition.Target][]partition.Class{}
	for _, c := range space.Classes {
		if classes[c.Target] == nil {
			s.targets = append(s.targets, c.Target)
		}
		classes[c.Target] = append(classes[c.Target], c)
		if stopsWholeTarget(c.Answers[0].Stop) {
			s.isMissed[c.Target] = true
		}
		if stopsWholeTarget(c.Answers[0].Behind) {
			s.mayBeMissed[c.Target] = true
		}
	}
	for _, t := range s.targets {
		s.nearest[t] = partition.Nearest(classes[t])
		if !t.IsOther && !slices.Contains(s.resources, t.Resources[0]) {
			s.resources = append(s.resources, t.Resources...)
		}
	}
	return s
}

func stopsWholeTarget(stop *partition.Stop) bool { return stop != nil && len(stop.Constraints) == 0 }

// ExampleOf gives a class's request, with the first rule's answer.
func ExampleOf(c *partition.Class) report.Example {
	title := c.Operation + " of " + report.Code(c.Request.Resource.Title())
	if c.Request.Resource.Namespaced {
		title += " in " + report.Code(c.Request.Namespace)
	}
	result := c.Answers[0].Result
	return report.Example{Title: title, Request: c.Request.YAML(), Outcome: result.Outcome, Summary: result.Summary, At: result.At}
}

func (s *survey) undecided() []report.Example {
	examples := []report.Example{}
	for _, c := range slices.Concat(s.Classes, s.Earlier) {
		result := c.Answers[0].Result
		isListed := slices.ContainsFunc(examples, func(e report.Example) bool { return e.Outcome == result.Outcome && e.At == result.At })
		if !isListed && c.Answers[0].Stop == nil && result.Outcome != report.OutcomeApplies {
			examples = append(examples, ExampleOf(&c))
		}
	}
	return examples
}
