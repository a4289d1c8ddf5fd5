package admission

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/accept"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/internal/classic/lint"
	"whymatch/engine/internal/extension"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Document is one document of the policy text, with all that can be worked out from it alone.
// It lasts as long as its text does.
type Document struct {
	extension.Document
	// Autogen is set for a ClusterPolicy or a Policy.
	Autogen *autogen.Generation

	root   *yamlnode.Node
	demand *delivery.Demand
	// kinds is the key of the discovery that the document was admitted with.
	kinds                    *string
	reading, admitted, lints movable
	lintedWith               *cluster.Cluster
}

// movable is a list of problems that follows its document up and down the text.
type movable struct {
	problems   []report.Problem
	linesAbove int
}

func (d *Document) pin(problems []report.Problem) movable {
	return movable{problems, d.root.Document().LinesAbove}
}

func (d *Document) placed(m movable) []report.Problem {
	return report.Moved(m.problems, report.SourcePolicy, d.root.Document().LinesAbove-m.linesAbove)
}

func readDocument(root *yamlnode.Node) *Document {
	d := &Document{root: root}
	var problems []report.Problem
	d.Policy, d.Exception, problems = policy.Read(root)
	d.reading = d.pin(problems)
	return d
}

// Root is the document as written.
func (d *Document) Root() *yamlnode.Node { return d.root }

func (d *Document) usesCEL() bool {
	switch {
	case d.Exception != nil:
		return d.Exception.IsCEL
	case d.Policy == nil:
		return false
	}
	return d.Policy.IsCEL() || d.Policy.MatchConditions().Len() > 0 || slices.ContainsFunc(d.Policy.Rules, func(rule *policy.Rule) bool {
		return rule.Node.Get("celPreconditions").Len() > 0
	})
}

// admit asks whether the cluster would install the document, unless it has been asked with these kinds.
func (d *Document) admit(c *cluster.Cluster, kinds *string, cel extension.CEL) {
	if d.kinds == kinds {
		return
	}
	var problems, more []report.Problem
	switch p := d.Policy; {
	case d.Exception != nil:
		if problems = accept.Exception(d.root); d.Exception.IsCEL && !report.HasError(problems) {
			more = cel.CheckException(d.Exception)
		}
	case p == nil:
	case p.IsCEL():
		problems = accept.Policy(p, c)
		// Kyverno is not shown a document that its schema refuses.
		if d.CEL, more = cel.Prepare(p); report.HasError(problems) {
			more = nil
		}
	default:
		if problems = accept.Policy(p, c); d.usesCEL() {
			more = cel.Check(p)
		}
		if d.Autogen == nil {
			d.Autogen = autogen.Generate(p)
		}
		d.demand = delivery.NewDemand(p, d.Autogen.Rules, c.Discovery)
	}
	problems = append(problems, more...)
	d.kinds, d.admitted, d.Refused, d.lintedWith = kinds, d.pin(problems), report.HasError(problems), nil
}

// Refusals are the reasons why the document would not install.
func (d *Document) Refusals() []report.Problem {
	return slices.DeleteFunc(slices.Clone(d.placed(d.admitted)), func(p report.Problem) bool { return p.Severity != report.SeverityError })
}

// Lints returns advice on the policies. It is worked out once for a document and a cluster text.
func (s *Scene) Lints() (problems []report.Problem) {
	for _, d := range s.Documents {
		if d.lintedWith != s.stored {
			d.lints, d.lintedWith = d.pin(d.lint(s.Cluster)), s.stored
		}
		problems = append(problems, d.placed(d.lints)...)
	}
	return problems
}

func (d *Document) lint(c *cluster.Cluster) []report.Problem {
	switch {
	case d.CEL != nil:
		return d.CEL.Lint(c)
	case d.Policy != nil:
		return lint.Policy(d.Policy, c)
	case d.Exception != nil && !d.Exception.IsCEL:
		return lint.Exception(d.Exception, c)
	}
	return nil
}
