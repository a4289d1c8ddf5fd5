package body

import (
	"cmp"
	"slices"
	"strconv"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// writer is the background controller at work on one rule. It goes on after an error.
type writer struct {
	Run
	generated []rule.Generated
	// places has the index in generated of each object, by its kind and its key.
	places map[string]int
	// message is Kyverno's for the first error.
	message string
}

const (
	unitsPerLookup = 100
	unitsPerObject = 5
	unitsPerWrite  = 600
	mostNamed      = 3 // objects in a sentence
)

// inBackground fetches the trigger and checks the preconditions again, as the background controller
// does before its work. Kyverno: GetTrigger in pkg/background/common/resource.go.
func (run Run) inBackground(label, fetchVerb string, written *yamlnode.Node, work func(*writer) rule.Effect) (effect rule.Effect) {
	run.Scope = run.Scope.InBackground(run.trigger())
	w := &writer{Run: run, places: map[string]int{}}
	if failure := w.checkTrigger(fetchVerb, written); failure != nil {
		effect = broken(*failure, "failed to fetch trigger resource")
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

// checkTrigger returns nil if the trigger can be fetched with a verb, or need not be.
func (w *writer) checkTrigger(verb string, written *yamlnode.Node) *report.Step {
	r := w.Request
	switch {
	case verb == "" || w.AsWritten:
		return nil
	case r.Is(kube.Update) && r.Kind != r.Resource.GVK:
		return new(refusal(report.StepLookup, written, "the trigger is a "+report.Code(r.Kind.Kind)+", which is never stored, so the background controller cannot fetch it"))
	case r.Is(kube.Create) && r.Resource.SubResource != "": // it falls back on the request's object
		return nil
	}
	access := cluster.Access{By: cluster.Background, Verbs: []string{verb}, Group: r.Resource.Group, Resource: r.Resource.Name, Namespace: r.ObjectNamespace().Str()}
	if r.Is(kube.Delete) {
		access.Name = r.Name.Str()
	}
	denied := w.Denied(access, written.HeadRange())
	if denied != nil {
		denied.Text += ", so it cannot fetch the trigger"
	}
	return denied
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

// look asks the cluster, which by now holds what the rule has written.
func (w *writer) look(l rule.Lookup) rule.Found {
	l.By = cluster.Background
	found := w.Look(l)
	if i, isWritten := w.places[l.Resource.Kind+" "+l.Namespace+"/"+l.Name]; isWritten {
		found = rule.Found{Objects: rule.Stock{w.generated[i].Object}, Step: report.Step{Kind: report.StepLookup, Verdict: report.Yes}}
	}
	if err := w.Scope.Budget().Spend(unitsPerLookup + unitsPerObject*len(found.Objects)); err != nil {
		return rule.Found{Step: stopped(l.At, err)}
	}
	return found
}

func stopped(at report.Range, limit error) report.Step {
	step := report.Step{Kind: report.StepLookup, Want: report.Value{At: at}}
	step.StopAtLimit("the rule is stopped because " + limit.Error())
	return step
}

func placeKey(object *yamlnode.Node) string {
	return object.Get("kind").Str() + " " + cluster.KeyOf(object)
}

// latest returns an object as the rule has left it so far.
func (w *writer) latest(object *yamlnode.Node) *yamlnode.Node {
	if i, isWritten := w.places[placeKey(object)]; isWritten {
		return w.generated[i].Object
	}
	return object
}

// write returns the object as the cluster then holds it, or why it does not.
func (w *writer) write(writing rule.Writing) (*yamlnode.Node, *report.Step) {
	budget := w.Scope.Budget()
	if err := cmp.Or(budget.Spend(unitsPerWrite), budget.SpendOn(writing.Object.Value())); err != nil {
		return nil, new(stopped(writing.At, err))
	}
	generated, refusal := w.Write(writing)
	if refusal != nil {
		return nil, refusal
	}
	key := placeKey(generated.Object)
	if i, isWritten := w.places[key]; isWritten {
		w.generated[i].Object = generated.Object
	} else if yamlnode.Compare(generated.Before, generated.Object) != nil {
		w.places[key] = len(w.generated)
		w.generated = append(w.generated, generated)
	}
	return generated.Object, nil
}

// fail is broken, and keeps the first message.
func (w *writer) fail(step report.Step, lead string) rule.Effect {
	if step.Verdict == report.No {
		step.Verdict = report.Failed
	}
	effect := broken(step, lead)
	w.message = cmp.Or(w.message, effect.Message)
	return effect
}

func refusal(kind report.StepKind, written *yamlnode.Node, text string) report.Step {
	return report.Step{Kind: kind, Verdict: report.Failed, Text: text, Want: report.Value{At: written.HeadRange()}}
}

func passedOver(kind report.StepKind, written *yamlnode.Node, text string, reasons ...report.Step) rule.Effect {
	step := report.Step{Kind: kind, Verdict: report.NotRun, Text: text, Want: report.Value{At: written.HeadRange()}, Children: reasons}
	return rule.Effect{Status: report.StatusSkip, Step: step}
}

// gather ends with the gravest of what has come of the parts.
func gather(l *loops, kind report.StepKind, text string) rule.Effect {
	statuses := []report.Status{report.StatusUnknown, report.StatusError, report.StatusPass, report.StatusSkip}
	status := report.StatusSkip
	if i := slices.IndexFunc(statuses, l.has); i >= 0 {
		status = statuses[i]
	}
	effect := l.end(status, "")
	if effect.Step.Group && len(effect.Step.Children) > 0 {
		effect.Step.Text = text
	}
	effect.Step.Kind = kind
	return effect
}

// sumUp makes the list of objects the reason, where there are too many to say something of each.
func (w *writer) sumUp(effect rule.Effect, verb string) rule.Effect {
	if effect.Status != report.StatusPass || len(w.generated) < 2 {
		return effect
	}
	names := collect.Map(w.generated[:min(len(w.generated), mostNamed)], func(g rule.Generated) string { return "the " + rule.Title(g.Object) })
	if more := len(w.generated) - len(names); more > 0 {
		names = append(names, strconv.Itoa(more)+" more")
	}
	effect.Step.Text = "it " + verb + " " + report.Join(names, "and")
	effect.Step.Group = false
	return effect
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
