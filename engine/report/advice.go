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

// Coverage is a map of where a rule holds. Each cell is the evaluation of one request.
type Coverage struct {
	// Sentence is the rule's selection in English.
	Sentence string `json:"sentence"`
	// Namespaces and Requesters are the rows and the columns of every panel.
	Namespaces []Axis  `json:"namespaces"`
	Requesters []Axis  `json:"requesters"`
	Panels     []Panel `json:"panels"`
	// Holes are sentences on what gets past the rule.
	Holes []string `json:"holes"`
	// Comparison sums up how a second rule differs, if one was asked for.
	Comparison string `json:"comparison,omitempty"`
}

// Axis is one namespace or one requester of a coverage map.
type Axis struct {
	Label string `json:"label"`
	// Note says why it is on the map: "created tomorrow".
	Note string `json:"note,omitempty"`
}

// Panel is the part of a coverage map for one operation on one kind or subresource.
type Panel struct {
	Kind      string `json:"kind"`
	Operation string `json:"operation"`
	// Rows has a row for each namespace, or a single one if ClusterScoped, with a cell for each requester.
	Rows          [][]Cell `json:"rows"`
	ClusterScoped bool     `json:"clusterScoped,omitempty"`
}

// Cell is the answer for one request, with a rule and its autogen rules taken as one.
type Cell struct {
	// ID asks for the cell's request.
	ID      int     `json:"id"`
	Outcome Outcome `json:"outcome"`
	Summary string  `json:"summary"`
	// Other is the outcome of the second rule, and Differs is set if only one of the two applies.
	Other   Outcome `json:"other,omitempty"`
	Differs bool    `json:"differs,omitempty"`
}
