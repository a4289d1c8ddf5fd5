package partition

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/plausible"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// move is changes that are made together.
type move struct {
	changes []report.Change
	// isNamed is set if the value is one that a rule names.
	isNamed bool
}

// One rule tries at most this many moves to turn one condition.
const mostMoves = 24

// moves lists what may turn one of a rule's conditions.
func (se *search) moves(i int, from *variant, step *report.Step) (moves []move) {
	m := se.members[i]
	if step.Kind == report.StepCELCondition {
		return se.movesOfCEL(m, step)
	}
	running := m.side.Loaded.Rules[from.results[i].RuleIndex].Definition
	written := m.conditionAt(running, step.Want.At)
	if written == nil {
		return nil
	}
	moves = movesOfCondition(written, running, from.request)
	if se.compares() {
		return moves
	}
	// A plain path needs no evaluation to tell which values turn it.
	value := written.Get("value")
	if _, isPlain := condition.RequestPath(written.Get("key").Str()); isPlain && !step.Verdict.BreaksOff() && !strings.Contains(textOf(value), "{{") {
		moves = slices.DeleteFunc(moves, func(m move) bool {
			given := m.changes[len(m.changes)-1].Value
			return given != nil && condition.Holds(written.Get("operator").Str(), yamlnode.From(given).Value(), value.Value()) == step.Holds()
		})
	}
	return moves[:min(len(moves), mostMoves)]
}

// movesOfCEL takes the changes that the condition has worked out, which are of its first few values.
func (se *search) movesOfCEL(m *member, step *report.Step) (moves []move) {
	for _, change := range step.Changes {
		moves = append(moves, move{changes: append([]report.Change{change}, change.Also...)})
	}
	if !se.compares() {
		return moves
	}
	i := slices.IndexFunc(m.checks, func(c *Check) bool { return c.At.Contains(step.Want.At) })
	if i < 0 {
		return moves
	}
	named := literalsOf(m.checks[i].text)
	var paths []string
	for _, change := range step.Changes {
		text, isText := change.Value.(string)
		if path := yamlnode.Inline(change.Path); isText && slices.Contains(named, any(text)) && !slices.Contains(paths, path) {
			paths = append(paths, path)
			for _, value := range named {
				moves = append(moves, move{[]report.Change{{Path: change.Path, Value: value}}, true})
			}
		}
	}
	return moves
}

// What a condition says to read a field, and the path that a change to it has.
var readers = map[report.Field]struct {
	word string
	path []any
}{
	report.FieldNamespace: {"namespace", []any{"namespace"}}, report.FieldName: {"name", []any{"name"}},
	report.FieldUsername: {"username", []any{"userInfo", "username"}}, report.FieldGroup: {"groups", []any{"userInfo", "groups"}},
	report.FieldLabel: {"labels", []any{"object", "metadata", "labels"}}, report.FieldAnnotation: {"annotations", []any{"object", "metadata", "annotations"}},
	report.FieldNamespaceLabel: {"namespaceObject", []any{"namespaceObject", "metadata", "labels"}},
}

// namedMoves tries each value of a list that the leaf is in, since another rule's condition may name only some of them.
func (se *search) namedMoves() (moves []move) {
	for _, l := range se.leaf.literals {
		reader, isRead := readers[l.Field]
		if !l.holds || !isRead || !slices.ContainsFunc(se.members, func(m *member) bool { return m.reads(reader.word) }) {
			continue
		}
		path := reader.path
		if l.Key != "" {
			path = append(slices.Clip(path), instance(l.Key))
		}
		for _, pattern := range l.Values {
			moves = append(moves, move{[]report.Change{{Path: path, Value: instance(pattern)}}, true})
		}
	}
	return moves
}

var quoted = lazy.Regexp("'([^']*)'|`\"?([^`\"]*)\"?`|(?:^|[\\s(,\\[=])\"([^\"]*)\"")

// literalsOf lists the strings, numbers and booleans that an expression has in quotes.
func literalsOf(text string) (values []any) {
	for _, found := range quoted().FindAllStringSubmatch(text, -1) {
		var value any = found[1] + found[2] + found[3]
		if number, err := strconv.ParseInt(found[2], 10, 64); err == nil {
			value = number
		} else if found[2] == "true" || found[2] == "false" {
			value = found[2] == "true"
		}
		if value != "" && value != "[]" && value != "{}" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// movesOfCondition gives each part of the request that a precondition reads the values that it names, and others.
func movesOfCondition(written *yamlnode.Node, running *policy.Rule, r sample.Request) (moves []move) {
	var operands []any
	var text string
	for _, side := range []string{"value", "key"} {
		written.Get(side).Walk(func(n *yamlnode.Node) {
			if strings.Contains(n.Str(), "{{") {
				text = n.Str() + " " + text
			} else if n.Kind() != yamlnode.List && n.Kind() != yamlnode.Map && !n.IsNull() {
				operands = append(operands, n.Value())
			}
		})
	}
	text = withVariables(text, running.Node.Get("context"))
	named := len(operands)
	operands = append(operands, literalsOf(text)...)
	for _, read := range readsOf(text) {
		for i, value := range valuesFor(read.path, operands, r) {
			changes := append(slices.Clip(read.filters), report.Change{Path: read.path, Value: value})
			moves = append(moves, move{changes, i < named})
		}
	}
	return moves
}

// valuesFor starts with a value for each operand, in their order, and ends with nil.
func valuesFor(path, operands []any, r sample.Request) (values []any) {
	t := typeAt(r, path)
	name := lastKey(path)
	switch t.Shape {
	case kubetype.List:
		for _, item := range valuesFor(append(slices.Clip(path), 0), operands, r) {
			if item != nil {
				values = append(values, []*yamlnode.Node{yamlnode.From(item)})
			}
		}
	case kubetype.Map, kubetype.Struct:
		now := objectAt(r, path)
		for _, operand := range operands {
			if key, _ := operand.(string); t.Field(key).IsKnown() && kube.IsLabelKey(instance(key)) {
				values = append(values, plausible.Completed(t, now.With(instance(key), plausible.Field{Name: key, Type: t.Field(key)}.Some())))
			}
		}
		values = append(values, plausible.Field{Name: name, Type: t}.Some())
	default:
		values = collect.Map(operands, func(operand any) any {
			if text, isText := operand.(string); isText {
				return instance(text)
			}
			return operand
		})
		values = slices.Concat(values, plausible.Field{Name: name, Type: t, Now: objectAt(r, path)}.Values(operands), collect.FlatMap(operands, plausible.Beside))
		if !t.IsKnown() {
			values = append(values, []string{sample.Other}, yamlnode.Object("name", sample.Other))
		}
	}
	return append(values, nil)
}

func lastKey(path []any) string {
	for _, step := range slices.Backward(path) {
		if key, isKey := step.(string); isKey {
			return key
		}
	}
	return ""
}
