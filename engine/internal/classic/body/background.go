package body

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// inBackground fetches the trigger and checks the preconditions again, as the background controller
// does before its work. Kyverno: GetTrigger in pkg/background/common/resource.go.
func (run Run) inBackground(label, fetchVerb string, written *yamlnode.Node, work func(*writer) rule.Effect) (effect rule.Effect) {
	if !run.AsCLI { // which goes on with the same variables
		run.Scope = run.Scope.InBackground(run.trigger())
	}
	w := &writer{Run: run, places: map[string]int{}}
	if failure := w.TriggerDenied(fetchVerb, written.HeadRange()); failure != nil {
		effect = broken(*failure, "failed to fetch trigger resource")
	} else if run.AsCLI {
		effect = work(w)
	} else if checked := run.Scope.Check(run.Rule.Node.Get("preconditions")); !checked.Holds() {
		effect = checkedAgain(checked)
	} else {
		effect = work(w)
	}
	effect.Label = label
	effect.Generated = w.generated
	if effect.Status == report.StatusError {
		effect.Message = cmp.Or(w.message, effect.Message)
	}
	return effect
}

// trigger has the request's namespace, even if its kind has no metadata.
func (run Run) trigger() *yamlnode.Node {
	object := run.Request.Subject()
	if namespace := run.Request.ObjectNamespace().UnlessEmpty(); namespace != nil && !object.Has("metadata", "namespace") {
		return object.WithPath([]string{"metadata", "namespace"}, namespace)
	}
	return object
}

func checkedAgain(checked report.Step) rule.Effect {
	reason := checked.Reasons()[0]
	step := report.Step{
		Kind: report.StepPreconditions, Verdict: checked.Verdict, Want: reason.Want, Got: reason.Got, Message: reason.Message,
		Text: "the background controller checks the preconditions again, and there " + reason.Text, Children: []report.Step{report.Decisive(checked)},
	}
	if checked.Verdict.BreaksOff() {
		return broken(step, "failed to evaluate preconditions")
	}
	step.Notes = []report.Note{{Code: "checked-again", At: step.Want.At,
		Text: "By then the request is through, and `request.object` has integers instead of floats. JMESPath's comparisons do not take them for numbers."}}
	return rule.Effect{Status: report.StatusSkip, Step: step}
}

// resolveFields replaces the variables in some fields together, as Kyverno does.
func resolveFields(scope *condition.Scope, written *yamlnode.Node, names ...string) condition.Resolved {
	isOther := func(field yamlnode.Field) bool { return !slices.Contains(names, field.Name) }
	resolved := scope.Resolve(written.WithFields(slices.DeleteFunc(slices.Clone(written.Fields()), isOther)))
	return requireNames(resolved, resolved.Node, resolved.Node.Get("clone"), resolved.Node.Get("cloneList"))
}

// requireNames fails if a field that names an object is no longer a string.
func requireNames(resolved condition.Resolved, holders ...*yamlnode.Node) condition.Resolved {
	for _, holder := range holders {
		for _, name := range []string{"apiVersion", "kind", "namespace", "name"} {
			if value := holder.Get(name); !value.IsNull() && value.Kind() != yamlnode.String {
				step := refusal(report.StepVariable, value, "`"+name+"` must be a string, and comes to "+value.Kind().String())
				return condition.Resolved{Failure: new(withVariables(step, resolved.Steps))}
			}
		}
	}
	return resolved
}

// switchOf prefers a rule's own setting to its policy's.
func (run Run) switchOf(body *yamlnode.Node, name string) rule.Switch {
	if body.Has(name) {
		return rule.Switch{Name: name, Value: body.Get(name)}
	}
	return rule.Switch{Name: name, Value: run.Policy.Spec.Get(name)}
}
