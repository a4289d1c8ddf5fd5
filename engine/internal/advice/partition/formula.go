package partition

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

// atom is one test of a request: a constraint that is not negated.
type atom struct {
	report.Constraint
	id int
}

// atoms holds each test once, so that two gates that make the same test do not split twice.
type atoms map[string]*atom

func (known atoms) test(field report.Field, key string, patterns ...string) formula {
	if len(patterns) == 0 {
		return never
	}
	if (field == report.FieldNamespace || field == report.FieldName || field == report.FieldUsername) && slices.Contains(patterns, "*") {
		return always
	}
	patterns = Union(nil, patterns)
	text := string(field) + "\n" + key + "\n" + strings.Join(patterns, "\n")
	if known[text] == nil {
		known[text] = &atom{report.Constraint{Field: field, Key: key, Values: patterns}, len(known)}
	}
	return formula{literal: literal{known[text], true}}
}

// literal is a test with its answer.
type literal struct {
	*atom
	holds bool
}

func (l literal) opposite() literal { return literal{l.atom, !l.holds} }

func (l literal) constraint() report.Constraint {
	c := l.Constraint
	c.Negated = !l.holds
	return c
}

// formula is a literal, or else all or any of its parts.
type formula struct {
	literal
	isAny bool
	parts []formula
}

var always, never = formula{}, formula{isAny: true}

func constant(holds bool) formula { return formula{isAny: !holds} }

func (f formula) is(holds bool) bool { return f.atom == nil && len(f.parts) == 0 && f.isAny != holds }

func allOf(parts ...formula) formula { return group(false, parts) }

func anyOf(parts ...formula) formula { return group(true, parts) }

func group(isAny bool, parts []formula) formula {
	f := formula{isAny: isAny}
	for _, part := range parts {
		if part.is(isAny) {
			return part
		}
		if !part.is(!isAny) {
			f.parts = append(f.parts, part)
		}
	}
	return f
}

func not(f formula) formula {
	if f.atom != nil {
		return formula{literal: f.opposite()}
	}
	return formula{isAny: !f.isAny, parts: collect.Map(f.parts, not)}
}

// box is the requests that some literals hold for.
type box struct {
	literals []literal
	// verdicts has an item for each atom, by its id.
	verdicts []verdict
}

type verdict uint8

const (
	open verdict = iota
	yes
	no
)

func verdictOf(holds bool) verdict {
	if holds {
		return yes
	}
	return no
}

func (b *box) add(l literal) {
	b.literals = append(b.literals, l)
	b.verdicts[l.id] = verdictOf(l.holds)
}

// decide evaluates a formula. If the box leaves it open, next is a literal that brings it nearer to holding.
func (b *box) decide(f formula) (v verdict, next literal) {
	if f.atom != nil {
		if b.verdicts[f.id] == open {
			return open, f.literal
		}
		return verdictOf(b.verdicts[f.id] == verdictOf(f.holds)), next
	}
	v = verdictOf(!f.isAny)
	for _, part := range f.parts {
		switch own, first := b.decide(part); {
		case own == verdictOf(f.isAny):
			return own, next
		case own == open && v != open:
			v = open
			next = first
		}
	}
	return v, next
}

// reason returns literals of the box that are enough for a formula which holds in it.
func (b *box) reason(f formula) (literals []literal) {
	if f.atom != nil {
		return []literal{f.literal}
	}
	for _, part := range f.parts {
		if v, _ := b.decide(part); v != yes {
			continue
		}
		literals = append(literals, b.reason(part)...)
		if f.isAny {
			break
		}
	}
	return literals
}

func (f formula) walk(visit func(*atom)) {
	if f.atom != nil {
		visit(f.atom)
	}
	for _, part := range f.parts {
		part.walk(visit)
	}
}
