package body

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// Kyverno: pkg/background/generate/clone.go.

func (w *writer) clone(to destination) rule.Effect {
	written := to.spec.Get("clone")
	source := rule.Lookup{Resource: to.Resource, Namespace: written.Get("namespace").Str(), Name: written.Get("name").Str(), At: written.Get("name").Range()}
	if source.Namespace == to.Namespace && source.Name == to.Name {
		return passedOver(report.StepSource, written, "the source "+report.Code(source.Name)+" is the very object to generate, so nothing is cloned")
	}
	found := w.look(source)
	found.Step.Kind = report.StepSource
	if !found.Step.Holds() {
		found.Step.Text = "the source cannot be read, since " + found.Step.Text
		return w.fail(found.Step, "source resource "+to.Resource.String()+"/"+to.Namespace+"/"+to.Name+" not found")
	}
	return w.copy(found.Objects[0], to)
}

func (w *writer) copy(source *yamlnode.Node, to destination) rule.Effect {
	w.Scope.Budget().AllowOnce(placeKey(source), source.Size())
	w.markAsSource(source)
	metadata := source.Get("metadata")
	effect := w.put(to, rule.CopiedTo(to.Namespace, source), " from "+report.Code(rule.FullName(source)),
		"clone-source", "", "source-group", to.Resource.Group, "source-version", to.Resource.Version, "source-kind", to.Resource.Kind,
		"source-namespace", metadata.Get("namespace").Str(), "source-uid", metadata.Get("uid").Str())
	effect.Step.Got.At = effect.Step.Got.At.Or(metadata.Get("name").Range())
	return effect
}

// markAsSource shows Kyverno's label on a source, if the rule has itself written that.
func (w *writer) markAsSource(source *yamlnode.Node) {
	if i, isWritten := w.places[placeKey(source)]; isWritten {
		w.generated[i].Object = w.generated[i].Object.WithPath([]string{"metadata", "labels", "generate.kyverno.io/clone-source"}, "")
	}
}

// cloneList stops at the first error.
func (w *writer) cloneList(spec *yamlnode.Node) rule.Effect {
	written := spec.Get("cloneList")
	l := newLoops(written, 0)
	goesOn := func() bool { return !l.has(report.StatusError) && !l.has(report.StatusUnknown) }
	for _, kind := range written.Get("kinds").Items() {
		if !goesOn() {
			break
		}
		found, resource := w.listSources(written, kind)
		switch {
		case !found.Step.Holds():
			l.add(found.Step, w.fail(found.Step, "failed to list source resource for cloneList").Status)
		case len(found.Objects) == 0:
			l.add(found.Step, report.StatusSkip)
		}
		for _, source := range found.Objects {
			if goesOn() && !w.passesOver(l, report.StepSource, written.Get("selector"), source) {
				effect := w.cloneListed(source, destination{rule.Lookup{Resource: resource, Namespace: spec.Get("namespace").Str(), At: kind.Range()}, spec})
				l.add(effect.Step, effect.Status)
			}
		}
	}
	return gather(l, report.StepGenerate, "each object of these kinds is a source")
}

func (w *writer) listSources(written, kind *yamlnode.Node) (rule.Found, *kube.Resource) {
	resource := w.Cluster.Discovery.Resolve(kind.Str())
	labels := written.Get("selector")
	fault := selector.Fault(labels)
	switch {
	case resource == nil || resource.SubResource != "":
		fault = "the cluster does not serve " + report.Code(kind.Str())
	case fault == "" && selector.IsEmpty(labels):
		fault = "Kyverno sends an empty `selector` as `<none>`, which the API server refuses"
	case fault == "":
		return w.look(rule.Lookup{Resource: resource, Namespace: written.Get("namespace").Str(), At: kind.Range()}), resource
	}
	return rule.Found{Step: refusal(report.StepSource, kind, fault)}, nil
}

func (w *writer) cloneListed(source *yamlnode.Node, to destination) rule.Effect {
	written := to.spec.Get("cloneList")
	if source.Get("metadata", "namespace").Str() == to.Namespace {
		return passedOver(report.StepSource, written, "the "+rule.Title(source)+" is where its clone would go, so it is passed over")
	}
	to.Name = source.Get("metadata", "name").Str()
	return w.copy(source, to)
}

// passesOver is true of a stored object that a selector leaves out, or that is past a limit. It records why.
func (w *writer) passesOver(l *loops, kind report.StepKind, labels, object *yamlnode.Node) bool {
	if err := w.Scope.Budget().SpendWriting(labels.Size()); err != nil {
		l.add(stopped(labels.HeadRange(), err), report.StatusUnknown)
		return true
	}
	switch {
	case kube.Selects(labels, object):
		return false
	case len(l.parts) > l.room && l.has(report.StatusSkip):
		l.omitted++
		return true
	}
	checked := selector.OfObject(labels, object)
	step := passedOver(kind, labels, "the "+rule.Title(object)+" is passed over, since "+checked.Reasons()[0].Text, report.Decisive(checked)).Step
	step.Got.At = checked.Reasons()[0].Got.At
	l.add(step, report.StatusSkip)
	return true
}
