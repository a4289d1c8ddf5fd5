package flip

import (
	"cmp"
	"slices"
	"strconv"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/report"
)

// conditionMoves gives another value to the part of the request that a condition reads.
func (p *position) conditionMoves(l leaf) []move {
	written := p.condition(l)
	if path, isPath := condition.RequestPath(written.Get("key").Str()); isPath {
		operator, value := written.Get("operator").Str(), written.Get("value").Value()
		turning := slices.DeleteFunc(sample.Near(value), func(candidate any) bool { return condition.Holds(operator, candidate, value) == l.Holds() })
		if moves := each(turning, func(candidate any) move { return p.withValue(path, candidate) }); len(moves) > 0 {
			return moves
		}
	}
	// For any other expression, what it read is tried with the literals that it has.
	var moves []move
	l.WalkDecisive(func(step *report.Step) {
		got := p.request.Node.Around(step.Got.At)
		if got.Len() == 0 && !got.IsNull() && len(moves) == 0 && got != p.request.KindNode() {
			candidates := slices.DeleteFunc(nearLiterals(cmp.Or(written.Written(), p.written(l.Want.At).Written()), got), func(candidate any) bool { return candidate == got.Value() })
			moves = each(candidates, func(candidate any) move {
				return move{valueClause(cmp.Or(got.Key(), got.Parent().Key()).Str(), candidate), edit.Replace(got, candidate)}
			})
		}
	})
	return moves
}

// condition finds a check's condition as it was run: a generated rule's has its paths rewritten.
func (p *position) condition(l leaf) *yamlnode.Node {
	conditions := condition.List(p.rule.Definition.Node.Get("preconditions"))
	for _, d := range p.loaded.Documents {
		if d.Exception != nil {
			conditions = slices.Concat(conditions, condition.List(d.Exception.Spec.Get("conditions")))
		}
	}
	if i := slices.IndexFunc(conditions, func(c *yamlnode.Node) bool { return c.Range().Contains(l.Want.At) }); i >= 0 {
		return conditions[i]
	}
	return nil
}

var literal = lazy.Regexp(`'([\w./:-]*)'|\b(\d{1,9})\b`)

// nearLiterals lists values of got's type, from the literals of an expression.
func nearLiterals(expression string, got *yamlnode.Node) (values []any) {
	for _, found := range literal().FindAllStringSubmatch(expression, mostAlternatives) {
		if number, err := strconv.ParseInt(found[2], 10, 64); err == nil && got.Kind() == yamlnode.Number {
			values = append(values, sample.Near(number)...)
		} else if found[1] != "" && got.Kind() == yamlnode.String {
			values = append(values, found[1])
		}
	}
	switch got.Kind() {
	case yamlnode.Bool:
		return []any{!got.BoolOr(false)}
	case yamlnode.String:
		return append(values, "other")
	}
	return values
}
