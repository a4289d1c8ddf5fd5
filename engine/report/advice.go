package report

// Flip is a small change after which a result has another outcome, or another status. It has been evaluated.
type Flip struct {
	// Title is a sentence without its full stop: "It would apply if the namespace were `team-a`".
	Title   string  `json:"title"`
	Outcome Outcome `json:"outcome"`
	// Status is set if the rule applies after the change.
	Status   Status   `json:"status,omitempty"`
	Scenario Scenario `json:"scenario"`
	// Changed lists the texts that differ.
	Changed []Source `json:"changed"`
}
