package body

import (
	"encoding/json"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/plausible"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

// Changes to the request that would turn a condition of a `deny` around, for flips.

const (
	mostTurns = 4
	// Each trial of a value has a budget of its own, so only small operands are tried.
	largestOperands = 4 << 10
	mostTargets     = 24
)

// turner looks for the changes of one condition.
type turner struct {
	// expression is the variable of the side that reads the request. Its value is read, and other is that of the other side.
	expression  string
	read, other *yamlnode.Node
	// turns reports whether the condition has the opposite verdict if that side reads a value.
	turns func(value any) bool
}

func (v *validation) addChanges(conditions *report.Step, written *yamlnode.Node) {
	list := condition.List(written)
	for _, step := range conditions.Reasons() {
		i := slices.IndexFunc(list, func(c *yamlnode.Node) bool { return c.Range().Contains(step.Want.At) })
		if i >= 0 && step.Kind == report.StepCondition {
			step.Changes = v.turn(list[i], step.Holds())
		}
	}
}

func (v *validation) turn(written *yamlnode.Node, holds bool) (changes []report.Change) {
	scope := v.Scope.Copy()
	key, value := scope.Resolve(written.Get("key")).Node, scope.Resolve(written.Get("value")).Node
	if key == nil || value == nil || key.Size()+value.Size() > largestOperands {
		return nil
	}
	operator := written.Get("operator").Str()
	for _, t := range []turner{
		{written.Get("key").Str(), key, value, func(read any) bool { return condition.Holds(operator, read, value.Value()) != holds }},
		{written.Get("value").Str(), value, key, func(read any) bool { return condition.Holds(operator, key.Value(), read) != holds }},
	} {
		for _, found := range variable.Find(t.expression) {
			t.expression = found.Expression
			changes = append(changes, v.turnVariable(t, holds)...)
		}
	}
	return changes
}

func (v *validation) turnVariable(t turner, holds bool) []report.Change {
	expression, err := jmespath.Parse(t.expression)
	if err != nil {
		return nil
	}
	path, isPlain := expression.DefaultedPath()
	if isPlain && len(path) > 1 && path[0] == "request" && path[1] != "object" {
		return t.turnRequest(path)
	}
	if at := v.placeAt(path); isPlain && at != nil && at.Node.Len() == 0 {
		return t.turnField(at)
	}
	var targets []*place.Place
	for _, path := range expression.Paths() {
		at := v.placeAt(path)
		if len(path) > 0 && path[0] == "images" {
			at = place.Object(v.Request.Subject())
			t.expression = "spec template jobTemplate initContainers containers image"
		}
		if at != nil && at.Node == nil {
			return t.turnField(at)
		}
		targets = t.appendTargets(targets, at)
	}
	return t.turnAll(t.culprits(targets), holds)
}

// placeAt returns nil for a path that is neither in the object nor in an element that is a part of it.
func (v *validation) placeAt(path jmespath.Path) (at *place.Place) {
	switch {
	case len(path) > 1 && path[0] == "request" && path[1] == "object":
		at = place.Object(v.Request.Subject())
		path = path[2:]
	case len(path) > 0 && path[0] == "element" && v.element != nil:
		at = v.element
		path = path[1:]
	default:
		return nil
	}
	for _, step := range path {
		if name, isKey := step.(string); isKey {
			at = at.Field(name)
		} else {
			at = at.Item(step.(int))
		}
	}
	return at
}

func (t turner) operands() []any {
	items, isList := t.other.Value().([]any)
	if isList || json.Unmarshal([]byte(t.other.Str()), &items) == nil { // a ConfigMap holds a list as JSON
		return items
	}
	return []any{t.other.Value()}
}

func (t turner) turnRequest(path jmespath.Path) (changes []report.Change) {
	values := plausible.Field{Type: &kubetype.Type{}}.Values(t.operands())
	if path[1] == "operation" {
		values = []any{kube.Create, kube.Update, kube.Delete}
	}
	for _, value := range values {
		if len(changes) < mostTurns && t.turns(value) {
			changes = append(changes, report.Change{Path: path, Value: value})
		}
	}
	return changes
}

// turnField is for a field that the condition reads as it is, or that is absent.
func (t turner) turnField(at *place.Place) []report.Change {
	var values []*yamlnode.Node
	isList := at.Type().Shape == kubetype.List
	field := at.Plausible()
	if isList {
		field = at.Item(0).Plausible()
	}
	for _, value := range field.Values(t.operands()) {
		if isList {
			value = []any{value}
		}
		if len(values) < mostTurns && t.turns(value) {
			values = append(values, yamlnode.From(value))
		}
	}
	if at.Node == nil {
		return at.Changes(append(values, at.Plausible().Some())...)
	}
	return at.Changes(append(values, nil)...)
}

// appendTargets finds the scalars that a projection or a function may read: those whose keys it names.
func (t turner) appendTargets(targets []*place.Place, at *place.Place) []*place.Place {
	switch {
	case at == nil || len(targets) >= mostTargets:
		return targets
	case at.Node.Kind() != yamlnode.Map && at.Node.Kind() != yamlnode.List:
		return append(targets, at)
	}
	for i := range at.Node.Items() {
		targets = t.appendTargets(targets, at.Item(i))
	}
	for _, field := range at.Node.Fields() {
		if slices.Contains(t.read.Strings(), field.Name) && len(targets) < mostTargets { // it reads the map's keys
			targets = append(targets, at.Field(field.Name))
		} else if strings.Contains(t.expression, field.Name) {
			targets = t.appendTargets(targets, at.Field(field.Name))
		}
	}
	return targets
}

// culprits keeps the targets that hold a value which is enough for the verdict, if it can tell them.
func (t turner) culprits(targets []*place.Place) []*place.Place {
	isInnocent := func(at *place.Place) bool {
		return !slices.ContainsFunc(t.read.Items(), func(item *yamlnode.Node) bool {
			isPart := item.Str() != "" && (strings.Contains(at.Node.Str(), item.Str()) || at.Name() == item.Str())
			return (isPart || yamlnode.Compare(item, at.Node) == nil) && !t.turns([]any{item.Value()})
		})
	}
	if culprits := slices.DeleteFunc(slices.Clone(targets), isInnocent); len(culprits) > 0 {
		return culprits
	}
	return targets
}

// turnAll changes the targets together. One is enough to make a condition hold. What a function
// makes of a value cannot be told here, so values that do not turn the condition themselves are tried too.
func (t turner) turnAll(targets []*place.Place, holds bool) (changes []report.Change) {
	if !holds {
		targets = targets[:min(len(targets), 1)]
	}
	for i, at := range targets {
		var turning, others []*yamlnode.Node
		for _, value := range at.Plausible().Values(t.operands()) {
			if t.turns(value) {
				turning = append(turning, yamlnode.From(value))
			} else {
				others = append(others, yamlnode.From(value))
			}
		}
		own := at.Changes(slices.Concat(turning[:min(len(turning), mostTurns)], []*yamlnode.Node{nil}, others[:min(len(others), mostTurns+1)])...)
		if i == 0 {
			changes = own
		}
		for j := 0; i > 0 && j < min(len(changes), len(own)); j++ {
			changes[j].Also = append(changes[j].Also, own[j])
		}
	}
	return changes
}
