package rule

import (
	"strconv"

	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Authorizer is a Dialect whose policies Kyverno accepts only if its controllers may do what they ask.
type Authorizer interface {
	// Authorize is asked about a policy that has compiled. An error refuses it.
	Authorize(p *policy.Policy, c *cluster.Cluster) []report.Problem
}

// Denied returns nil if a controller's roles allow an access, and else the step that fails.
func (e *Evaluation) Denied(access cluster.Access, at report.Range) *report.Step {
	if e.AsWritten || e.AnyPermission || len(access.Verbs) == 0 {
		return nil
	}
	lacking := e.Cluster.Lacking(access)
	if len(lacking.Verbs) == 0 {
		return nil
	}
	return &report.Step{
		Kind: report.StepLookup, Verdict: report.Failed, Text: lacking.Denial(), Want: report.Value{At: at},
		Message: forbidden(e.Cluster.Settings.User(access.By), lacking),
		Notes:   []report.Note{e.Cluster.GrantNote(lacking, at)},
	}
}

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
