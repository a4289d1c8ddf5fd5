package rule

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// What both dialects do to an object that the background controller writes.

// LabelPrefix starts the key of each label by which Kyverno finds a generated object again.
const LabelPrefix = "generate.kyverno.io/"

// Labelled adds the labels that name the policy and the trigger, and then more: alternating keys
// without the LabelPrefix, and values. Kyverno: pkg/background/common/labels.go.
func Labelled(object *yamlnode.Node, policyName string, trigger *yamlnode.Node, more ...string) *yamlnode.Node {
	kind := kube.KindOf(trigger.Get("apiVersion").Str(), trigger.Get("kind").Str())
	pairs := append([]string{
		"policy-name", policyName, "trigger-group", kind.Group, "trigger-version", kind.Version, "trigger-kind", kind.Kind,
		"trigger-namespace", trigger.Get("metadata", "namespace").Str(), "trigger-uid", trigger.Get("metadata", "uid").Str(),
	}, more...)
	labels := kube.StringMap(object.Get("metadata", "labels")).With("app.kubernetes.io/managed-by", "kyverno")
	for i := 0; i < len(pairs); i += 2 {
		labels = labels.With(LabelPrefix+pairs[i], pairs[i+1])
	}
	return object.WithPath([]string{"metadata", "labels"}, labels)
}

// CopiedTo returns an object for a namespace, or for none, without what belongs to the original.
// Kyverno: manageClone in pkg/background/generate/clone.go.
func CopiedTo(namespace string, object *yamlnode.Node) *yamlnode.Node {
	metadata := object.Get("metadata")
	if own := metadata.Get("namespace").Str(); own != "" && own != namespace {
		metadata = metadata.Without("ownerReferences")
	}
	for _, name := range []string{"uid", "selfLink", "creationTimestamp", "managedFields", "resourceVersion"} {
		metadata = metadata.Without(name)
	}
	return object.With("metadata", metadata.With("namespace", yamlnode.From(namespace).UnlessEmpty()))
}

// Writing is an object that the background controller sends to the API server.
type Writing struct {
	Resource *kube.Resource
	// Generated has the object as it is sent.
	Generated
	// IsApplied is set for a server-side apply.
	IsApplied bool
	At        report.Range
}

// Write returns what the cluster then holds, or the step that says why the API server refuses.
func (s *State) Write(w Writing) (Generated, *report.Step) {
	if s.AsWritten {
		return w.Generated, nil
	}
	metadata := w.Object.Get("metadata")
	access := cluster.Access{
		By: cluster.Background, Verbs: []string{"update"}, Group: w.Resource.Group, Resource: w.Resource.Path(),
		Namespace: metadata.Get("namespace").Str(), Name: metadata.Get("name").Str(),
	}
	switch {
	case w.IsApplied && w.Before == nil:
		access.Verbs = []string{"patch", "create"}
	case w.IsApplied:
		access.Verbs = []string{"patch"}
	case w.Before == nil:
		access.Verbs = []string{"create"}
		access.Name = ""
	}
	if denied := s.Denied(access, w.At); denied != nil {
		return Generated{}, denied
	}
	if denied := s.escalates(w); denied != nil {
		return Generated{}, denied
	}
	for _, label := range metadata.Get("labels").Fields() {
		if value := label.Value; value.Kind() == yamlnode.String && !kube.IsLabelValue(value.Str()) {
			return Generated{}, &report.Step{
				Kind: report.StepLabel, Verdict: report.Failed, Want: report.Value{At: value.Range().Or(w.At)},
				Text: "the API server refuses the " + Title(w.Object) + ", since its label " + report.Code(label.Name) + " cannot have the value " + report.Code(value.Str()),
			}
		}
	}
	return Generated{Before: w.Before, Object: s.Server.Write(w.Resource, w.Object, w.Before)}, nil
}

// escalates returns nil unless the object is a role or a binding that the controller may not hand out, or perhaps may not.
func (s *State) escalates(w Writing) *report.Step {
	lacking, isKnown := s.Cluster.Escalation(w.Object)
	denied := s.Denied(lacking, w.At)
	if denied == nil {
		return nil
	}
	denied.Message = ""
	if isKnown {
		denied.Text = "the " + Title(w.Object) + " hands out permissions that Kyverno does not hold itself, and " + denied.Text
		return denied
	}
	denied.Verdict = report.Unknown
	denied.Text = "the " + Title(w.Object) + " is written only if Kyverno holds all that the role " + report.Code(lacking.Name) +
		" allows, or may bind it: add that role to the cluster text, or the permission `bind`"
	return denied
}
