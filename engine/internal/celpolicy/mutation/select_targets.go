package mutation

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/rules"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// selects holds a target against the constraints, as if it came with the trigger's operation.
// Kyverno: handlePolicy in pkg/cel/policies/mpol/engine/engine.go.
func (m *mutator) selects(r *definition.Rule, t target) report.Step {
	constraints := m.policy.Targets()
	entries := constraints.Get("resourceRules")
	if entries.Len() == 0 {
		constraints, entries = m.policy.Constraints, r.Resources
	}
	asRequest := request.Creating(t.object, t.resource)
	asRequest.Operation = m.Request.Operation
	subject := rules.Subject{Request: asRequest, Namespace: asRequest.Namespace}
	checks := []report.Step{anyEntry(entries, subject)}
	if !checks[0].Holds() && checks[0].Reasons()[0].Kind == report.StepOperations {
		checks[0].Notes = []report.Note{{Code: "target-operations", At: entries.HeadRange(), Text: "Kyverno holds each target against `operations` with the operation of the trigger."}}
	}
	if excluded := anyEntry(constraints.Get("excludeResourceRules"), subject); excluded.Holds() {
		checks = append(checks, search(report.No, constraints.Get("excludeResourceRules"), "`excludeResourceRules` names it"))
	}
	if wanted := constraints.Get("objectSelector"); wanted.Len() > 0 {
		checks = append(checks, selector.Check(report.StepObjectSelector, wanted, selector.ObjectLabels("it", t.object)))
	}
	if wanted := constraints.Get("namespaceSelector"); wanted.Len() > 0 && (t.resource.Namespaced || t.resource.GVK == kube.Namespace) {
		checks = append(checks, m.selectsNamespace(wanted, t))
	}
	for i := range m.Cluster.Settings.Filters {
		if delivery.Drops(&m.Cluster.Settings.Filters[i], t.resource, asRequest.Namespace.Str(), asRequest.Name.Str()) {
			checks = append(checks, search(report.No, constraints, "an entry of Kyverno's `resourceFilters` covers it"))
			break
		}
	}
	return report.All(report.StepMatch, "the constraints must hold", constraints.HeadRange(), checks...)
}

func anyEntry(entries *yamlnode.Node, subject rules.Subject) report.Step {
	var steps []report.Step
	for _, entry := range entries.Items() {
		if rules.Covers(entry, subject.Resource) {
			steps = append(steps, rules.Check(entry, subject, "all of the rule's fields must hold"))
		}
	}
	if steps == nil {
		return search(report.No, entries, "no entry of `resourceRules` names "+report.Code(subject.Resource.Name))
	}
	return report.Any(report.StepAny, "one rule must hold", entries.HeadRange(), steps...)
}

const nameLabel = "kubernetes.io/metadata.name"

// selectsNamespace is a quirk: having listed the namespaces by their labels, Kyverno checks again with the name label alone.
func (m *mutator) selectsNamespace(wanted *yamlnode.Node, t target) report.Step {
	labels := selector.ObjectLabels("it", t.object)
	if t.resource.GVK != kube.Namespace || m.Request.Is(kube.Delete) {
		name := t.object.Get("metadata", "namespace").Str()
		labels = selector.Labels{Of: "Kyverno checks a target's namespace with its name label alone, and so it", Set: yamlnode.Object(nameLabel, name)}
	}
	return selector.Check(report.StepNamespaceSelector, wanted, labels)
}
