// Package report holds the types that cross the engine's boundary. Their JSON names are public:
// fields may be added, never renamed or removed.
package report

// Source names one of a scenario's three texts.
type Source string

// The three texts.
const (
	SourcePolicy  Source = "policy"
	SourceRequest Source = "request"
	SourceCluster Source = "cluster"
)

// Sources lists the three texts, in their order.
var Sources = []Source{SourcePolicy, SourceRequest, SourceCluster}

// Scenario is the engine's input: three YAML texts.
type Scenario struct {
	Policy  string `json:"policy"`
	Request string `json:"request"`
	Cluster string `json:"cluster"`
}

// Text returns the text that source names.
func (s Scenario) Text(source Source) string { return *s.field(source) }

// WithText returns the scenario with one text replaced.
func (s Scenario) WithText(source Source, text string) Scenario {
	*s.field(source) = text
	return s
}

func (s *Scenario) field(source Source) *string {
	switch source {
	case SourcePolicy:
		return &s.Policy
	case SourceRequest:
		return &s.Request
	default:
		return &s.Cluster
	}
}

// Range is a stretch of one text. Lines and columns count from 1, columns in UTF-16 units, and the
// end is exclusive. The zero Range is nowhere: the value was a default, or was derived.
type Range struct {
	Source    Source `json:"source"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

// IsZero reports whether r is nowhere.
func (r Range) IsZero() bool { return r.Line == 0 }

// Or returns r, or fallback if r is nowhere.
func (r Range) Or(fallback Range) Range {
	if r.IsZero() {
		return fallback
	}
	return r
}

// Through returns the range from the start of r to the end of last.
func (r Range) Through(last Range) Range {
	r.EndLine, r.EndColumn = last.EndLine, last.EndColumn
	return r
}

// Contains reports whether all of inner is in r.
func (r Range) Contains(inner Range) bool {
	return !r.IsZero() && r.Source == inner.Source &&
		(r.Line < inner.Line || r.Line == inner.Line && r.Column <= inner.Column) &&
		(r.EndLine > inner.EndLine || r.EndLine == inner.EndLine && r.EndColumn >= inner.EndColumn)
}

// Start returns the empty range at the start of r.
func (r Range) Start() Range {
	r.EndLine, r.EndColumn = r.Line, r.Column
	return r
}

// End returns the empty range at the end of r.
func (r Range) End() Range {
	r.Line, r.Column = r.EndLine, r.EndColumn
	return r
}

// Edit replaces a range with new text. An empty range inserts.
type Edit struct {
	Range
	Text string `json:"text"`
}

// Fix is a set of edits that do not overlap, all relative to the same texts.
type Fix struct {
	Title string `json:"title"`
	Edits []Edit `json:"edits"`
	// Verb and Object are the two parts of the title, for other sentences about the fix.
	Verb   string `json:"-"`
	Object string `json:"-"`
}

// Fixes returns the fix with a title such as "Remove" and "the selector", or none if there are no edits.
func Fixes(verb, object string, edits []Edit) []Fix {
	if len(edits) == 0 {
		return nil
	}
	return []Fix{{Title: verb + " " + object, Edits: edits, Verb: verb, Object: object}}
}
