package condition

import (
	"maps"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// Rule is what conditions need to know of their rule.
type Rule struct {
	// Policy is the policy's name, and Namespace is its namespace if it is a namespaced Policy.
	Policy, Namespace string
	Name              string
	// Context and ImageExtractors are the rule's fields of those names, or nil.
	Context, ImageExtractors *yamlnode.Node
	// Triggered is set for a generate or mutate-existing rule.
	Triggered bool
	// Stored takes the place of `request.object`, unless it is nil.
	Stored *yamlnode.Node
}

// Scope is the variables of one rule for one request. Its context entries load when they are first
// named, and stay loaded from one check to the next.
type Scope struct {
	*Variables
	rule Rule
	// isInBackground is set for the background controller's run of a triggered rule.
	isInBackground bool

	// root holds the variables by name. What it holds is shared, so a change copies its way down.
	root map[string]any
	// origins are the nodes that context entries have their values from.
	origins  map[string]*yamlnode.Node
	entries  []*entry
	elements elementIndex
	// visible is how many of the entries a query can load, or -1 for all.
	visible     int
	contextSize int
	// loading counts the entries that wait for another to load.
	loading int
	// imageFailure is set if the rule's image extractors have failed, which ends every check.
	imageFailure *report.Step

	budget      *jmespath.Budget
	resolutions *resolutions
}

// Scope returns the variables for one rule.
func (v *Variables) Scope(rule Rule) *Scope { return &Scope{Variables: v, rule: rule} }

// Check evaluates a rule's preconditions, which may be nil, and is called once. The verdict is Yes
// if the rule goes on, No if it is skipped, Failed or Unknown.
func (s *Scope) Check(preconditions *yamlnode.Node) report.Step {
	if preconditions.IsNull() && s.rule.Context.Len() == 0 && s.rule.ImageExtractors.IsNull() {
		return noConditions(preconditions)
	}
	return s.run(func() report.Step {
		if failure := s.addEntries(s.rule.Context); failure != nil {
			return *failure
		}
		step := s.checkPreconditions(preconditions)
		if step.Verdict == report.No && s.rule.Triggered {
			return s.checkOldObject(preconditions, step)
		}
		return step
	})
}

// CheckException evaluates the conditions of a PolicyException, which may be nil. An ordinary error
// is No, since Kyverno then passes over the exception. Failed is an error of the whole rule.
// It sees the context only after Check, so call the two in the order of the rule's own handler.
func (s *Scope) CheckException(conditions *yamlnode.Node) report.Step {
	if conditions.IsNull() {
		return noConditions(conditions)
	}
	return s.run(func() report.Step { return s.checkException(conditions) })
}

// IsUsed reports whether anything has needed the variables so far.
func (s *Scope) IsUsed() bool { return s != nil && s.root != nil }

// start builds the variables when the first of them is needed.
func (s *Scope) start() {
	if s.root != nil {
		return
	}
	s.Budget()
	s.root = maps.Clone(s.builtIn())
	s.elements = s.requestElements
	s.visible = -1
	s.entries = []*entry{{name: "images"}}
	if s.rule.Stored != nil {
		s.SetObject(s.rule.Stored)
	}
	if s.env.evaluation.AsCLI {
		s.addAllGiven()
	} else {
		s.addGivenBuiltIns()
	}
	s.imageFailure = s.extractImages()
}

func (s *Scope) run(check func() report.Step) report.Step {
	s.start()
	if s.imageFailure != nil {
		return *s.imageFailure
	}
	return check()
}

// checkOldObject is a second try that Kyverno makes for a triggered rule, with the old object as
// `request.object`. It can only turn a skip into an error.
// Kyverno: filterRule in pkg/engine/background.go.
func (s *Scope) checkOldObject(preconditions *yamlnode.Node, first report.Step) report.Step {
	old := s.request.OldObject
	if old.IsNull() {
		return first
	}
	s.SetObject(old)
	second := s.checkPreconditions(preconditions)
	if second.Verdict == report.Yes || second.Verdict == report.No {
		return first
	}
	second.Decisive = true
	return report.Step{
		Kind: report.StepPreconditions, Verdict: second.Verdict, Want: first.Want, Children: []report.Step{first, second},
		Text: "the preconditions are false, so Kyverno tries them on the old object too, where " + second.Reasons()[0].Text,
	}
}

func (s *Scope) setOrigin(name string, node *yamlnode.Node) {
	if s.origins == nil {
		s.origins = map[string]*yamlnode.Node{}
	}
	s.origins[name] = node
}
