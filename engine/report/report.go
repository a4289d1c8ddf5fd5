package report

import "strings"

const (
	// Version is the version of the report's format.
	Version = 1
	// Target is the release whose behaviour the engine follows.
	Target = "kyverno v1.19.1"
)

// Outcome answers "does this rule apply to this request?".
type Outcome string

// The outcomes, in their order of precedence.
const (
	OutcomeInvalidPolicy Outcome = "invalid-policy"
	OutcomeNotMatched    Outcome = "not-matched"
	OutcomeExcluded      Outcome = "excluded"
	OutcomeNotSent       Outcome = "not-sent"
	OutcomeFiltered      Outcome = "filtered"
	OutcomeNotReached    Outcome = "not-reached"
	OutcomeError         Outcome = "error"
	OutcomeUnknown       Outcome = "unknown"
	OutcomeSkipped       Outcome = "skipped"
	OutcomeExcepted      Outcome = "excepted"
	OutcomeApplies       Outcome = "applies"
)

// Status answers "does the object pass?", for a rule that applies.
type Status string

// The statuses, in Kyverno's own words where it has one.
const (
	StatusPass    Status = "pass" // for a mutation: it changed something
	StatusFail    Status = "fail"
	StatusSkip    Status = "skip"
	StatusError   Status = "error"
	StatusNone    Status = "none" // Kyverno records no result
	StatusUnknown Status = "unknown"
)

// Delivery says what happens to a request before Kyverno's engine, whatever the rule says.
type Delivery string

// The deliveries.
const (
	DeliveryNotSent   Delivery = "not-sent"
	DeliveryFiltered  Delivery = "filtered"
	DeliveryDelivered Delivery = "delivered"
)

// Report is the answer for a scenario.
type Report struct {
	Version  int       `json:"version"`
	Target   string    `json:"target"`
	Results  []Result  `json:"results"`
	Problems []Problem `json:"problems"`
	// Admissions has one entry for each request.
	Admissions []Admission `json:"admissions"`
	// Requests describes what Result.Request counts.
	Requests []RequestInfo `json:"requests"`
	// Rules describes what Result.RuleIndex counts. Results holds one for each, for each request.
	Rules []RuleInfo `json:"rules"`
	// NamedRule counts Rules. It is the rule that a denial or a report names, if one was pasted.
	NamedRule *int `json:"namedRule,omitempty"`
	// Unreadable lists the texts that could not be read, so that there are no results.
	Unreadable []Source `json:"unreadable,omitempty"`
	// NeedsExtension is set, and the rest is not to be used, if the engine lacks CEL, Pod Security or x509_decode
	// and the scenario needs it.
	NeedsExtension bool `json:"-"`
}

// RequestInfo is a request after its defaults are filled in.
type RequestInfo struct {
	// Title is a short description: "CREATE Deployment team-a/web".
	Title       string `json:"title"`
	Operation   string `json:"operation"`
	Kind        string `json:"kind"`
	SubResource string `json:"subResource,omitempty"`
	Namespace   string `json:"namespace,omitempty"`
	Name        string `json:"name,omitempty"`
	Username    string `json:"username,omitempty"`
	Background  bool   `json:"background,omitempty"`
	At          Range  `json:"at,omitzero"`
}

// RuleInfo is a written rule, a generated rule, or a CEL policy.
type RuleInfo struct {
	PolicyKind string `json:"policyKind"`
	Policy     string `json:"policy"`
	Rule       string `json:"rule"`
	// Origin is the index of the written rule that this one comes from: its own, unless autogen made it.
	Origin int `json:"origin"`
	// Type is "validate", "mutate", "mutate-existing", "generate" or "verifyImages".
	Type string `json:"type,omitempty"`
	At   Range  `json:"at,omitzero"`
}

// Title names the rule after its policy: "tag/add-tier".
func (r RuleInfo) Title() string { return strings.TrimSuffix(r.Policy+"/"+r.Rule, "/") }

// Installation is what the policies and the settings make of the cluster.
type Installation struct {
	// Webhooks is the resulting webhook configuration, as YAML.
	Webhooks string `json:"webhooks"`
	// Settings are the keys of Kyverno's ConfigMap and the flags that take part in an answer.
	Settings []Setting `json:"settings"`
}

// Setting is one key of Kyverno's ConfigMap, or one flag.
type Setting struct {
	Key       string `json:"key"`
	HelmValue string `json:"helmValue"`
	Value     string `json:"value"`
	// From says where the value is from: "the chart's defaults", "your Helm values".
	From string `json:"from"`
	At   Range  `json:"at,omitzero"`
}
