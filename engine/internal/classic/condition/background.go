package condition

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const target = "target"

// InBackground returns the variables with which the background controller runs a triggered rule. It
// loads every entry anew, and its objects have not been through JSON.
// Kyverno: NewBackgroundContext in pkg/background/common/context.go.
func (s *Scope) InBackground(trigger *yamlnode.Node) *Scope {
	again := &Scope{Variables: s.Variables, rule: s.rule, budget: s.Budget(), isInBackground: true}
	// Only for a generate rule does it turn to the old object, and that can come to nothing more here.
	again.rule.Triggered = false
	if r := s.request; !r.LacksObject {
		again.SetObject(trigger)
		again.setInRequest("oldObject", cmp.Or(r.OldObject, yamlnode.Object()))
	}
	return again
}

// TurnToTarget makes an object `target`, and adds its context entries to those of earlier targets.
// The step is set if an entry's name is at fault. Kyverno: pkg/engine/handlers/mutation/mutate_existing.go.
func (s *Scope) TurnToTarget(object, context *yamlnode.Node) *report.Step {
	s.start()
	s.budget.AllowOnce(rule.Title(object), object.Size())
	s.root[target] = object.Value()
	s.setOrigin(target, object)
	isSpent := func(e *entry) bool { return e.tried && slices.Contains(context.Items(), e.node) }
	s.entries = slices.DeleteFunc(s.entries, isSpent)
	return s.addEntries(context)
}
