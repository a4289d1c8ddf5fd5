package rule

import (
	"slices"

	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Gate says which exceptions an installation reads. It serves both kinds of exception.
type Gate struct {
	Cluster *cluster.Cluster
	// Namespaces are those of the text's exceptions, so that one change lets them all count.
	Namespaces []string
}

// NewGate prepares to ask about the exceptions of one text.
func NewGate(c *cluster.Cluster, all []*policy.Exception) Gate {
	gate := Gate{Cluster: c}
	for _, e := range all {
		if !slices.Contains(gate.Namespaces, e.Namespace) {
			gate.Namespaces = append(gate.Namespaces, e.Namespace)
		}
	}
	return gate
}

// Ignores returns nil if one of the controllers reads the exception.
func (g Gate) Ignores(e *policy.Exception, controllers ...cluster.Controller) (ignored *cluster.Ignored) {
	if g.Cluster.IsCLI {
		return nil
	}
	for _, controller := range slices.Backward(controllers) {
		ignored = g.Cluster.Settings.Ignores(controller, e.Namespace, e.IsCEL)
		if ignored == nil {
			return nil
		}
	}
	return ignored
}

// Overrule takes the check of an exception that is ignored, and keeps it from covering anything.
// The answer still shows how far it would have got.
func (g Gate) Overrule(check report.Step, e *policy.Exception, ignored *cluster.Ignored, explain bool) report.Step {
	if check.Verdict == report.No {
		return check
	}
	would := " would cover it"
	if !check.Holds() {
		would = " might cover it"
	}
	step := report.Step{
		Kind: report.StepExceptionIgnored, Verdict: report.No, Children: check.Children,
		Want: e.Node.Get("kind").Located(e.Key()), Got: report.Value{At: ignored.At},
		Text: "the exception " + report.Code(e.Key()) + would + ", but this installation ignores it",
	}
	for i := range step.Children {
		step.Children[i].Decisive = false
	}
	if explain {
		what, change := g.Cluster.WithExceptions(ignored, g.Namespaces)
		note := report.Note{Code: "exception-ignored", At: ignored.At.Or(step.Want.At), Text: whyIgnored(e, ignored), Snippet: change.Snippet()}
		note.Fixes = report.Fixes("Turn", what, change.Edits)
		step.Notes = []report.Note{note}
	}
	return step
}

func whyIgnored(e *policy.Exception, ignored *cluster.Ignored) string {
	return "Kyverno accepts the exception " + report.Code(e.Key()) + " and ignores it: " + ignored.Why + "."
}

// Problems has a hint for the first exception that admission ignores for each reason.
func (g Gate) Problems(all []*policy.Exception) (problems []report.Problem) {
	told := map[string]bool{}
	for _, e := range all {
		ignored := g.Ignores(e, cluster.Admission)
		if ignored == nil || told[ignored.Why] {
			continue
		}
		told[ignored.Why] = true
		what, change := g.Cluster.WithExceptions(ignored, g.Namespaces)
		problem := report.Info("exceptions-need-flags", e.Node.Get("kind").FieldRange(), whyIgnored(e, ignored)+" The Helm value `features.policyExceptions` changes that.")
		problems = append(problems, problem.WithFix("Turn", what, change.Edits...))
	}
	return problems
}
