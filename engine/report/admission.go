package report

// Decision answers "would the cluster let this request in?".
type Decision string

// The decisions.
const (
	DecisionAllowed Decision = "allowed"
	DecisionDenied  Decision = "denied"
	DecisionUnknown Decision = "unknown" // something that cannot be told from here could change it
)

// Admission is what becomes of one request as a whole.
type Admission struct {
	// Decision is absent for a background scan.
	Decision Decision `json:"decision,omitempty"`
	// Summary is one sentence that gives the reason for the decision.
	Summary string `json:"summary,omitempty"`
	// DecidedBy counts Report.Rules: those that deny the request, or that leave the decision unknown.
	DecidedBy []int `json:"decidedBy,omitempty"`
	// Message is what kubectl prints when the request is denied.
	Message string `json:"message,omitempty"`
	// Warnings are those of policies, as kubectl prints them.
	Warnings []string `json:"warnings,omitempty"`
	// Object is the object as the validations see it. It is absent on DELETE.
	Object any `json:"object,omitempty"`
	// Generated are the objects that would be created or changed afterwards. A denied request has none.
	Generated []any `json:"generated,omitempty"`
	// Afterwards describes each item of Generated, in the same order.
	Afterwards []Afterward `json:"afterwards,omitempty"`
	// Way lists what changed the object, in order.
	Way []Stop `json:"way,omitempty"`
	// Notes say where the way could mislead: an order that is arbitrary, a change that is not shown.
	Notes []Note `json:"notes,omitempty"`
}

// Stop is one place on a request's way where its object changes.
type Stop struct {
	By Writer `json:"by"`
	// Summary counts the changes: "+14 defaults", "+1 label".
	Summary string `json:"summary"`
	// Again is set for the second round, after a mutation has made the API server start over.
	Again bool `json:"again,omitempty"`
	// Dropped is set if the changes are thrown away, because a rule of the same policy has failed.
	Dropped bool `json:"dropped,omitempty"`
	// Diff is the change as lines of YAML. Only a report with traces has it.
	Diff []DiffLine `json:"diff,omitempty"`
}

// Afterward is one object that a rule makes the background controller create or change.
type Afterward struct {
	By Writer `json:"by"`
	// Title is the kind and the name: "NetworkPolicy team-a/deny-all".
	Title string `json:"title"`
	// Summary is "created", or counts the changes to an object that is there: "+1 label".
	Summary string `json:"summary"`
	// Diff is the new object, or the change, as lines of YAML. Only a report with traces has it.
	Diff []DiffLine `json:"diff,omitempty"`
}

// DiffMark says what a change does to a line.
type DiffMark string

// The marks.
const (
	DiffAdded   DiffMark = "added"
	DiffRemoved DiffMark = "removed"
	DiffKept    DiffMark = "kept" // it only shows where the others are
	DiffCut     DiffMark = "cut"  // it stands for the lines that a long diff leaves out
)

// DiffLine is one line of an object's YAML, with its indentation.
type DiffLine struct {
	Mark DiffMark `json:"mark"`
	Text string   `json:"text"`
	// At is where the value is written, in the request or in a mutation.
	At Range `json:"at,omitzero"`
}
