package suite

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Verdict says whether an expectation holds for a resource.
type Verdict string

// The verdicts. Only the first lets a test pass.
const (
	Met      Verdict = "met"
	NotMet   Verdict = "not-met"
	Unjudged Verdict = "unjudged"
)

// Reason is why a row has its verdict.
type Reason string

// The reasons of a row that is met. Only with the first has anything been compared.
const (
	ReasonOK Reason = "ok"
	// ReasonExcluded is for a rule that has no result. The CLI passes that, whatever is expected.
	ReasonExcluded Reason = "excluded"
	// ReasonInvalidPolicy is for a policy that Kyverno refuses. The CLI passes that too.
	ReasonInvalidPolicy Reason = "invalid-policy"
	// ReasonNotCompared is for a resource that `patchedResources` lacks. The CLI prints no row for it.
	ReasonNotCompared Reason = "not-compared"
)

// The reasons of a row that is not met.
const (
	ReasonWrongResult Reason = "wrong-result"
	// ReasonNotFound is for a policy that gives no answer at all for the resource.
	ReasonNotFound     Reason = "not-found"
	ReasonResourceDiff Reason = "resource-diff"
	// ReasonResourceError is for an expected object that cannot be read.
	ReasonResourceError Reason = "resource-error"
)

// The reasons of a row that cannot be judged.
const (
	// ReasonUnknown is for a result that needs a registry or a network, or is past a limit.
	ReasonUnknown Reason = "unknown"
	// ReasonUnsupported is for a kind of policy or of input that whymatch does not run.
	ReasonUnsupported Reason = "unsupported"
)

// Row is one expectation, held against one result for one resource.
type Row struct {
	// At is where the expectation names the resource, or else where it starts.
	At Place `json:"at"`
	// Expectation counts the test's `results`.
	Expectation int `json:"expectation"`
	// Policy is as the expectation has it. Rule is that of the result, which may be an autogen
	// rule, or else the expectation's.
	Policy   string   `json:"policy"`
	Rule     string   `json:"rule,omitempty"`
	Resource Resource `json:"resource"`
	// IsUnnamed is set if the expectation names resources and the test has none of them. The CLI
	// then holds it against all.
	IsUnnamed bool `json:"unnamed,omitempty"`
	// NamedRule is the rule as the expectation has it.
	NamedRule string `json:"namedRule,omitempty"`
	// IsOfAll is set if the expectation has no names under `resources`.
	IsOfAll bool `json:"-"`
	// Written is the generated object or the changed target that the row is about, or nil.
	Written *Resource `json:"written,omitempty"`
	// Want and Got are `pass`, `fail`, `warn`, `error` or `skip`. Got is empty if there is no result.
	Want    string  `json:"want"`
	Got     string  `json:"got,omitempty"`
	Verdict Verdict `json:"verdict"`
	Reason  Reason  `json:"reason"`
	// Detail is a sentence that says what the result behind the row does not. It can be empty.
	Detail string `json:"detail,omitempty"`
	// Diff leads from the object at Expected to the actual one: what is removed is only expected.
	Diff []report.DiffLine `json:"diff,omitempty"`
	// Expected is the object that the actual one was compared with. It is zero if none was.
	Expected Place `json:"expected,omitzero"`
	// Actual is the CLI's object, if it has been found equal to an expected one.
	Actual *yamlnode.Node `json:"-"`
	// GeneratesNothing is set if the expectation names a generated object, and there is none to compare.
	GeneratesNothing bool `json:"-"`
	// Case counts Result.Cases, and Request the requests of that. Request is -1 for what is no request.
	Case    int `json:"case"`
	Request int `json:"request"`
	// Result is the one behind the row, without its trace, and Index is its place in the case's
	// report. For a rule with no result it is the one that says why. They are nil and -1 if the
	// test has no such policy or rule.
	Result *report.Result `json:"result,omitempty"`
	Index  int            `json:"index"`
}

var reasonWords = map[Reason]string{
	ReasonOK: "Ok", ReasonExcluded: "Excluded", ReasonInvalidPolicy: "Invalid Policy", ReasonNotCompared: "Not compared",
	ReasonNotFound: "Not found", ReasonResourceDiff: "Resource diff", ReasonResourceError: "Resource error",
	ReasonUnknown: "Cannot be judged", ReasonUnsupported: "Cannot be judged",
}

// ReasonText is the reason in the CLI's words, where it has some: "Ok", "Want pass, got fail".
func (r Row) ReasonText() string {
	if r.Reason == ReasonWrongResult {
		return "Want " + r.Want + ", got " + r.Got
	}
	return reasonWords[r.Reason]
}

// Resource names an object. A payload has only a name, which is that of its file.
type Resource struct {
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind,omitempty"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
}

// String is the CLI's form: "apps/v1/Deployment/shop/web".
func (r Resource) String() string {
	if r.Kind == "" {
		return r.Name
	}
	return r.APIVersion + "/" + r.Kind + "/" + r.Namespace + "/" + r.Name
}

// Title is the short form: "Deployment shop/web".
func (r Resource) Title() string {
	switch {
	case r.Kind == "":
		return r.Name
	case r.Namespace == "":
		return r.Kind + " " + r.Name
	}
	return r.Kind + " " + r.Namespace + "/" + r.Name
}
