package practice

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

// check is one field of a pattern, one condition of a `deny` or one CEL validation, on one object or element.
type check struct {
	line int
	text string
	// isCondition is set for a condition of a `deny`.
	isCondition bool
	// A check that is decisive makes the rule fail. One that is clear cannot be said to. Some are neither.
	decisive, clear bool
}

// linesOf gives the first check that decides a violation, and one check for each line that is
// clear wherever it was run. Without a violation there are none.
func linesOf(policy string, result *report.Result) (failed check, others []check) {
	body := result.Trace.Stages[len(result.Trace.Stages)-1]
	if result.Status != report.StatusFail || body.Name != report.StageBody || body.Step == nil {
		return check{}, nil
	}
	found := checkFinder{lines: strings.Split(policy, "\n"), lists: listsOf(policy)}
	found.visit(body.Step, true)
	first := slices.IndexFunc(found.checks, func(c check) bool { return c.decisive })
	if first < 0 {
		return check{}, nil
	}
	for _, c := range found.checks {
		isRepeat := slices.ContainsFunc(others, func(other check) bool { return other.line == c.line })
		if !isRepeat && !found.isInDoubt(c.line) {
			others = append(others, c)
		}
	}
	return found.checks[first], others
}

// checkFinder collects the checks in the trace of a body.
type checkFinder struct {
	lines  []string
	lists  []*yaml.Node
	checks []check
}

func (f *checkFinder) visit(step *report.Step, decisive bool) {
	switch step.Kind {
	case report.StepPreconditions, report.StepOldObject:
		return
	case report.StepDeny:
		f.addConditions(step, decisive)
		return
	case report.StepValidations:
		f.addValidations(step, decisive)
		return
	case report.StepField, report.StepAnchor:
		// Under `^()` single items may fail, so the anchor is the check.
		if len(step.Children) == 0 || step.IsOr {
			f.addField(step, decisive)
			return
		}
	default:
	}
	for i := range step.Children {
		f.visit(&step.Children[i], decisive && step.Children[i].Decisive)
	}
}

func (f *checkFinder) addField(step *report.Step, decisive bool) {
	if step.Want.At.Source != report.SourcePolicy {
		return
	}
	line := step.Want.At.Line
	// The step of `^()` has the place of an item of its pattern.
	for step.IsOr && line > 1 && !strings.Contains(f.lines[line-1], "^(") {
		line--
	}
	// An anchor is not run where its field is absent, which fails nothing.
	isClear := step.Holds() || step.Verdict == report.NotRun && step.Kind == report.StepAnchor
	f.checks = append(f.checks, check{line: line, text: f.content(line), decisive: decisive && !isClear, clear: isClear})
}

// addConditions counts a condition that was not reached as clear, since the question asks for the first.
func (f *checkFinder) addConditions(step *report.Step, decisive bool) {
	if step.Kind != report.StepAny && step.Kind != report.StepAll {
		for i := range step.Children {
			f.addConditions(&step.Children[i], decisive && step.Children[i].Decisive)
		}
		return
	}
	for i, condition := range f.itemsOf(step) {
		child := &step.Children[i]
		line, text := summaryOf(condition, "key", "operator", "value")
		isClear := child.Verdict == report.No || child.Verdict == report.NotRun
		f.checks = append(f.checks, check{line: line, text: text, isCondition: true, decisive: decisive && child.Holds(), clear: isClear})
	}
}

func (f *checkFinder) addValidations(step *report.Step, decisive bool) {
	for i, validation := range f.itemsOf(step) {
		child := &step.Children[i]
		line, text := summaryOf(validation, "expression")
		f.checks = append(f.checks, check{line: line, text: text, decisive: decisive && child.Verdict == report.No, clear: child.Holds()})
	}
}

// itemsOf gives what is written for each child of a group. A child's own place will not do: it is
// that of its reason, which may be in a variable.
func (f *checkFinder) itemsOf(group *report.Step) []*yaml.Node {
	for _, list := range f.lists {
		if group.Want.At.Source == report.SourcePolicy && list.Line >= group.Want.At.Line {
			return list.Content[:min(len(list.Content), len(group.Children))]
		}
	}
	return nil
}

// isInDoubt reports whether a check that is not clear is on the line, or above or below it in the
// YAML: where `limits` is absent, one may as well say that `memory` under it fails.
func (f *checkFinder) isInDoubt(line int) bool {
	return slices.ContainsFunc(f.checks, func(c check) bool {
		return !c.clear && f.encloses(min(line, c.line), max(line, c.line))
	})
}

func (f *checkFinder) encloses(outer, inner int) bool {
	for line := outer + 1; line <= inner; line++ {
		if f.indent(line) <= f.indent(outer) {
			return false
		}
	}
	return true
}

func (f *checkFinder) content(line int) string { return strings.TrimLeft(f.lines[line-1], " -") }

func (f *checkFinder) indent(line int) int { return len(f.lines[line-1]) - len(f.content(line)) }

// listsOf gives every list of a text, in the order in which they start.
func listsOf(text string) []*yaml.Node {
	var lists []*yaml.Node
	var visit func(*yaml.Node)
	visit = func(node *yaml.Node) {
		if node.Kind == yaml.SequenceNode {
			lists = append(lists, node)
		}
		for _, child := range node.Content {
			visit(child)
		}
	}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			return lists
		}
		visit(&document)
	}
}

// summaryOf puts the values of some keys of a mapping on one line, and gives the line of the first.
func summaryOf(mapping *yaml.Node, keys ...string) (line int, text string) {
	var words []string
	for pair := range slices.Chunk(mapping.Content, 2) {
		if !slices.Contains(keys, pair[0].Value) {
			continue
		}
		if words == nil {
			line = pair[0].Line
		}
		words = append(words, inline(pair[1]))
	}
	return line, strings.Join(words, " ")
}

func inline(value *yaml.Node) string {
	if value.Kind == yaml.SequenceNode {
		return "[" + strings.Join(collect.Map(value.Content, inline), ", ") + "]"
	}
	if value.Value == "" {
		return `""`
	}
	return strings.Join(strings.Fields(value.Value), " ")
}
