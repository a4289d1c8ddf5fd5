package mutation

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// target is an object that the cluster holds, and the mutations may change.
type target struct {
	object   *yamlnode.Node
	resource *kube.Resource
}

func search(verdict report.Verdict, at *yamlnode.Node, clause string) report.Step {
	return report.Step{Kind: report.StepLookup, Verdict: verdict, Text: clause, Want: report.Value{At: at.HeadRange()}}
}

// findTargets also returns the steps of its search. Kyverno: collectGVK in pkg/background/mpol/processor.go.
func (m *mutator) findTargets() (targets []target, steps []report.Step) {
	if written := m.policy.Targets().Get("expression"); written.Str() != "" {
		return m.evaluateTargets(written)
	}
	isListed, namespaces := m.listNamespaces()
	if isListed == nil {
		return nil, []report.Step{namespaces}
	}
	var listed []string
	for _, entry := range m.policy.Targets().Get("resourceRules").Items() {
		for _, group := range entry.Get("apiGroups").Strings() {
			for _, version := range entry.Get("apiVersions").Strings() {
				for _, plural := range entry.Get("resources").Items() {
					path := group + "/" + version + "/" + plural.Str()
					if slices.Contains(listed, path) {
						continue
					}
					if len(listed) == mostTargets {
						return nil, []report.Step{*pastLimit("the targets have more than 500 resources")}
					}
					listed = append(listed, path)
					found, step := m.listTargets(group, version, plural)
					targets = append(targets, slices.DeleteFunc(found, func(t target) bool { return !isListed(t) })...)
					steps = append(steps, step)
				}
			}
		}
	}
	if namespaces.Text != "" {
		steps = append(steps, namespaces)
	}
	return targets, steps
}

// listNamespaces tells which targets are in a namespace that the namespaceSelector takes. It returns nil if none can be.
func (m *mutator) listNamespaces() (isListed func(target) bool, step report.Step) {
	wanted := m.policy.Targets().Get("namespaceSelector")
	if wanted.IsNull() || m.policy.Namespace != "" {
		return func(target) bool { return true }, step
	}
	if selector.IsEmpty(wanted) {
		return nil, search(report.No, wanted, "Kyverno finds no namespace with an empty `namespaceSelector`: leave it out")
	}
	found := m.Look(rule.Lookup{By: cluster.Background, Resource: m.Cluster.ResourceOf(kube.Namespace), At: wanted.HeadRange()})
	names := map[string]bool{}
	for _, namespace := range found.Objects {
		name := namespace.Get("metadata", "name").Str()
		labels := selector.Labels{Set: namespace.Get("metadata", "labels").With(nameLabel, name)}
		if check := selector.Check(report.StepNamespaceSelector, wanted, labels); check.Holds() {
			names[name] = true
		}
	}
	if found.Step.Holds() {
		found.Step.Text += ", of which the `namespaceSelector` takes " + strconv.Itoa(len(names))
	}
	if len(names) == 0 {
		return nil, found.Step
	}
	return func(t target) bool {
		return names[t.object.Get("metadata", "namespace").Str()] || t.resource.GVK == kube.Namespace
	}, found.Step
}

func (m *mutator) listTargets(group, version string, plural *yamlnode.Node) (targets []target, step report.Step) {
	name, subResource, _ := strings.Cut(plural.Str(), "/")
	resource := m.Cluster.ResourceAt(group, version, name)
	path := report.Code(strings.TrimPrefix(group+"/"+version+"/"+plural.Str(), "/"))
	switch {
	case group == "*" || version == "*" || name == "*":
		return nil, search(report.No, plural, "Kyverno finds no targets by a wildcard, as in "+path)
	case subResource != "":
		return nil, search(report.Unknown, plural, "only a cluster can say what a change through the subresource "+path+" does")
	case resource == nil && library.MayBeCustom(group):
		return nil, search(report.Unknown, plural, "the cluster text has no object of "+path)
	case resource == nil:
		return nil, search(report.No, plural, "the cluster does not serve "+path)
	case m.policy.Namespace != "" && !resource.Namespaced && resource.GVK != kube.Namespace:
		return nil, search(report.Failed, plural, "a namespaced policy lists its targets in its own namespace, and "+path+" are in none")
	}
	if wanted := m.policy.Targets().Get("objectSelector"); selector.IsEmpty(wanted) {
		return nil, search(report.Failed, wanted, "Kyverno cannot list targets with an empty `objectSelector`: leave it out")
	}
	found := m.Look(rule.Lookup{By: cluster.Background, Resource: resource, Namespace: m.policy.Namespace, At: plural.Range()})
	for _, object := range found.Objects {
		targets = append(targets, target{object, resource})
	}
	return targets, found.Step
}

// evaluateTargets runs the expression on the trigger. Its value is an object, or has `items`.
func (m *mutator) evaluateTargets(written *yamlnode.Node) (targets []target, steps []report.Step) {
	if denied := m.TriggerDenied("get", written.HeadRange()); denied != nil && !m.Request.Is(kube.Delete) {
		return nil, []report.Step{*denied}
	}
	m.startInBackground(m.Request.Subject())
	value, failure := m.run.Value(m.policy.Scope.Compile(expression.Written(written)))
	steps = m.run.Outside().TakeLookups(written.HeadRange(), failure)
	if failure != nil {
		return nil, []report.Step{expression.Titled(report.StepTarget, "the `expression` of the targets", "", *failure)}
	}
	if clause := library.Unwieldy(value); clause != "" {
		return nil, []report.Step{*pastLimit(clause)}
	}
	converted, _ := library.JSON(value) // what has no such form is no object
	objects := []*yamlnode.Node{yamlnode.From(converted)}
	if items := objects[0].Get("items"); items.Kind() == yamlnode.List {
		objects = items.Items()
	}
	for i, object := range objects {
		resource := m.Cluster.ResourceOf(kube.KindOf(object.Get("apiVersion").Str(), object.Get("kind").Str()))
		if resource == nil {
			what := show.Quote(object.Value())
			if len(objects) > 1 {
				what += " as item " + strconv.Itoa(i+1)
			}
			return nil, append(steps, search(report.Failed, written, "the `expression` of the targets gives "+what+", which is no object of the cluster"))
		}
		targets = append(targets, target{m.asInText(object, resource), resource})
	}
	return targets, steps
}

// asInText gives an object that has been through CEL its places back.
func (m *mutator) asInText(object *yamlnode.Node, resource *kube.Resource) *yamlnode.Node {
	stock, _ := m.Stored(resource.GVK)
	metadata := object.Get("metadata")
	if stored := stock.Named(metadata.Get("namespace").Str(), metadata.Get("name").Str()); yamlnode.Compare(stored, object) == nil {
		return stored
	}
	return object
}
