package assist

import (
	"strings"

	"whymatch/engine/report"
)

// describeScalar is for a key or a value that is more than a word: an anchor, a pattern, a control's name.
func describeScalar(p place, c Cursor) Suggestions {
	typed, rest, isKey := p.scalarAround()
	item := Item{Label: typed + rest}
	if o := p.overlay(); o != nil && (isKey && p.key || !isKey && p.value) {
		item.Help = o.help(item.Label, isKey)
	} else if p.endsWith("controlName") {
		item.Help = fieldValues.at(p.path).Get(item.Label).Str()
	}
	if item.Help == "" || strings.Contains(typed, "\n") {
		return Suggestions{}
	}
	return Suggestions{At: c.around(report.Width(typed), report.Width(rest)), Items: []Item{item}}
}

// scalarAround returns the two parts of the scalar at the cursor.
func (p place) scalarAround() (typed, rest string, isKey bool) {
	if p.quote != 0 {
		rest, after, _ := strings.Cut(p.after, string(p.quote))
		return p.typed, rest, strings.HasPrefix(after, ":")
	}
	rest, _, _ = strings.Cut(p.after, " #")
	if end := strings.IndexAny(rest, ",]}"); end >= 0 && p.inFlow {
		rest = rest[:end]
	}
	rest, _, isKey = strings.Cut(strings.TrimSuffix(rest, "\r")+" ", ": ")
	return p.typed, strings.TrimRight(rest, " "), isKey
}
