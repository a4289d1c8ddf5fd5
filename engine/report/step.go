package report

import (
	"cmp"
	"slices"
)

// Verdict is what one check found. It says whether the check holds, not whether that is welcome:
// an exclude that holds is Yes.
type Verdict string

// The verdicts.
const (
	Yes     Verdict = "yes"
	No      Verdict = "no"
	Unknown Verdict = "unknown" // it needs data that only a cluster or a network has, or is past a limit of whymatch
	Failed  Verdict = "error"
	NotRun  Verdict = "not-run"
)

// Is turns a comparison into a verdict.
func Is(holds bool) Verdict {
	if holds {
		return Yes
	}
	return No
}

// BreaksOff reports whether a check has ended with no answer: in an error, or unknown.
func (v Verdict) BreaksOff() bool { return v == Failed || v == Unknown }

// Facts is a set of things about a request that a check can read and that a user can leave out.
type Facts uint16

// The facts that get a default when the request does not give them.
const (
	FactRequester Facts = 1 << iota
	FactGroups
	FactRoles
	FactOperation
	FactNamespace
	FactNamespaceLabels
	FactOldObject
	FactScope    // whether a kind that nothing defines is namespaced, and its plural
	FactDefaults // that a field which an object lacks has no default
)

// Value is one side of a check.
type Value struct {
	Text string `json:"text"`
	At   Range  `json:"at,omitzero"`
	// IsAbsent is set for a field that the object lacks. At is then the nearest parent that is there.
	IsAbsent bool `json:"isAbsent,omitempty"`
	// Origin is set for a value that the API server or a mutation has written, or taken away.
	Origin *Origin `json:"origin,omitempty"`
}

// Step is one check, with its reason. Outcomes are read from steps, so the two cannot disagree.
type Step struct {
	Kind    StepKind `json:"kind"`
	Verdict Verdict  `json:"verdict"`
	// Decisive is set on the children that settled their parent.
	Decisive bool `json:"decisive,omitempty"`
	// Text is a clause that names the values, with no capital and no full stop:
	// "the namespace `team-b` is not in `[team-a]`". See Code for the backticks.
	Text string `json:"text"`
	// Premise is the start of Text, if that goes on to a conclusion which a negation can replace.
	Premise string `json:"-"`
	// Want is what the policy or the configuration asks for, and Got is what the request has.
	Want Value `json:"want,omitzero"`
	Got  Value `json:"got,omitzero"`
	// Path is the field of the object that a body has checked: `spec.containers[app].image`. An item
	// goes by its name, or else by its index. It is set where Want and Got are to be read side by side.
	Path string `json:"path,omitempty"`
	// Group is set when Text only introduces the children, so that they hold the reason.
	Group bool `json:"group,omitempty"`
	// IsOr is set on a group that holds when one child does. Any other group needs them all.
	IsOr     bool   `json:"isOr,omitempty"`
	Children []Step `json:"children,omitempty"`
	// Count is how many checks a step of the kind StepOmitted stands for. It is zero if they were not made.
	Count int `json:"count,omitempty"`
	// PastLimit is set on the check that whymatch gave up at a limit of its own. Its verdict is Unknown.
	PastLimit bool `json:"pastLimit,omitempty"`
	// Message is Kyverno's own text for an error, where that is known.
	Message string `json:"-"`
	// Operands are set where a flip needs more than the places of Want and Got.
	Operands *Operands `json:"-"`
	// Reads is what this check read of the request. It leads to the result's assumptions.
	Reads Facts `json:"-"`
	// Notes are passed on to the result when the step is decisive: a remedy, a Values stub.
	Notes []Note `json:"-"`
	// Changes each bring the check nearer to the opposite verdict, the best first. Only flips ask for them.
	Changes []Change `json:"-"`
}

// Operands are the values that a check compared, whole and unquoted.
type Operands struct {
	// Wanted are the values that the check asks for, or with Negated rules out.
	Wanted  []string
	Negated bool
	// Key is the label or the annotation that they are values of.
	Key string
	// Found is the value that the request has. For a label or an annotation it is the key.
	Found string
}

// Change gives a part of a request another value, or removes it if Value is nil.
type Change struct {
	// Path is a CEL variable's name, such as "object", then keys and indexes.
	Path  []any
	Value any
	// Also are changes that must be made with it.
	Also []Change
}

// Holds reports whether the verdict is Yes.
func (s *Step) Holds() bool { return s.Verdict == Yes }

// IsSettledBy reports whether the checks of these kinds give the verdict, whatever the others find.
func (s *Step) IsSettledBy(kinds []StepKind) bool {
	if !s.Group {
		return slices.Contains(kinds, s.Kind)
	}
	oneSettles := s.IsOr == s.Holds()
	for i := range s.Children {
		if child := &s.Children[i]; child.Verdict == s.Verdict && child.IsSettledBy(kinds) == oneSettles {
			return oneSettles
		}
	}
	return !oneSettles
}

// StopAtLimit leaves the check unknown. The clause says which limit of whymatch it has passed.
func (s *Step) StopAtLimit(clause string) {
	s.Verdict = Unknown
	s.Text = clause
	s.PastLimit = true
}

// Decisive returns a step marked as one that settles its parent.
func Decisive(step Step) Step {
	step.Decisive = true
	return step
}

// All is a group that holds when every child does, and when there are none.
func All(kind StepKind, text string, at Range, children ...Step) Step {
	return group(kind, text, at, children, No, Yes)
}

// Any is a group that holds when some child does.
func Any(kind StepKind, text string, at Range, children ...Step) Step {
	return group(kind, text, at, children, Yes, No)
}

// group takes the strongest verdict among the children, and marks those that have it.
func group(kind StepKind, text string, at Range, children []Step, settles, otherwise Verdict) Step {
	verdict := otherwise
search:
	for _, strongest := range [...]Verdict{settles, Unknown, Failed} {
		for i := range children {
			if children[i].Verdict == strongest {
				verdict = strongest
				break search
			}
		}
	}
	for i := range children {
		children[i].Decisive = children[i].Verdict == verdict
	}
	return Step{Kind: kind, Verdict: verdict, Text: text, Want: Value{At: at}, Group: true, IsOr: settles == Yes, Children: children}
}

// WalkDecisive visits the step and each descendant that had a part in its verdict.
func (s *Step) WalkDecisive(visit func(*Step)) {
	visit(s)
	for i := range s.Children {
		if s.Children[i].Decisive {
			s.Children[i].WalkDecisive(visit)
		}
	}
}

// Reasons returns the outermost decisive steps that are not groups: the checks to quote.
func (s *Step) Reasons() []*Step { return s.appendReasons(nil) }

func (s *Step) appendReasons(reasons []*Step) []*Step {
	before := len(reasons)
	for i := range s.Children {
		if s.Group && s.Children[i].Decisive {
			reasons = s.Children[i].appendReasons(reasons)
		}
	}
	if len(reasons) == before {
		reasons = append(reasons, s)
	}
	return reasons
}

// Cause is Kyverno's text for the error that has ended a step, or else our own.
func (s *Step) Cause() string {
	reason := s.Reasons()[0]
	return cmp.Or(reason.Message, reason.Text)
}

// Limit finds the check that left a step unknown by passing a limit, or returns nil.
func (s *Step) Limit() *Step {
	if s == nil || s.Verdict != Unknown {
		return nil
	}
	if s.PastLimit {
		return s
	}
	for i := range s.Children {
		if found := s.Children[i].Limit(); found != nil {
			return found
		}
	}
	return nil
}
