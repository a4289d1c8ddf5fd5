package library

import (
	"errors"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const (
	mostLookups      = 500 // different ones, in one run
	mostLookupsShown = 12
)

// ownNamespace is that of a namespaced policy, which meets no request from another.
func (o *Outside) ownNamespace() string {
	return o.State.Request.Namespace.Str()
}

// Wrote lets later lookups find an object that has been generated.
func (o *Outside) Wrote(resource *kube.Resource, object *yamlnode.Node) {
	if o.written == nil {
		o.written = map[kube.GVK]rule.Stock{}
	}
	o.written[resource.GVK] = o.written[resource.GVK].Holding(object)
}

// look returns no objects, and no error, for a name that is not found.
func (o *Outside) look(l rule.Lookup) (rule.Stock, error) {
	written := o.written[l.Resource.GVK]
	if object := written.Named(l.Namespace, l.Name); object != nil {
		return rule.Stock{object}, nil
	}
	l.By = o.By
	key := l
	key.Resource = nil
	key.Name = l.Resource.String() + " " + l.Name
	found, isRepeated := o.found[key]
	if !isRepeated {
		found = o.lookAnew(l)
		o.found[key] = found
	}
	switch found.Step.Verdict {
	case report.Unknown:
		return nil, Need("the cluster's " + report.Code(l.Resource.Kind) + " objects, and " + found.Step.Text)
	case report.Failed:
		return nil, errors.New("permission denied: " + found.Step.Message)
	default:
		if l.Name == "" {
			for _, object := range written.In(l.Namespace) {
				found.Objects = found.Objects.Holding(object)
			}
		}
		return found.Objects, nil
	}
}

func (o *Outside) lookAnew(l rule.Lookup) rule.Found {
	if len(o.found) == mostLookups {
		Exceed("it makes more than 500 different lookups")
	}
	if o.found == nil {
		o.found = map[rule.Lookup]rule.Found{}
	}
	found := o.State.Look(l)
	o.unread = append(o.unread, found.Step)
	return found
}

// TakeLookups returns a step for each lookup since it was last called, at the place that has made
// them. If that has ended in a failure, the failure gets the notes that would mend them.
func (o *Outside) TakeLookups(at report.Range, failure *report.Step) []report.Step {
	steps := o.unread
	o.unread = nil
	for i := range steps {
		step := &steps[i]
		step.Want.At = at
		step.Notes = slices.Clone(step.Notes)
		for n := range step.Notes {
			step.Notes[n].At = at
		}
		if step.Verdict == report.No {
			step.Text += ", so `resource.Get` gives `null`"
			step.Notes = append([]report.Note{{Code: "lookup-gives-null", At: at, Text: report.Sentence(step.Text)}}, step.Notes...)
		}
		if failure != nil {
			failure.Notes = append(slices.Clip(failure.Notes), step.Notes...)
		}
	}
	if len(steps) > mostLookupsShown {
		return append(steps[:mostLookupsShown], report.NotShown("lookups", len(steps)-mostLookupsShown))
	}
	return steps
}
