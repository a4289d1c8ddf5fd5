package report

import "slices"

// Comparison says what a change does. The places in a field named Old are in the old side's texts.
type Comparison struct {
	// Policies are those that come, go, or start or stop installing.
	Policies []PolicyChange `json:"policies"`
	// Differences has the given requests first, then derived ones.
	Differences []Difference `json:"differences"`
	// Gaps name what has changed and was not explored. A request may be treated differently that was not found.
	Gaps []Remark `json:"gaps"`
	// Searches name the bodies that were compared by trying objects, which cannot find every difference.
	Searches []Search `json:"searches"`
	// Folded counts the differences that have no effect.
	Folded []Fold `json:"folded"`
	// Given and Derived count the requests that were tried on both sides.
	Given   int `json:"given"`
	Derived int `json:"derived"`
}

// Side is one of the two things that are compared.
type Side string

// The sides.
const (
	SideOld Side = "old"
	SideNew Side = "new"
)

// PolicyEvent is what a change does to a whole policy or exception.
type PolicyEvent string

// The events. Each is a difference, except that a policy is replaced by one of another name or kind.
const (
	PolicyAdded     PolicyEvent = "added"
	PolicyRemoved   PolicyEvent = "removed"
	PolicyRefused   PolicyEvent = "refused"
	PolicyInstalled PolicyEvent = "installed"
	PolicyReplaced  PolicyEvent = "replaced"
)

// Remark is a sentence about a place in one side's texts.
type Remark struct {
	Text string `json:"text"`
	Side Side   `json:"side"`
	At   Range  `json:"at,omitzero"`
}

// PolicyChange is one event.
type PolicyChange struct {
	Event  PolicyEvent `json:"event"`
	Policy string      `json:"policy"`
	Remark Remark      `json:"remark"`
}

// Search is the objects that were tried on two versions of a body.
type Search struct {
	Objects int `json:"objects"`
	// Agrees is set if the bodies ended alike for each, whether it passed or failed.
	Agrees bool   `json:"agrees"`
	Remark Remark `json:"remark"`
}

// Fold is one sort of difference without an effect.
type Fold struct {
	// Reason completes "requests that …".
	Reason string `json:"reason"`
	Count  int    `json:"count"`
}

// Aspect is a way in which a request can be treated differently.
type Aspect string

// The aspects.
const (
	AspectSelection Aspect = "selection"
	AspectStatus    Aspect = "status"
	AspectAction    Aspect = "action" // what a violation or an error does to the request
	AspectDecision  Aspect = "decision"
	AspectWarning   Aspect = "warning"
	AspectObject    Aspect = "object"
	AspectGenerated Aspect = "generated"
)

// Difference is a request that the two sides treat differently.
type Difference struct {
	Request RequestInfo `json:"request"`
	// Derived is absent for a given request.
	Derived *Derivation `json:"derived,omitempty"`
	Aspects []Aspect    `json:"aspects"`
	// Old and New are what the whole set of policies does with the request.
	Old     Ending             `json:"old"`
	New     Ending             `json:"new"`
	Rules   []RuleDifference   `json:"rules"`
	Objects []ObjectDifference `json:"objects,omitempty"`
}

// Derivation is a made-up request, and all those that it stands for.
type Derivation struct {
	// Request is its text, in the short form.
	Request string `json:"request"`
	// With is a phrase for what sets its object apart: "with `spec.hostPID: true`".
	With string `json:"with,omitempty"`
	// Scope has phrases: "CREATE or UPDATE of `Pod` in `legacy-*`".
	Scope []string `json:"scope"`
}

// Ending is what becomes of a request on one side. A background scan has no decision.
type Ending struct {
	Decision Decision `json:"decision,omitempty"`
	Summary  string   `json:"summary,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// RuleDifference is what a rule did, and what the rule that takes its place does.
type RuleDifference struct {
	Old RuleAnswer `json:"old"`
	New RuleAnswer `json:"new"`
}

// RuleAnswer is one side of a RuleDifference. A side without the rule has only an Effect and a Reason.
type RuleAnswer struct {
	PolicyKind string  `json:"policyKind,omitempty"`
	Policy     string  `json:"policy,omitempty"`
	Rule       string  `json:"rule,omitempty"`
	Outcome    Outcome `json:"outcome,omitempty"`
	Status     Status  `json:"status,omitempty"`
	// Action is "deny", "warn" or "audit", for a violation or an error.
	Action string `json:"action,omitempty"`
	// Effect is a word or two for all that: "denied", "audited", "passes", "not checked".
	Effect string `json:"effect"`
	Reason string `json:"reason"`
	At     Range  `json:"at,omitzero"`
}

// ObjectDifference is the request's own object, or one that is written afterwards, from the old side to the new.
type ObjectDifference struct {
	// Title is a phrase: "the stored object", "NetworkPolicy team-a/deny-all, no longer written".
	Title string     `json:"title"`
	Diff  []DiffLine `json:"diff"`
}

// NewComparison returns one with empty lists.
func NewComparison() Comparison {
	return Comparison{Policies: []PolicyChange{}, Differences: []Difference{}, Gaps: []Remark{}, Searches: []Search{}, Folded: []Fold{}}
}

// Add appends a later part of the same comparison.
func (c *Comparison) Add(part Comparison) {
	c.Policies = append(c.Policies, part.Policies...)
	c.Differences = append(c.Differences, part.Differences...)
	c.Searches = append(c.Searches, part.Searches...)
	for _, gap := range part.Gaps {
		if !slices.Contains(c.Gaps, gap) {
			c.Gaps = append(c.Gaps, gap)
		}
	}
	for _, fold := range part.Folded {
		c.Fold(fold.Reason, fold.Count)
	}
	c.Given += part.Given
	c.Derived += part.Derived
}

// Fold counts some requests whose difference has no effect.
func (c *Comparison) Fold(reason string, count int) {
	for i := range c.Folded {
		if c.Folded[i].Reason == reason {
			c.Folded[i].Count += count
			return
		}
	}
	c.Folded = append(c.Folded, Fold{reason, count})
}
