// Package policy reads the first text: policies, their rules, and exceptions. It takes what is
// written, valid or not; whether Kyverno would install it is the accept package's question.
package policy

import (
	"cmp"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// ScoredAnnotation, when it is "false", has a policy's violations reported as warnings.
const ScoredAnnotation = "policies.kyverno.io/scored"

// Policy is a ClusterPolicy, a Policy, or one of the CEL kinds, which have no Rules. Those
// include the native ones.
type Policy struct {
	// Node is the document. For a fragment it is the policy that the fragment was completed to.
	Node, Spec *yamlnode.Node
	Kind, Name string
	// Namespace is empty unless the kind is namespaced.
	Namespace  string
	Rules      []*Rule
	IsFragment bool
}

// New reads a document of a policy kind.
func New(node *yamlnode.Node) *Policy {
	p := &Policy{Node: node, Spec: node.Get("spec"), Kind: node.Get("kind").Str(), Name: node.Get("metadata", "name").Str()}
	if p.Kind == "Policy" || strings.HasPrefix(p.Kind, "Namespaced") {
		p.Namespace = kube.NamespaceOf(node)
	}
	if !p.IsCEL() {
		p.Rules = collect.Map(p.Spec.Get("rules").Items(), NewRule)
	}
	return p
}

// Key is the name, after the namespace if there is one.
func (p *Policy) Key() string {
	if p.Namespace == "" {
		return p.Name
	}
	return p.Namespace + "/" + p.Name
}

// IsCEL reports whether the policy is of one of the CEL kinds.
func (p *Policy) IsCEL() bool { return p.Kind != "ClusterPolicy" && p.Kind != "Policy" }

// Admission reports whether a ClusterPolicy or a Policy runs on admission requests.
func (p *Policy) Admission() bool { return p.Spec.Get("admission").BoolOr(true) }

// Background reports whether a ClusterPolicy or a Policy asks for background scans.
func (p *Policy) Background() bool { return p.Spec.Get("background").BoolOr(true) }

// Reported is a status as a policy report has it. Kyverno: ToPolicyReportResult in pkg/utils/report/results.go.
func (p *Policy) Reported(status report.Status) report.Entry {
	if status == report.StatusFail && p.Node.Get("metadata", "annotations", ScoredAnnotation).Str() == "false" {
		return report.EntryWarn
	}
	return report.Entry(status)
}

// FailurePolicy is "Fail" or "Ignore".
func (p *Policy) FailurePolicy() string {
	return cmp.Or(p.Spec.Get("webhookConfiguration", "failurePolicy").Str(), p.Spec.Get("failurePolicy").Str(), "Fail")
}

// MatchConditions is the list that gives a ClusterPolicy or a Policy a webhook of its own.
func (p *Policy) MatchConditions() *yamlnode.Node {
	return p.Spec.Get("webhookConfiguration", "matchConditions")
}

// Exception is a PolicyException of either API group.
type Exception struct {
	Node, Spec      *yamlnode.Node
	Namespace, Name string
	// IsCEL is set for the group policies.kyverno.io. The other group has a Match.
	IsCEL bool
	Match *Selection
}

// NewException reads a PolicyException.
func NewException(node *yamlnode.Node) *Exception {
	return &Exception{
		Node: node, Spec: node.Get("spec"), Namespace: kube.NamespaceOf(node), Name: node.Get("metadata", "name").Str(),
		IsCEL: strings.HasPrefix(node.Get("apiVersion").Str(), "policies.kyverno.io/"), Match: NewSelection(node.Get("spec", "match")),
	}
}

// Key is the namespace and the name.
func (e *Exception) Key() string { return e.Namespace + "/" + e.Name }
