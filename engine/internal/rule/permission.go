package rule

import (
	"strconv"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// Denied returns nil if a controller's roles allow an access, and else the step that fails.
func (e *Evaluation) Denied(access cluster.Access, at report.Range) *report.Step {
	if e.AsWritten || len(access.Verbs) == 0 {
		return nil
	}
	lacking := e.Cluster.Lacking(access)
	if len(lacking.Verbs) == 0 {
		return nil
	}
	roles := e.Cluster.Grant(lacking)
	return &report.Step{
		Kind: report.StepLookup, Verdict: report.Failed, Text: lacking.Denial(), Want: report.Value{At: at},
		Message: forbidden(e.Cluster.Settings.User(access.By), lacking),
		Notes: []report.Note{{
			Code: "missing-permission", At: at, Text: "The chart gives Kyverno only a few permissions. " + MoreRoles,
			Snippet: strings.Join(collect.Map(roles, func(role *yamlnode.Node) string { return yamlnode.YAML(role) }), "\n---\n"),
			Fixes:   report.Fixes("Add", "the missing ClusterRole", e.Cluster.AppendDocument(roles[0], roles[1:]...)),
		}},
	}
}

// MoreRoles is the remedy for a permission that a controller lacks.
const MoreRoles = "If your cluster has a ClusterRole that gives it more, paste that into the Cluster text."

// forbidden is the API server's answer.
func forbidden(user string, a cluster.Access) string {
	subject := a.Qualified()
	if a.Name != "" {
		subject += " " + strconv.Quote(a.Name)
	}
	scope := "at the cluster scope"
	if a.Namespace != "" {
		scope = "in the namespace " + strconv.Quote(a.Namespace)
	}
	return subject + " is forbidden: User " + strconv.Quote(user) + " cannot " + a.Verbs[0] + " resource " + strconv.Quote(a.Resource) +
		" in API group " + strconv.Quote(a.Group) + " " + scope
}
