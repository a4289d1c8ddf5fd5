package report

// Field is a part of a request that a Constraint is about.
type Field string

// The fields. All are read from the request as the API server has received it.
const (
	// FieldResource is `GROUP/VERSION/KIND/SUBRESOURCE`. Each part is compared alone, and the plural can stand for the kind.
	FieldResource  Field = "resource"
	FieldOperation Field = "operation"
	// FieldNamespace is empty for a cluster-scoped kind, and a Namespace's own name.
	FieldNamespace      Field = "namespace"
	FieldNamespaceLabel Field = "namespaceLabel"
	FieldName           Field = "name"
	FieldLabel          Field = "label"
	// FieldOldLabel is a label of the old object of an UPDATE, or else of the only object.
	FieldOldLabel    Field = "oldLabel"
	FieldAnnotation  Field = "annotation"
	FieldUsername    Field = "username"
	FieldGroup       Field = "group"
	FieldRole        Field = "role"
	FieldClusterRole Field = "clusterRole"
	// FieldDryRun is "true" or "false".
	FieldDryRun Field = "dryRun"
	// FieldCheck stands for what only an evaluation can tell: the check that is written At, such as a
	// precondition, stops the request. Without a place, it is any check of the StepKinds in Values.
	FieldCheck Field = "check"
)

// Constraint holds for a request whose field has a value that one of the wildcard patterns in
// Values matches. Negated, it holds if the field has none.
type Constraint struct {
	Field Field `json:"field"`
	// Key is a pattern for the key of a label or an annotation.
	Key     string   `json:"key,omitempty"`
	Values  []string `json:"values,omitempty"`
	Negated bool     `json:"negated,omitempty"`
	At      Range    `json:"at,omitzero"`
}
