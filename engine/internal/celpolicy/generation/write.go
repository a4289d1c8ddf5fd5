package generation

import (
	"errors"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno: GenerateResources in pkg/cel/libs/context.go.

const (
	mostObjects = 500
	mostBytes   = 16 << 20
)

// output is an object that the policy asks for. It has no Object if Kyverno leaves it alone.
type output struct {
	rule.Generated
	key  string
	step report.Step
}

// generate is generator.Apply. An explanation calls it again, which changes nothing.
func (g *generator) generate(namespace string, objects []any) error {
	for _, object := range objects {
		g.refusal = g.writeEach(namespace, (*yamlnode.Node)(nil).Become(object, g.at))
		if g.refusal.Limit() != nil {
			library.Exceed(g.refusal.Text)
		}
		if g.refusal != nil {
			return errors.New(g.refusal.Cause())
		}
	}
	return nil
}

// writeEach takes anything with `items` for a list of objects. It returns the step of the first that cannot be written, or nil.
func (g *generator) writeEach(namespace string, object *yamlnode.Node) *report.Step {
	objects := []*yamlnode.Node{object}
	if items := object.Get("items"); items.Kind() == yamlnode.List {
		objects = items.Items()
	}
	for _, item := range objects {
		g.size += item.Size()
		if len(g.outputs) == mostObjects || g.size > mostBytes {
			stop := g.step(report.Unknown, "")
			stop.StopAtLimit("it generates more than 500 objects, or more than 16 MiB")
			return stop
		}
		if refusal := g.write(namespace, item); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (g *generator) step(verdict report.Verdict, clause string) *report.Step {
	return &report.Step{Kind: report.StepGenerate, Verdict: verdict, Text: clause, Want: report.Value{At: g.at.HeadRange()}}
}

func (g *generator) write(namespace string, object *yamlnode.Node) *report.Step {
	if g.AsCLI { // it only keeps the object
		object = object.WithPath([]string{"metadata", "namespace"}, yamlnode.From(namespace).UnlessEmpty())
		g.outputs = append(g.outputs, output{Generated: rule.Generated{Object: object}, step: *g.step(report.Yes, "it creates the "+rule.Title(object))})
		return nil
	}
	resource, clause := g.resourceFor(namespace, object)
	if resource == nil {
		return g.step(report.Failed, clause)
	}
	if !resource.Namespaced {
		namespace = ""
	}
	object = rule.CopiedTo(namespace, g.labelled(object))
	title := "the " + rule.Title(object)
	name := object.Get("metadata", "name").Str()
	found := g.Look(rule.Lookup{By: cluster.Background, Resource: resource, Namespace: namespace, Name: name, IsOptional: true, At: g.at.HeadRange()})
	if found.Step.Verdict.BreaksOff() {
		return cannotWrite(title, found.Step)
	}
	writing := rule.Writing{Resource: resource, IsApplied: g.policy.Spec.Get("useServerSideApply").BoolOr(false), At: g.at.HeadRange()}
	writing.Object = object
	o := output{key: resource.String() + " " + cluster.KeyOf(object), step: *g.step(report.Yes, "it creates "+title)}
	if len(found.Objects) > 0 {
		writing.Before = found.Objects[0]
		o.step.Got = found.Step.Got
		o.step.Text = "it writes " + title + " again, which it has made for this trigger"
	}
	if writing.Before != nil && !isOwn(writing.Before, object) {
		o.step.Verdict = report.NotRun
		o.step.Text = "it leaves " + title + " alone, which is there already and lacks Kyverno's labels for this policy and this trigger"
		g.record(o)
		return nil
	}
	if writing.IsApplied && writing.Before != nil {
		writing.Object = yamlnode.Merge(writing.Before, object)
	}
	var denied *report.Step
	if o.Generated, denied = g.Write(writing); denied != nil {
		return cannotWrite(title, *denied)
	}
	g.run.Outside().Wrote(resource, o.Object)
	g.record(o)
	return nil
}

func cannotWrite(title string, denied report.Step) *report.Step {
	if denied.Message != "" { // any other refusal names the object itself
		denied.Text = title + " cannot be written: " + denied.Text
		denied.Message = "permission denied: " + denied.Message
	}
	return &denied
}

// record keeps the last object of each name.
func (g *generator) record(o output) {
	if i := slices.IndexFunc(g.outputs, func(earlier output) bool { return earlier.key == o.key }); i >= 0 {
		g.outputs[i] = o
		return
	}
	g.outputs = append(g.outputs, o)
}

// resourceFor returns where an object is sent, or else the reason why it cannot be.
func (g *generator) resourceFor(namespace string, object *yamlnode.Node) (*kube.Resource, string) {
	kind := kube.KindOf(object.Get("apiVersion").Str(), object.Get("kind").Str())
	resource := g.Cluster.ResourceOf(kind)
	if resource == nil && library.MayBeCustom(kind.Group) {
		resource = &kube.Resource{GVK: kind, Object: kind, Name: kube.Plural(kind.Kind), Namespaced: namespace != ""}
	}
	switch name := report.Code(kind.Kind); {
	case kind.Kind == "" || kind.Version == "":
		return nil, "an object to generate has no `apiVersion` or no `kind`"
	case resource == nil:
		return nil, "the cluster has no kind " + name + " in " + report.Code(kind.APIVersion())
	case object.Get("metadata", "name").Str() == "":
		return nil, "the " + name + " to generate has no `metadata.name`"
	case !resource.Namespaced && g.policy.Namespace != "":
		return nil, "a namespaced policy may not generate a " + name + ", which is in no namespace"
	case resource.Namespaced && namespace == "":
		return nil, "the " + name + " to generate is given no namespace"
	}
	return resource, ""
}

// labelled takes the trigger's namespace and uid from the new object, so on a DELETE both are empty.
func (g *generator) labelled(object *yamlnode.Node) *yamlnode.Node {
	r := g.Request
	metadata := r.Object.Get("metadata")
	if !r.Object.IsNull() { // the options of a CONNECT have no namespace of their own
		metadata = metadata.With("namespace", yamlnode.From(r.ObjectNamespace().Str()))
	}
	trigger := yamlnode.Object("apiVersion", r.Kind.APIVersion(), "kind", r.Kind.Kind, "metadata", metadata)
	more := []string{"trigger-name", r.Name.Str()}
	if source := object.Get("metadata"); source.Get("resourceVersion").Str() != "" {
		more = append(more, "source-uid", source.Get("uid").Str())
	}
	return rule.Labelled(object, g.policy.Name, trigger, more...)
}

// isOwn reports whether an object that is there has been made by the same policy for the same trigger.
func isOwn(existing, wanted *yamlnode.Node) bool {
	for _, key := range []string{"app.kubernetes.io/managed-by", rule.LabelPrefix + "policy-name", rule.LabelPrefix + "trigger-uid"} {
		if existing.Get("metadata", "labels", key).Str() != wanted.Get("metadata", "labels", key).Str() {
			return false
		}
	}
	return true
}
