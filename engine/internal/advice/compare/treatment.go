package compare

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// level is how much a rule makes of a request, from the least.
type level uint8

const (
	unselected level = iota
	idle             // it applies, and its body skips the object or has no result
	passed
	unknown
	errored
	failed
)

var levels = map[report.Status]level{
	report.StatusNone: idle, report.StatusSkip: idle, report.StatusPass: passed,
	report.StatusUnknown: unknown, report.StatusError: errored, report.StatusFail: failed,
}

// state is what a rule does to a request. It is the same in both dialects.
type state struct {
	level       level
	consequence rule.Consequence
	alsoWarns   bool
}

// objects is true where something comes of the rule, or may: more than a line in a policy report that says all is well.
func (s state) objects() bool { return s.level > passed || s.consequence != rule.Reported }

// answer is that of the rule which counts most, among one side's rules of a pair.
type answer struct {
	state
	// rule and result are nil if the side has none.
	rule   *rule.Rule
	result *report.Result
}

// progress orders the outcomes of rules that do not apply, by how far the request has got.
var progress = []report.Outcome{
	report.OutcomeNotMatched, report.OutcomeExcluded, report.OutcomeNotSent, report.OutcomeFiltered,
	report.OutcomeNotReached, report.OutcomeSkipped, report.OutcomeExcepted,
}

func (a answer) outweighs(b answer) bool {
	if b.result == nil {
		return true
	}
	return cmp.Or(int(a.consequence)-int(b.consequence), int(a.level)-int(b.level),
		slices.Index(progress, a.result.Outcome)-slices.Index(progress, b.result.Outcome)) > 0
}

// treatment is what one side does with one request.
type treatment struct {
	admission.Admitted
	request *request.Request
	answers map[*pair]answer
}

// admit takes a request past some of the side's rules.
func (s *side) admit(rules []*rule.Rule, r *request.Request, e *rule.Evaluation) treatment {
	t := treatment{admission.Admit(rules, r, e), r, map[*pair]answer{}}
	var arrived *rule.State
	for i := range t.Results {
		a := answer{rule: rules[i], result: &t.Results[i]}
		if a.result.Secondary && a.result.Outcome == report.OutcomeNotMatched {
			continue
		}
		status := statusOf(a.result)
		a.level = levels[status]
		if a.level >= passed && !r.Background {
			if arrived == nil {
				arrived = e.State(r)
			}
			stakes := a.rule.Stakes(arrived)
			a.consequence = stakes.Of(status)
			a.alsoWarns = stakes.AlsoWarns && a.level > passed && a.consequence == rule.Blocks
		}
		if p := s.unitOf[a.rule.Index].pair; a.outweighs(t.answers[p]) {
			t.answers[p] = a
		}
	}
	return t
}

// statusOf counts an error or an unknown before the body as the body's.
func statusOf(result *report.Result) report.Status {
	switch result.Outcome {
	case report.OutcomeError:
		return report.StatusError
	case report.OutcomeUnknown:
		return report.StatusUnknown
	}
	return result.Status
}

// written returns the objects that are written afterwards, by their titles. The labels by which Kyverno
// finds them again are left out: they differ with every rename.
func (t treatment) written() (titles []string, objects map[string]*yamlnode.Node) {
	objects = map[string]*yamlnode.Node{}
	for i, generated := range t.Generated {
		if t.Afterwards[i].Summary == "unchanged" {
			continue
		}
		object := yamlnode.From(generated)
		labels := object.Get("metadata", "labels")
		for _, label := range labels.Fields() {
			if strings.HasPrefix(label.Name, rule.LabelPrefix) {
				labels = labels.Without(label.Name)
				object = object.WithPath([]string{"metadata", "labels"}, labels)
			}
		}
		title := t.Afterwards[i].Title
		for objects[title] != nil { // a second rule writes it too
			title += " (again)"
		}
		titles = append(titles, title)
		objects[title] = object
	}
	return titles, objects
}

// contrast is what both sides do with one request.
type contrast [2]treatment

func (c contrast) answers(p *pair) [2]answer {
	return [2]answer{c[before].answers[p], c[after].answers[p]}
}

// storedDiff is empty if a side denies the request, and so stores nothing.
func (c contrast) storedDiff() []report.DiffLine {
	if c[before].Decision == report.DecisionDenied || c[after].Decision == report.DecisionDenied {
		return nil
	}
	return c.objectDiff()
}

func (c contrast) objectDiff() []report.DiffLine {
	if !c[before].isMutated() && !c[after].isMutated() && len(c[before].Way) == len(c[after].Way) {
		return nil
	}
	return admission.Diff(yamlnode.From(c[before].Object), yamlnode.From(c[after].Object))
}

func (t treatment) isMutated() bool {
	return slices.ContainsFunc(t.Way, func(stop report.Stop) bool { return stop.By.Kind == report.WriterMutation })
}

func (c contrast) generatedDiffs() (diffs []report.ObjectDifference) {
	oldTitles, old := c[before].written()
	newTitles, now := c[after].written()
	for _, title := range slices.Concat(newTitles, slices.DeleteFunc(oldTitles, func(title string) bool { return now[title] != nil })) {
		lines := admission.Diff(cmp.Or(old[title], yamlnode.Object()), cmp.Or(now[title], yamlnode.Object()))
		switch {
		case lines == nil:
			continue
		case old[title] == nil:
			title = report.Code(title) + " is now written afterwards"
		case now[title] == nil:
			title = report.Code(title) + " is no longer written afterwards"
		default:
			title = report.Code(title) + " is written differently"
		}
		diffs = append(diffs, report.ObjectDifference{Title: title, Diff: lines})
	}
	return diffs
}

// writtenBy returns the lines in which the objects differ that come of a pair's type of rule.
func (c contrast) writtenBy(p *pair) (lines []report.DiffLine) {
	answers := c.answers(p)
	switch u := p.any(); {
	case answers[gravest(answers)].level > passed:
		return nil
	case u.is(policy.Mutate):
		return c.objectDiff()
	case u.writes():
		for _, diff := range c.generatedDiffs() {
			lines = append(lines, diff.Diff...)
		}
	}
	return lines
}

// The sorts of difference that have no effect. Each completes "requests that …".
const (
	foldUnselected = "neither side checks, for different reasons"
	foldIdle       = "one side selects and then does not judge, as a pattern does on DELETE"
	foldSkipped    = "one side passes and the other skips"
	foldSameObject = "both sides turn into the same objects, by different ways"
	foldHarmless   = "neither side objects to, with a cause that is listed above"
	foldMessage    = "both sides fail, with different messages"
)

// differs reports whether a pair treats the request differently. If not, fold is set where its results are unlike all the same.
func (c contrast) differs(p *pair) (differs bool, fold string) {
	answers := c.answers(p)
	old, now := answers[before], answers[after]
	highest, lowest := max(old.level, now.level), min(old.level, now.level)
	switch {
	case old.state != now.state && (old.objects() || now.objects()):
		return true, ""
	case p.writes() && highest == passed && p.hasChanged && len(c.writtenBy(p)) > 0:
		return true, ""
	case old.level == now.level && (old.result == nil || now.result == nil):
		return false, ""
	case old.level == now.level && old.result.Outcome != now.result.Outcome:
		return false, foldUnselected
	case old.level == now.level && old.result.Message != now.result.Message && !p.changesDialect():
		return false, foldMessage
	case old.level == now.level:
		return false, ""
	case p.writes():
		return false, foldSameObject
	case highest == idle:
		return false, foldIdle
	case p.changesDialect() && (lowest == idle || isSkipped(old) || isSkipped(now)):
		// CEL has no anchors, and often says in the expression what a ClusterPolicy says in a precondition.
		return false, foldSkipped
	}
	return true, ""
}

func isSkipped(a answer) bool { return a.result != nil && a.result.Outcome == report.OutcomeSkipped }

// isOfSelection reports whether only one side selects the request.
func isOfSelection(answers [2]answer) bool {
	return (answers[before].level == unselected) != (answers[after].level == unselected)
}

// gravest is the side that makes more of the request.
func gravest(answers [2]answer) int {
	if answers[after].level > answers[before].level {
		return after
	}
	return before
}

// isOfBody reports whether a pair that differs does so in how its bodies end.
func isOfBody(answers [2]answer) bool {
	old, now := answers[before], answers[after]
	bothApply := old.level > unselected && now.level > unselected && old.result.Status != "" && now.result.Status != ""
	return bothApply && (old.level != now.level || old.state == now.state)
}
