// Package match decides whether a match or exclude block selects a request, and says why.
// Kyverno: pkg/engine/utils/match.go, and exceptions.go beside it.
package match

import (
	"slices"
	"strconv"

	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// The kinds of step that a selection is made of. CEL policies use them too.
const (
	StepPolicyNamespace   = "policy-namespace"
	StepEntry             = "entry"
	StepKinds             = "kinds"
	StepOperations        = "operations"
	StepNames             = "names"
	StepNamespaces        = "namespaces"
	StepAnnotations       = "annotations"
	StepSelector          = "selector"
	StepNamespaceSelector = "namespaceSelector"
	StepLabel             = "label"
	StepSubjects          = "subjects"
	StepRoles             = "roles"
	StepClusterRoles      = "clusterRoles"
)

// use is what a block is for. The three read an entry alike, but for a quirk or two each.
type use uint8

const (
	forMatch use = iota
	forExclude
	forException
)

// Checker checks blocks against one request.
type Checker struct {
	request *request.Request
	// brief leaves out what cannot change a verdict or its reason.
	brief bool
	// kind is the request's kind as most sentences have it.
	kind report.Value
	// budget is one of the two below. Checks that a brief checker leaves out spend the second, so
	// that a trace cannot change a verdict.
	budget               *budget
	deciding, explaining budget
}

// NewChecker prepares to check a request. With brief set, the steps are fit only for a summary.
func NewChecker(r *request.Request, brief bool) *Checker {
	return &Checker{request: r, brief: brief, kind: r.KindNode().Located(r.Resource.Title())}
}

// Match checks a rule's match block, and a namespaced policy's own namespace.
func (c *Checker) Match(p *policy.Policy, rule *policy.Rule) report.Step {
	step := c.selection(rule.Match, forMatch)
	if step.Want.At.IsZero() {
		step.Want.At = rule.Node.HeadRange()
	}
	if p.Namespace == "" {
		return step
	}
	return report.All("match", "the request must be in the policy's namespace, and match", step.Want.At, OwnNamespace(p, c.request), step)
}

// Exclude checks a rule's exclude block. Yes means that the request is excluded.
func (c *Checker) Exclude(rule *policy.Rule) report.Step {
	return c.selection(rule.Exclude, forExclude)
}

// Exception checks the match block of a PolicyException.
func (c *Checker) Exception(e *policy.Exception) report.Step {
	return c.selection(e.Match, forException)
}

// OwnNamespace checks that a namespaced policy stays in its namespace.
func OwnNamespace(p *policy.Policy, r *request.Request) report.Step {
	namespace, own := r.ObjectNamespace(), report.Code(p.Namespace)
	step := report.Step{
		Kind: StepPolicyNamespace, Verdict: report.Is(namespace.Str() == p.Namespace), Reads: report.FactNamespace | report.FactScope,
		Want: p.Node.Get("metadata", "namespace").Located(p.Namespace), Got: namespace.Located(namespace.Str()),
	}
	step.Want.At = step.Want.At.Or(p.Node.Get("kind").Range())
	switch {
	case step.Holds():
		step.Text = "the object is in the policy's own namespace " + own
	case namespace == nil:
		step.Text = "a " + report.Code(r.Resource.Kind) + " is in no namespace, and a " + p.Kind + " covers only its own, " + own
		step.Got.At = r.KindNode().Range()
	default:
		step.Text = "the object is in " + report.Code(namespace.Str()) + ", and a " + p.Kind + " covers only its own namespace, " + own
	}
	return step
}

func (c *Checker) selection(s *policy.Selection, u use) report.Step {
	c.deciding = budget{}
	c.explaining = budget{}
	form, filters := s.Active()
	if form == policy.FormDirect {
		if u == forException {
			return report.Step{Kind: StepEntry, Verdict: report.No, Text: "it has no entries under `any` or `all`", Want: report.Value{At: s.Node.HeadRange()}}
		}
		return c.entry(s.Direct, u, "all of these must hold")
	}
	if c.brief && len(filters) == 1 {
		return c.entry(filters[0], u, "")
	}
	entries := make([]report.Step, len(filters))
	for i, filter := range filters {
		entries[i] = c.entry(filter, u, "entry "+strconv.Itoa(i+1)+": all of its fields must hold")
	}
	at := s.Node.Get(string(form)).HeadRange()
	if form == policy.FormAll {
		return report.All("all", "every entry under `all` must hold", at, entries...)
	}
	return report.Any("any", "one entry under `any` must hold", at, entries...)
}

func (c *Checker) entry(f *policy.Filter, u use, text string) report.Step {
	var checks []report.Step
	wrongKind := false
	if len(f.Kinds) > 0 {
		kinds := c.kinds(f)
		if wrongKind = !kinds.Holds(); wrongKind && c.brief {
			return kinds
		}
		checks = append(checks, kinds)
	}
	c.budget = &c.deciding
	if wrongKind {
		c.budget = &c.explaining
	}
	checks = c.appendResourceChecks(checks, f, u)
	checks = c.appendIdentityChecks(checks, f, u)
	if !slices.ContainsFunc(checks, wasRun) && (u != forException || f.IsEmpty()) {
		return report.Step{Kind: StepEntry, Verdict: report.No, Text: "an entry with nothing to check selects nothing", Want: report.Value{At: f.Node.HeadRange()}, Children: checks}
	}
	step := report.All(StepEntry, text, f.Node.HeadRange(), checks...)
	// For another kind of object, what else fails is beside the point.
	for i := 1; wrongKind && i < len(step.Children); i++ {
		step.Children[i].Decisive = false
	}
	return step
}

func wasRun(step report.Step) bool { return step.Verdict != report.NotRun }
