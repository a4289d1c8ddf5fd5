package report

// Result is the answer for one rule and one request.
type Result struct {
	Request    int      `json:"request"`
	RuleIndex  int      `json:"ruleIndex"`
	PolicyKind string   `json:"policyKind"`
	Policy     string   `json:"policy"`
	Rule       string   `json:"rule"`
	Outcome    Outcome  `json:"outcome"`
	Delivery   Delivery `json:"delivery,omitempty"`
	// Status is set when the outcome is "applies".
	Status Status `json:"status,omitempty"`
	// Message is the text that Kyverno gives for a violation.
	Message string `json:"message,omitempty"`
	// Summary is one sentence that gives the reason.
	Summary string `json:"summary"`
	// At is the place that decided it. It is absent when a default of the cluster did.
	At Range `json:"at,omitzero"`
	// StatusSummary is one sentence that gives the reason for the status, and StatusAt is its place.
	StatusSummary string `json:"statusSummary,omitempty"`
	StatusAt      Range  `json:"statusAt,omitzero"`
	// PastLimit is set when the outcome or the status is unknown because of a limit of whymatch, and not for lack of data.
	PastLimit bool `json:"pastLimit,omitempty"`
	// Secondary is set when the written rule, or another generated from it, concerns this request more.
	// Exactly one of a rule and its autogen rules is not secondary.
	Secondary bool   `json:"secondary,omitempty"`
	Trace     *Trace `json:"trace,omitempty"`
}

// DeliveryUnknown is the delivery where a limit of whymatch keeps it from being known. The outcome
// is then unknown too.
const DeliveryUnknown Delivery = "unknown"

// Trace is the whole explanation of a result.
type Trace struct {
	// Stages are in the order in which a request meets them.
	Stages []Stage `json:"stages"`
	// Recorded says what a cluster would record, as a sentence.
	Recorded string `json:"recorded"`
	// Reported is the result that a policy report gets, if it gets one.
	Reported Entry `json:"-"`
	// WouldBe is what the checks of a refused policy would have said, with its reason.
	WouldBe        Outcome `json:"wouldBe,omitempty"`
	WouldBeSummary string  `json:"wouldBeSummary,omitempty"`
	// Assumptions are the defaults that a deciding check read. Each says how to give the real value.
	Assumptions []Note `json:"assumptions,omitempty"`
	// Notes are remedies, near misses, and ways in which the outcome could mislead.
	Notes []Note `json:"notes,omitempty"`
	// Origins say who wrote the values that decided, where that is not the user. Each leads to its line.
	Origins []Note `json:"origins,omitempty"`
	// Enforcement says whether a violation or an error blocks the request. Only for "applies" and "error".
	Enforcement *Note `json:"enforcement,omitempty"`
	// ClusterChecks are what only a cluster knows, each with its command. Only for "applies".
	ClusterChecks []Note `json:"clusterChecks,omitempty"`
	// Generated is an autogen rule's selection and preconditions after rewriting, as YAML.
	Generated string `json:"generated,omitempty"`
}

// StageName names one stretch of a request's way to a rule's body.
type StageName string

// The stages.
const (
	StageInstall       StageName = "install"
	StageSent          StageName = "sent"
	StageFilters       StageName = "filters"
	StageMatch         StageName = "match"
	StageExclude       StageName = "exclude"
	StageApplyRules    StageName = "applyRules"
	StagePreconditions StageName = "preconditions"
	StageExceptions    StageName = "exceptions"
	StageBody          StageName = "body"
)

// StageState says what a stage does to the request.
type StageState string

// The states of a stage.
const (
	StatePassed     StageState = "passed"
	StateStopped    StageState = "stopped"
	StateFailed     StageState = "failed"  // the object fails the body
	StateSkipped    StageState = "skipped" // the body does not judge it, or has nothing to change
	StateUnknown    StageState = "unknown"
	StateError      StageState = "error"
	StateEmpty      StageState = "empty"       // nothing is written for it, so the request goes on
	StateNotReached StageState = "not-reached" // it was not evaluated
)

// Stage is one cell of the strip. Several can be stopped; one at most is deciding.
type Stage struct {
	Name StageName `json:"name"`
	// Label is the word to show: "preconditions", or "matchConditions" for a CEL policy.
	Label string     `json:"label"`
	State StageState `json:"state"`
	// Deciding is set on the stage that gave the outcome. For "applies" none is.
	Deciding bool `json:"deciding,omitempty"`
	// Step is absent when the stage is empty or was not reached.
	Step *Step `json:"step,omitempty"`
}

// Note is a sentence or two beside a result.
type Note struct {
	Code string `json:"code"`
	Text string `json:"text"`
	At   Range  `json:"at,omitzero"`
	// Command is a shell command to copy. Values from the user are quoted in it.
	Command string `json:"command,omitempty"`
	// Snippet is YAML to copy.
	Snippet string `json:"snippet,omitempty"`
	Fixes   []Fix  `json:"fixes,omitempty"`
}

// OutcomeIfInstalled looks past a refusal of the policy, which no request can change. It needs the trace.
func (r Result) OutcomeIfInstalled() Outcome {
	if r.Outcome == OutcomeInvalidPolicy {
		return r.Trace.WouldBe
	}
	return r.Outcome
}
