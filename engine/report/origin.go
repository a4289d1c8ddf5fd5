package report

// WriterKind says who, other than the user, can write a value of an object.
type WriterKind string

// The kinds of writer.
const (
	WriterAPIServer WriterKind = "api-server"
	WriterMutation  WriterKind = "mutation"
)

// Writer is the API server, or a mutation.
type Writer struct {
	Kind WriterKind `json:"kind"`
	// Name is "API server", or a policy and its rule: "tag/add-tier".
	Name string `json:"name"`
	// RuleIndex counts Report.Rules. It is set for a mutation.
	RuleIndex *int `json:"ruleIndex,omitempty"`
	// At is where the mutation is written.
	At Range `json:"at,omitzero"`
}

// OriginAction is what a writer has done to a field.
type OriginAction string

// The actions.
const (
	OriginAdded   OriginAction = "added"
	OriginChanged OriginAction = "changed"
	OriginRemoved OriginAction = "removed"
)

// Origin says who gave a field of an object its value, or took the field away.
type Origin struct {
	Action OriginAction `json:"action"`
	Field  string       `json:"field"`
	// Item is the name of an item of the list Field, if the origin is that item's.
	Item string `json:"item,omitempty"`
	// Value is empty for a map or a list.
	Value string  `json:"value,omitempty"`
	By    *Writer `json:"by"`
	// At is the mutation's line, or what the user wrote and the API server has changed.
	At Range `json:"at,omitzero"`
}
