package policy

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

const codeNotAPolicy = "not-a-policy"

var celKinds = []string{"ValidatingPolicy", "MutatingPolicy", "GeneratingPolicy", "ImageValidatingPolicy"}

const behindGate = "Kubernetes 1.34 refuses it unless its feature gate is turned on, so requests are judged without it. A `MutatingPolicy` takes the same `mutations`"

// unjudged says, of each kind that looks as if it had an answer here, why it has none.
var unjudged = map[string]string{
	"CleanupPolicy":            "it deletes on a schedule and sees no requests",
	"ClusterCleanupPolicy":     "it deletes on a schedule and sees no requests",
	"DeletingPolicy":           "it deletes on a schedule and sees no requests",
	"NamespacedDeletingPolicy": "it deletes on a schedule and sees no requests",
	NativeMutatingKind:         behindGate,
	MutatingBindingKind:        behindGate,
}

// IsUnjudged reports whether a kind is a policy that has no answer here.
func IsUnjudged(kind string) bool { return unjudged[kind] != "" }

// Read sorts one document of the policy text. At most one of the policy and the exception is set.
func Read(node *yamlnode.Node) (*Policy, *Exception, []report.Problem) {
	kind := node.Get("kind").Str()
	switch {
	case kind == "PolicyException":
		return nil, NewException(node), nil
	case isPolicyKind(kind):
		p := New(node)
		return p, nil, p.withoutRules()
	case kind == "" && IsMeant(node):
		return nil, nil, []report.Problem{withoutKind(node)}
	case kind == "":
		if p, assumed := complete(node); p != nil {
			return p, nil, []report.Problem{assumed}
		}
	}
	return nil, nil, []report.Problem{notAPolicy(node)}
}

// ReadInCLI is Read, with the kinds that only Kyverno's CLI runs.
func ReadInCLI(node *yamlnode.Node) (*Policy, *Exception, []report.Problem) {
	if IsOnlyInCLI(node.Get("kind").Str()) {
		return New(node), nil, nil
	}
	return Read(node)
}

func isPolicyKind(kind string) bool {
	return kind == "ClusterPolicy" || kind == "Policy" || kind == NativeKind || kind == BindingKind || slices.Contains(celKinds, strings.TrimPrefix(kind, "Namespaced"))
}

func (p *Policy) withoutRules() []report.Problem {
	if p.IsCEL() || len(p.Rules) > 0 {
		return nil
	}
	return []report.Problem{report.Warning("no-rules", p.Node.Nearest("spec", "rules").HeadRange(), "This policy has no rules under `spec.rules`, so it has no results.")}
}

// withoutKind is for a whole policy, which unlike a fragment would be applied as it is.
func withoutKind(node *yamlnode.Node) report.Problem {
	written := nearField(node, "kind")
	if written.Str() == "" {
		return report.Error(codeNotAPolicy, node.HeadRange(), "This policy has no `kind`, so `kubectl apply` refuses it. Add one, such as `kind: ClusterPolicy`.")
	}
	return report.Error(codeNotAPolicy, written.HeadRange(), "This policy has "+report.Code(written.Key().Str())+" for `kind`, so `kubectl apply` refuses it. Letter case counts.").
		WithFix("Write", "kind", edit.Rename(written, "kind")...)
}

func notAPolicy(node *yamlnode.Node) report.Problem {
	kind := node.Get("kind").Str()
	at := node.Nearest("kind").FieldRange()
	named := report.Code(kind)
	switch {
	case IsUnjudged(kind):
		return report.Warning("unsupported-kind", at, "A "+named+" is not judged here: "+unjudged[kind]+".")
	case kind == "AdmissionReview" || node.Has("object") || node.Has("oldObject"):
		return report.Warning(codeNotAPolicy, node.HeadRange(), "This is a request, in the policy editor. Move it to the request editor.")
	case slices.Contains(cluster.Kinds, kind) || cluster.IsForCLI(node) || cluster.HoldsSettings(node) || kind == "" && node.Has("config"):
		return report.Warning(codeNotAPolicy, at, "This is not a policy, so it is left out. Move it to the cluster text to have it count, or to the request editor to judge it.")
	case kind == "":
		return report.Error(codeNotAPolicy, node.HeadRange(), "This is neither a policy nor a part of one. A policy starts with `apiVersion: kyverno.io/v1` and `kind: ClusterPolicy`; a rule or a `match:` block is enough too.")
	case IsMeant(node):
		return report.Error(codeNotAPolicy, at, "Kyverno has no policy kind "+named+". It has ClusterPolicy, Policy, "+report.Join(celKinds, "and")+", and letter case counts.")
	}
	return report.Warning(codeNotAPolicy, at, "A "+named+" is not a Kyverno policy, so it is left out. To judge it, move it to the request editor. If it is a policy's parameter, source or target, move it to the cluster text.")
}
