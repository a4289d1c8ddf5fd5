// Package partition derives, from some rules and all that surrounds them, the classes of admission
// requests that the rules can tell apart, and evaluates one request of each.
//
// For each operation on each resource, what can stop a request on its way to a rule is written as a
// list of gates: formulas over tests of the namespace, the name, labels and the requester. A walk
// splits the requests by one test at a time, and only by those that can still change a gate, so
// that what no filter couples is not multiplied. Conditions cannot be read that way. They are
// turned one by one, on the request of each class that gets to them.
//
// The gates only propose. Every outcome is the engine's, and a gate that the engine contradicts is
// no longer trusted to stop anything. The same input gives the same classes, in the same order.
package partition

import (
	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Side is some rules of one scenario. Two sides need two loaders.
type Side struct {
	// Loader goes on to load other requests, and Loaded must be its last.
	Loader *admission.Loader
	Loaded *admission.Loaded
	// Rules are among Loaded.Rules. A written rule and its generated rules count as one.
	Rules []*rule.Rule
}

// mostEvaluations is ten times what the largest rule in kyverno/policies needs. A large object counts as several.
const mostEvaluations = 5_000

// Options are the choices of one exploration.
type Options struct {
	rule.Options
	// Start is a request that the others keep as much of as they can. It can be nil.
	Start *request.Request
	// UntilApplies ends the exploration at the first class that the first rule applies to.
	UntilApplies bool
}

// Space is the classes of some rules. Rules that have nothing to do with each other multiply their
// classes, so explore those apart.
type Space struct {
	// Rules are the written rules of the first side, then those of the second.
	Rules []*rule.Rule
	// Classes come resource by resource, those that the rules name first. Of the classes that every
	// rule passes over for the same reasons, only one is listed.
	Classes []Class
	// Earlier are the classes that were met in the search for a request to start from. They have targets of their own.
	Earlier []Class
	// Gaps name what was not explored.
	Gaps []Gap
	// Evaluations counts the requests that were evaluated.
	Evaluations int
	// NeedsX509 is set if an answer is wrong for lack of that extension.
	NeedsX509 bool

	options Options
	// start is the request that the others are derived from, or nil.
	start   *sample.Request
	sides   []*side
	members []*member
	atoms   atoms
	// known lists the patterns of all resources that have a class of their own.
	known  []string
	budget int
	// reaching are the changes that have last got a request past the conditions.
	reaching []report.Change
}

// Class is requests that all of the rules treat alike, as far as their selection goes.
type Class struct {
	*Target
	// Request is the one that was evaluated.
	Request sample.Request
	// Changes were made to it to turn conditions. Classes can differ in these alone.
	Changes []report.Change
	// Answers has an item for each of Space.Rules.
	Answers []Answer

	literals []literal
}

// Target is one operation on some resources that nothing tells apart.
type Target struct {
	// Resources has more than one item only for a wildcard. The first is the one that is evaluated.
	Resources []*kube.Resource
	Operation string
	// IsNamed is false for a resource that is only related to one that a rule names: a subresource, a Pod's controller.
	IsNamed bool
	// IsOther is set for the one that stands for every resource that has no class of its own.
	IsOther bool
	// IsCut is set if some of its classes have not been evaluated.
	IsCut bool

	solver solver
}

// Answer is what one rule makes of a class's request.
type Answer struct {
	// Result has no trace.
	Result report.Result
	// WouldBe is the outcome, or for a refused policy what its checks would have said.
	WouldBe report.Outcome
	// Stop is why the request gets past the rule. It is nil if the rule applies, and for an error or an unknown.
	Stop *Stop
	// Behind is a stop that holds for the class too, and that the evaluation has not got as far as. It can be nil.
	Behind *Stop
}

// Stop is one reason why requests get past a rule.
type Stop struct {
	Stage report.StageName
	// Reason is the kind of check that stops a whole target, or "".
	Reason report.StepKind
	// Constraints are enough for it, in the class's Target. With none, the whole target gets past.
	Constraints []report.Constraint
	// Sees is what a constraint of the field "check" tests, where a mutation can change that. It can be nil.
	Sees []report.Constraint
	// Check is the condition or the exception that does it, if only an evaluation can tell. It can be nil.
	Check *Check
	// Exception is the key of the PolicyException that does it, or "".
	Exception string
}

// Gap is something that was not explored.
type Gap struct {
	// Rule counts Space.Rules. It is -1 for a limit, which concerns them all.
	Rule int
	// Text is a sentence that names it.
	Text string
	// Constraints describe the requests that it is about.
	Constraints []report.Constraint
	At          report.Range
}

// Explore derives the classes. With several rules it also tries every value that a condition names,
// since two conditions can differ in just one.
func Explore(options Options, sides ...Side) *Space {
	return exploreWithin(mostEvaluations, options, sides)
}

func exploreWithin(budget int, options Options, sides []Side) *Space {
	s := &Space{options: options, atoms: atoms{}, budget: budget}
	for _, given := range sides {
		s.addSide(given)
	}
	if len(s.members) == 0 {
		return s
	}
	if options.Start != nil {
		s.start = new(sample.Like(options.Start))
	}
	targets := s.targets()
	if !options.UntilApplies && !s.compares() {
		s.startFromNearest(sides)
	}
	for i, t := range targets {
		s.explore(t, len(targets)-i)
		if options.UntilApplies && s.Nearest().Applies(0) {
			return s
		}
	}
	s.listGaps(targets)
	return s
}

// startFromNearest makes each request that gets past the rule do so for its own reason alone.
func (s *Space) startFromNearest(sides []Side) {
	options := s.options
	options.UntilApplies = true
	share := s.budget / 4
	first := exploreWithin(share, options, sides)
	s.Earlier = first.Classes
	s.Evaluations = first.Evaluations
	s.budget -= share - first.budget
	if nearest := first.Nearest(); nearest != nil {
		s.start = &nearest.Request
	}
}

// Applies reports whether one of Space.Rules applies to the class, or would if its policy installed.
func (c *Class) Applies(rule int) bool {
	return c != nil && c.Answers[rule].WouldBe == report.OutcomeApplies
}

// Nearest returns the first class that gets furthest towards the first rule's body, or nil.
func (s *Space) Nearest() *Class { return Nearest(s.Classes) }

// Nearest is the same for some classes.
func Nearest(classes []Class) (nearest *Class) {
	for i := range classes {
		if c := &classes[i]; nearest == nil || progress(c.Answers[0].WouldBe) > progress(nearest.Answers[0].WouldBe) {
			nearest = c
		}
	}
	return nearest
}

// Constraints describe the class within its Target, without those that the others imply.
func (c *Class) Constraints() []report.Constraint { return simplest(c.literals) }

// Others is the constraint that the target with IsOther stands for.
func (s *Space) Others() report.Constraint {
	return report.Constraint{Field: report.FieldResource, Values: s.known, Negated: true}
}
