package body

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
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
	// size counts the bytes of all that has been sent.
	size int
}

const (
	unitsPerLookup = 100
	unitsPerObject = 5
	unitsPerWrite  = 600
	mostNamed      = 3 // objects in a sentence
	mostBytes      = 16 << 20
)

var errTooLarge = errors.New("it writes more than 16 MiB")

// look asks the cluster, which by now holds what the rule has written.
func (w *writer) look(l rule.Lookup) rule.Found {
	l.By = cluster.Background
	found := w.Look(l)
	if i, isWritten := w.places[l.Resource.Kind+" "+l.Namespace+"/"+l.Name]; isWritten {
		found = rule.Found{Objects: rule.Stock{w.generated[i].Object}, Step: report.Step{Kind: report.StepLookup, Verdict: report.Yes}}
	}
	if l.Name == "" && found.Step.Holds() {
		found.Objects = w.withWritten(found.Objects, l)
	}
	if err := w.Scope.Budget().Spend(unitsPerLookup + len(w.generated) + unitsPerObject*len(found.Objects)); err != nil {
		return rule.Found{Step: stopped(l.At, err)}
	}
	return found
}

// withWritten brings a list up to date.
func (w *writer) withWritten(listed rule.Stock, l rule.Lookup) rule.Stock {
	for _, written := range w.generated {
		if kube.KindOf(written.Object.Get("apiVersion").Str(), written.Object.Get("kind").Str()) == l.Resource.GVK {
			listed = listed.With(cluster.KeyOf(written.Object), written.Object)
		}
	}
	return listed.In(l.Namespace)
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
	w.size += writing.Object.Size()
	if w.size > mostBytes {
		return nil, new(stopped(writing.At, errTooLarge))
	}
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
