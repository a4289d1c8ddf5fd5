package rule

import (
	"strings"

	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// ClusterChecks lists what can still keep a policy of any kind from running, and only a cluster knows.
func ClusterChecks(p *policy.Policy, r *request.Request, mutating bool) []report.Note {
	get := "kubectl get " + strings.ToLower(p.Kind) + " " + target(p.Name, p.Namespace)
	checks := []report.Note{{Code: "policy-ready", Text: "Check that the policy is installed and ready.", Command: get}}
	if r.Background {
		return append(checks, report.Note{Code: "scan-ran", Text: "Check that a scan has run since then. By default one runs every hour.", Command: reports(r)})
	}
	side := "validating"
	if mutating {
		side = "mutating"
	}
	checks = append(checks, report.Note{
		Code: "webhook-registered", Text: "Check that the webhook is registered, and that its rules list " + report.Code(r.Resource.Path()) + ".",
		Command: "kubectl get " + side + "webhookconfiguration kyverno-resource-" + side + "-webhook-cfg -o yaml",
	})
	if r.Name.Str() == "" || r.Resource.SubResource != "" {
		return checks
	}
	const created = " -o custom-columns=CREATED:.metadata.creationTimestamp"
	resource := strings.TrimSuffix(r.Resource.Name+"."+r.Resource.Group, ".")
	return append(checks, report.Note{
		Code: "object-age", Text: "Compare their ages: an object that is older than the policy was never checked on admission.",
		Command: get + created + " && kubectl get " + report.ShellWord(resource) + " " + target(r.Name.Str(), r.ObjectNamespace().Str()) + created,
	})
}

func reports(r *request.Request) string {
	if namespace := r.ObjectNamespace().Str(); namespace != "" {
		return "kubectl get policyreport --namespace=" + report.ShellWord(namespace) + " -o wide"
	}
	return "kubectl get clusterpolicyreport -o wide"
}

func target(name, namespace string) string {
	if namespace == "" {
		return report.ShellWord(name)
	}
	return report.ShellWord(name) + " --namespace=" + report.ShellWord(namespace)
}
