package report

// Coverage says where a rule holds, with its autogen rules taken as one. An admission request that
// gets past the rule falls under one of the Holes, or else under one of the Gaps.
type Coverage struct {
	// Sentence is the rule's selection in English.
	Sentence string `json:"sentence"`
	Rows     []Row  `json:"rows"`
	Holes    []Hole `json:"holes"`
	// Undecided are requests that end in an error or in "unknown", one for each place that does that.
	Undecided []Example `json:"undecided"`
	Gaps      []Gap     `json:"gaps"`
	// Evaluations counts the requests that were evaluated.
	Evaluations int `json:"evaluations"`
}

// Example is a request that has been evaluated, with the rule's answer.
type Example struct {
	// Title names it: "CREATE of `Pod` in `team-a`".
	Title string `json:"title"`
	// Request is YAML in the short form.
	Request string  `json:"request"`
	Outcome Outcome `json:"outcome"`
	Summary string  `json:"summary"`
	At      Range   `json:"at,omitzero"`
}

// Row is the kinds and subresources that answer alike on each operation.
type Row struct {
	// Kinds is empty for the row that stands for every kind which has none.
	Kinds []string `json:"kinds"`
	Cells []Cell   `json:"cells"`
}

// Cell has the request that gets furthest, of those for one operation.
type Cell struct {
	Operation string  `json:"operation"`
	Example   Example `json:"example"`
}

// Cause says whose doing a hole is.
type Cause string

// The causes, in the order of the holes.
const (
	CauseRule      Cause = "rule" // its policy and bindings too
	CauseException Cause = "exception"
	CauseCluster   Cause = "cluster" // Kyverno's settings
	CauseScope     Cause = "scope"   // whole kinds and operations
)

// Hole is the requests that get past a rule for one reason.
type Hole struct {
	// Title describes them: "Anything in `kube-system`".
	Title string `json:"title"`
	Cause Cause  `json:"cause"`
	// Cases describe them exactly. A request is in the hole if it meets all constraints of one case.
	Cases   [][]Constraint `json:"cases"`
	Example Example        `json:"example"`
}

// Gap is something that was not explored.
type Gap struct {
	// Text is a sentence that names it.
	Text string `json:"text"`
	// Constraints describe the requests that it is about.
	Constraints []Constraint `json:"constraints"`
	At          Range        `json:"at,omitzero"`
}
