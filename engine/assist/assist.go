// Package assist helps with editing a scenario: completion, hover help and changes to a request.
package assist

import (
	"slices"
	"strings"

	"whymatch/engine/report"
)

// Cursor is a place in one of a scenario's texts, counted as in a report.Range.
type Cursor struct {
	Source report.Source `json:"source"`
	Line   int           `json:"line"`
	Column int           `json:"column"`
}

// Item is a word that fits at a place.
type Item struct {
	Label string `json:"label"`
	// Insert is the text to write, where that is more than the label.
	Insert string `json:"insert,omitempty"`
	// Brief is a word or two for the list of items. Detail is a signature, an example or a value.
	Brief  string `json:"brief,omitempty"`
	Detail string `json:"detail,omitempty"`
	Help   string `json:"help,omitempty"`
	// Common items go before the others.
	Common bool `json:"common,omitempty"`
}

// Suggestions are the items that can stand in a range. The caller narrows them to what was typed.
type Suggestions struct {
	At    report.Range `json:"at"`
	Items []Item       `json:"items,omitempty"`
}

// Complete returns what can be written in place of the word that ends at the cursor.
func Complete(s report.Scenario, c Cursor) Suggestions {
	word, items := suggest(s, c.Source, report.Offset(s.Text(c.Source), c.Line, c.Column))
	return Suggestions{At: c.around(len(word), 0), Items: items}
}

// Describe returns the word under the cursor, if there is something to say of it.
func Describe(s report.Scenario, c Cursor) Suggestions {
	text := s.Text(c.Source)
	offset := report.Offset(text, c.Line, c.Column)
	if found := describeScalar(placeAt(s, c.Source, offset), c); found.Items != nil {
		return found
	}
	// A word ends sooner in an expression than in a kind such as apps/v1/Deployment.
	for _, letters := range []string{identifierLetters, nameLetters} {
		rest := len(text[offset:]) - len(strings.TrimLeft(text[offset:], letters))
		word, items := suggest(s, c.Source, offset+rest)
		i := slices.IndexFunc(items, func(item Item) bool { return item.Label == word && item.Help+item.Detail != "" })
		if i >= 0 && len(word) >= rest && !continues(text[offset+rest:]) {
			return Suggestions{At: c.around(len(word)-rest, rest), Items: items[i : i+1]}
		}
	}
	return Suggestions{}
}

// Words are ASCII, so their bytes are columns.
const (
	identifierLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	nameLetters       = identifierLetters + "./-*"
)

func continues(rest string) bool { return strings.HasPrefix(rest, "/") }

func lastWord(text, letters string) string { return text[len(strings.TrimRight(text, letters)):] }

func (c Cursor) around(before, after int) report.Range {
	return report.Range{Source: c.Source, Line: c.Line, Column: c.Column - before, EndLine: c.Line, EndColumn: c.Column + after}
}

// place is all that is known of where a word is being typed.
type place struct {
	site
	scenario report.Scenario
	source   report.Source
	// before is the document up to the cursor.
	document, before string
	// after is the rest of the line.
	after string
}

func placeAt(s report.Scenario, source report.Source, offset int) place {
	text := s.Text(source)
	from, to := documentAround(text, offset)
	p := place{site: siteAfter(text[from:offset]), scenario: s, source: source, document: text[from:to], before: text[from:offset]}
	p.after, _, _ = strings.Cut(text[offset:to], "\n")
	if len(p.path) > 0 && p.path[0] == "items" { // a List
		p.path = p.path[1:]
	}
	return p
}

func suggest(s report.Scenario, source report.Source, offset int) (word string, items []Item) {
	p := placeAt(s, source, offset)
	if language, code, ok := p.expression(); ok {
		return lastWord(code, identifierLetters), language.complete(p, code)
	}
	word = lastWord(p.typed, nameLetters)
	if o := p.overlay(); o != nil {
		return word, o.complete(p, word)
	}
	if p.endsWith("controlName") { // the only names with spaces
		word = lastWord(p.typed, nameLetters+" ")
	}
	if word != p.typed {
		return "", nil
	}
	if p.key {
		items = append(p.fields(), p.wholePolicies()...)
	}
	if p.value && len(items) == 0 {
		items = p.values()
	}
	return word, items
}
