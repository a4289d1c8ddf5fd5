package coverage

import (
	"cmp"
	"fmt"
	"slices"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/report"
)

// hole is one stop, in all the targets that have it.
type hole struct {
	partition.Stop
	targets []*partition.Target
	// example is the first class that it has stopped. It is nil if something else has always come first.
	example *partition.Class
}

var causes = []report.Cause{report.CauseRule, report.CauseException, report.CauseCluster, report.CauseScope}

func (s *survey) holes() (holes []*hole) {
	known := map[string]*hole{}
	add := func(c *partition.Class, stop *partition.Stop) *hole {
		key := s.key(c, stop)
		if known[key] == nil {
			known[key] = &hole{Stop: *stop}
			holes = append(holes, known[key])
		}
		h := known[key]
		if !slices.Contains(h.targets, c.Target) {
			h.targets = append(h.targets, c.Target)
		}
		return h
	}
	for i := range s.Classes {
		c := &s.Classes[i]
		if stop := c.Answers[0].Stop; stop != nil {
			h := add(c, stop)
			h.example = cmp.Or(h.example, c)
		}
		if stop := c.Answers[0].Behind; stop != nil {
			add(c, stop)
		}
	}
	holes = mergeSettings(holes)
	collect.Sort(holes, func(a, b *hole) int {
		return cmp.Or(slices.Index(causes, a.cause())-slices.Index(causes, b.cause()), a.line()-b.line())
	})
	return holes
}

// key is the same for the stops that make one hole.
func (s *survey) key(c *partition.Class, stop *partition.Stop) string {
	key := fmt.Sprintf("%s %s %#v", stop.Stage, stop.Exception, stop.Constraints)
	switch {
	case len(stop.Constraints) > 0 || stop.Exception != "" || stop.Stage == report.StageInstall:
		return key
	case c.IsOther:
		return "other"
	case c.IsNamed || s.isEverReached(c.Resources[0]):
		return fmt.Sprint(key, stop.Reason, c.Answers[0].Result.At)
	}
	return fmt.Sprint(key, "related", c.Resources[0].SubResource == "")
}

func (s *survey) isEverReached(resource *kube.Resource) bool {
	return slices.ContainsFunc(s.targets, func(t *partition.Target) bool { return t.Resources[0] == resource && !s.isMissed[t] })
}

func (h *hole) cause() report.Cause {
	isOfDelivery := h.Stage == report.StageSent || h.Stage == report.StageFilters
	switch {
	case h.Stage == report.StageExceptions:
		return report.CauseException
	case len(h.Constraints) == 0 && h.Stage != report.StageInstall:
		return report.CauseScope
	case isOfDelivery && h.example != nil && h.at().Source != report.SourcePolicy:
		return report.CauseCluster
	}
	return report.CauseRule
}

// line puts the policy's own holes in the order of its text. It is zero for the others.
func (h *hole) line() int {
	if h.example == nil || h.cause() != report.CauseRule {
		return 0
	}
	return h.at().Line
}

// at is the place that has stopped the example.
func (h *hole) at() report.Range { return h.example.Answers[0].Result.At }

// isOfCheck is true of a hole that only an evaluation can tell. It is not tied to the targets in which it was found.
func (h *hole) isOfCheck() bool {
	return len(h.Constraints) > 0 && h.Constraints[0].Field == report.FieldCheck
}

// isEverything is true if the policy is refused, whichever custom kind a request brings.
func (s *survey) isEverything(h *hole) bool {
	return h.Stage == report.StageInstall && len(h.targets) == len(s.targets)
}

func (s *survey) cases(h *hole) (cases [][]report.Constraint) {
	if h.isOfCheck() || s.isEverything(h) {
		return [][]report.Constraint{append([]report.Constraint{}, h.Constraints...)}
	}
	for _, part := range scopesOf(h.targets) {
		where := []report.Constraint{partition.OneOf(part.resources), {Field: report.FieldOperation, Values: part.operations}}
		cases = append(cases, append(where, h.Constraints...))
	}
	if last := h.targets[len(h.targets)-1]; last.IsOther {
		cases = append(cases, append([]report.Constraint{s.Others()}, h.Constraints...))
	}
	return cases
}
