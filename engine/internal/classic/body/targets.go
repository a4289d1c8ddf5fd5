package body

import (
	"cmp"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// Kyverno: pkg/engine/handlers/mutation/load_targets.go, and GetResources in pkg/clients/dclient/helpers.go.

// target is a stored object that an entry of `targets` selects.
type target struct {
	object, entry *yamlnode.Node
	resource      *kube.Resource
}

// search is one entry of `targets`, resolved.
type search struct {
	*writer
	spec            *yamlnode.Node
	namespace, name string
	// steps take each reason why there is no target, or why an object is none.
	steps *loops
}

func (w *writer) findTargets(entry *yamlnode.Node, l *loops) (targets []target) {
	resolved := resolveFields(w.Scope, entry, "apiVersion", "kind", "namespace", "name", "uid", "selector")
	s := search{writer: w, spec: resolved.Node, name: resolved.Node.Get("name").Str(), steps: l}
	if resolved.Failure != nil {
		s.giveUp(*resolved.Failure)
		return nil
	}
	s.namespace = cmp.Or(w.Policy.Namespace, s.spec.Get("namespace").Str())
	kind := s.spec.Get("apiVersion").Str() + "/" + s.spec.Get("kind").Str()
	resources := w.Cluster.Discovery.Find(kube.ParseKind(kind))
	if len(resources) == 0 {
		s.giveUp(refusal(report.StepTarget, s.spec.Nearest("kind"), "the cluster does not serve "+report.Code(kind)))
	}
	for _, resource := range resources {
		objects, failure := s.among(resource)
		if failure != nil {
			s.giveUp(*failure)
			return nil
		}
		for _, object := range objects {
			targets = append(targets, target{object, entry, resource})
		}
	}
	return targets
}

func (s search) giveUp(step report.Step) {
	effect := s.fail(step, "failed to load targets")
	s.steps.add(effect.Step, effect.Status)
}

func isLiteral(name string) bool { return name != "" && !kube.HasWildcard(name) }

// among gets an object that has a namespace and a name, whatever the selector says. For any other
// Kyverno lists the whole cluster.
func (s search) among(resource *kube.Resource) (objects rule.Stock, failure *report.Step) {
	lookup := rule.Lookup{Resource: resource, At: s.spec.Nearest("kind").Range()}
	isSingle := isLiteral(s.namespace) && isLiteral(s.name)
	labels := s.spec.Get("selector")
	switch fault := selector.Fault(labels); {
	case resource.Object != resource.GVK:
		return nil, new(rule.NotRun(resource.Title(), s.spec.Get("kind")).Step)
	case isSingle:
		lookup.Namespace = s.namespace
		lookup.Name = s.name
	case fault != "":
		return nil, new(refusal(report.StepSelector, labels, fault))
	default:
		lookup.Resource = s.Cluster.Discovery.ByKind(resource.GVK)
	}
	found := s.look(lookup)
	switch {
	case !found.Step.Holds():
		return nil, &found.Step
	case isSingle:
		return found.Objects, nil
	}
	objects, failure = s.keepSelected(found.Objects)
	if len(objects) > 0 && resource.SubResource != "" && !isLiteral(s.name) {
		return nil, new(refusal(report.StepTarget, s.spec, "Kyverno finds a subresource only by its object's whole `name`"))
	}
	return objects, failure
}

func (s search) keepSelected(all rule.Stock) (kept rule.Stock, failure *report.Step) {
	isNamed := false
	for _, object := range all {
		fits, err := s.fits(object.Get("metadata"))
		if err != nil {
			return nil, new(stopped(s.spec.HeadRange(), err))
		}
		if !fits {
			continue
		}
		isNamed = true
		if !s.passesOver(s.steps, report.StepTarget, s.spec.Get("selector"), object) {
			kept = append(kept, object)
		}
	}
	if !isNamed {
		s.steps.add(passedOver(report.StepTarget, s.spec, s.whyNone()).Step, report.StatusSkip)
	}
	return kept, nil
}

func (s search) fits(metadata *yamlnode.Node) (bool, error) {
	fits, err := s.Scope.Budget().Wildcard(cmp.Or(s.namespace, "*"), metadata.Get("namespace").Str())
	if !fits || err != nil {
		return false, err
	}
	return s.Scope.Budget().Wildcard(cmp.Or(s.name, "*"), metadata.Get("name").Str())
}

func (s search) whyNone() string {
	text := "the cluster has no " + report.Code(s.spec.Get("kind").Str())
	if s.name != "" {
		text += " named " + report.Code(s.name)
	}
	if s.namespace != "" {
		text += " in " + report.Code(s.namespace)
	}
	return text
}
