package body

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// put creates the object or, with `synchronize`, replaces the one that is there. From says what it is a copy of, if anything.
func (w *writer) put(to destination, content *yamlnode.Node, from string, labels ...string) rule.Effect {
	object := to.identify(content)
	object = rule.Labelled(object, w.Policy.Name, w.trigger(), append([]string{"policy-namespace", w.Policy.Namespace, "rule-name", w.Rule.Name}, labels...)...)
	title := "the " + rule.Title(object)
	to.IsOptional = true
	found := w.look(to.Lookup)
	if found.Step.Verdict.BreaksOff() {
		return w.fail(found.Step, "failed to get target resource")
	}
	writing := rule.Writing{Resource: to.Resource, Generated: rule.Generated{Object: object}, IsApplied: w.Policy.Spec.Get("useServerSideApply").BoolOr(false), At: to.At}
	step := report.Step{Kind: report.StepGenerate, Verdict: report.Yes, Text: "it generates " + title + from, Want: report.Value{At: to.At}, Got: found.Step.Got}
	if found.Step.Holds() {
		writing.Before = found.Objects[0]
		step.Text = "it updates " + title + from
	}
	switch fault, isNotFound := to.fault(object); {
	case writing.Before != nil && !w.Rule.Node.Get("generate", "synchronize").BoolOr(false):
		return leftAlone(step, title+" is there already, and without `synchronize` it is left as it is")
	case isNotFound && !w.Rule.Node.Has("generate", foreach): // Kyverno only logs that
		return leftAlone(step, "nothing is generated, since "+fault)
	case fault != "":
		return w.refuseObject(to.spec.Nearest("kind"), fault)
	case writing.Before != nil && writing.IsApplied:
		step.Verdict = report.Unknown
		step.Text = title + " is there already, and what a server-side apply keeps of it depends on who has written its fields"
		return rule.Effect{Status: report.StatusUnknown, Step: step}
	}
	held, refusal := w.write(writing)
	switch {
	case refusal != nil:
		return w.fail(*refusal, "failed to generate resource")
	case yamlnode.Compare(writing.Before, held) == nil:
		return leftAlone(step, title+" is as the rule would make it")
	}
	return rule.Effect{Status: report.StatusPass, Step: step}
}

func leftAlone(step report.Step, text string) rule.Effect {
	step.Verdict = report.NotRun
	step.Text = text
	return rule.Effect{Status: report.StatusSkip, Step: step}
}

// identify gives content its name. Its own `kind` stays, and its own `apiVersion` does not.
func (d destination) identify(content *yamlnode.Node) *yamlnode.Node {
	place := func(name, text string) *yamlnode.Node { return d.spec.Get(name).Derive(text).UnlessEmpty() }
	metadata := content.Get("metadata")
	identity := yamlnode.Object(
		"apiVersion", place("apiVersion", d.Resource.APIVersion()), "kind", cmp.Or(content.Get("kind").UnlessEmpty(), place("kind", d.Resource.Kind)),
		"metadata", yamlnode.Object("name", place("name", d.Name), "namespace", place("namespace", d.Namespace)),
	)
	identity = identity.With("metadata", inFront(identity.Get("metadata"), metadata.Without("namespace").Without("resourceVersion")))
	return inFront(identity, content)
}

// inFront joins two maps. The fields of the first lead, and win.
func inFront(first, rest *yamlnode.Node) *yamlnode.Node {
	isGiven := func(field yamlnode.Field) bool { return first.Has(field.Name) }
	return rest.WithFields(slices.Concat(first.Fields(), slices.DeleteFunc(slices.Clone(rest.Fields()), isGiven)))
}

// fault says why the API server does not take an object at the destination, if it does not, and
// whether its answer is then that there is no such address.
func (d destination) fault(object *yamlnode.Node) (fault string, isNotFound bool) {
	kind := report.Code(d.Resource.Kind)
	switch own := object.Get("kind").Str(); {
	case d.Resource.Namespaced && d.Namespace == "":
		return "a " + kind + " needs a namespace, and `namespace` is empty", !kubetype.Of(d.Resource.GVK).IsKnown()
	case !d.Resource.Namespaced && d.Namespace != "":
		return "a " + kind + " has no namespace, and `namespace` is " + report.Code(d.Namespace), true
	case own != d.Resource.Kind:
		return "`data` has the kind " + report.Code(own) + ", and the rule generates a " + kind, false
	}
	return "", false
}
