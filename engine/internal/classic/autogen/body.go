package autogen

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/variable"
)

// nesting is one level between a controller and its Pod.
type nesting struct {
	// key leads from a spec to the next level, and shift is what Kyverno adds to a message's references.
	key, shift string
}

// moveBody returns a rule with its body one level further into a controller. That can break a
// reference, and of a mutation it keeps only the patch: no targets, no order and no nested loop.
// Kyverno: generateRule in pkg/autogen/v1/rule.go.
func (n nesting) moveBody(rule *yamlnode.Node) *yamlnode.Node {
	mutate, validate := rule.Get("mutate"), rule.Get("validate")
	switch {
	case mutate.Has("patchStrategicMerge"):
		return rule.With("mutate", mutate.Derive(n.movePatch(mutate)))
	case mutate.Get("foreach").Len() > 0:
		return rule.With("mutate", mutate.Derive(yamlnode.Object("foreach", mutate.Get("foreach").MapItems(n.moveLoop))))
	case validate.Has("pattern"):
		return rule.With("validate", n.shiftMessage(validate, "pattern").With("pattern", n.wrap(validate.Get("pattern"))))
	case validate.Has("deny"):
		return rule.With("validate", n.shiftMessage(validate, "deny"))
	case validate.Has("podSecurity"):
		return rule.With("validate", n.shiftMessage(validate, "podSecurity"))
	case validate.Has("anyPattern"):
		return rule.With("validate", n.shiftMessage(validate, "anyPattern").With("anyPattern", validate.Get("anyPattern").MapItems(n.wrap)))
	case validate.Has("foreach"):
		return rule.With("validate", n.shiftMessage(validate, "pattern"))
	}
	return rule
}

func (n nesting) wrap(pattern *yamlnode.Node) *yamlnode.Node {
	return yamlnode.Nested([]string{"spec", n.key}, cmp.Or(pattern, yamlnode.From(nil)))
}

func (n nesting) movePatch(holder *yamlnode.Node) *yamlnode.Node {
	return yamlnode.Object("patchStrategicMerge", n.wrap(holder.Get("patchStrategicMerge")))
}

func (n nesting) moveLoop(loop *yamlnode.Node) *yamlnode.Node {
	kept := yamlnode.Object("list", loop.Get("list"), "context", loop.Get("context"), "preconditions", loop.Get("preconditions"))
	return loop.Derive(yamlnode.Merge(kept, n.movePatch(loop)))
}

func (n nesting) shiftMessage(validate *yamlnode.Node, pivot string) *yamlnode.Node {
	shift := func(message string) string { return shiftReferences(message, pivot, n.shift) }
	return validate.With("message", validate.Get("message").Rewrite(shift))
}

// Kyverno: FindAndShiftReferences in pkg/engine/variables/vars.go.
func shiftReferences(message, pivot, shift string) string {
	for _, found := range slices.Backward(variable.FindReferences(message)) {
		reference := message[found.Start:found.End]
		after := pivot
		if _, rest, named := strings.Cut(reference, "anyPattern/"); pivot == "anyPattern" && named {
			index, _, _ := strings.Cut(rest, "/")
			after += "/" + index
		}
		message = message[:found.Start] + strings.ReplaceAll(reference, after, after+"/"+shift) + message[found.End:]
	}
	return message
}

// withoutEmptyAny goes through a rule, its body and its loops. An empty list is lost as the rule
// goes through JSON, so an empty `any` stops being false. Only the preconditions of an outermost
// loop keep theirs.
func withoutEmptyAny(holder *yamlnode.Node, loops int) *yamlnode.Node {
	for _, field := range holder.Fields() {
		isEmpty := field.Value.Has("any") && field.Value.Get("any").Len() == 0
		switch {
		case isEmpty && (field.Name == "conditions" || field.Name == "preconditions" && loops != 1):
			holder = holder.With(field.Name, field.Value.Without("any"))
		case field.Name == "validate" || field.Name == "deny":
			holder = holder.With(field.Name, withoutEmptyAny(field.Value, loops))
		case field.Name == "foreach":
			inLoop := func(loop *yamlnode.Node) *yamlnode.Node { return withoutEmptyAny(loop, loops+1) }
			holder = holder.With(field.Name, field.Value.MapItems(inLoop))
		}
	}
	return holder
}
