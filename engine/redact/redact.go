// Package redact replaces the secrets in a scenario with placeholders, so that it can be passed on.
// Every line keeps its number, and a text that was YAML or JSON stays so.
package redact

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// withheldText takes the place of a text in which secrets cannot be told from the rest.
const withheldText = "# " + placeholderPrefix + "TEXT: it was not valid YAML, and may have held a secret.\n"

// Redaction is a scenario without the secrets that were found in it.
type Redaction struct {
	Scenario report.Scenario `json:"scenario"`
	Replaced []Replacement   `json:"replaced"`
	// Withheld lists the texts that were left out whole, because they may hold a secret and cannot be parsed.
	Withheld []report.Source `json:"withheld"`
}

// Redactor redacts one scenario after another, and searches only the documents that have changed.
type Redactor struct {
	// AnySize lifts the limit on a text's length.
	AnySize bool

	recent, current map[searched]survey
}

type searched struct {
	text     string
	inPolicy bool
}

// Redact gives equal values equal placeholders, so a rule that compares two of them sees no change.
func (r *Redactor) Redact(s report.Scenario) Redaction {
	r.recent = r.current
	r.current = map[searched]survey{}
	surveys := map[report.Source]survey{}
	var whole survey
	for _, source := range report.Sources {
		surveys[source] = r.survey(s.Text(source), source == report.SourcePolicy)
		whole.add(surveys[source], 0)
	}
	copies := newCopies(whole)
	placeholders := newPlaceholders(s, whole.secrets)

	out := Redaction{Scenario: s, Replaced: []Replacement{}, Withheld: []report.Source{}}
	for _, source := range report.Sources {
		text := s.Text(source)
		secrets := withoutOverlaps(slices.Concat(surveys[source].secrets, copies.in(text)))
		unparsed := surveys[source].unparsed
		if len(secrets) == 0 && (!unparsed || !mayHoldSecret(text)) {
			continue
		}
		redacted, offsets := placeholders.putIn(text, secrets)
		var replaced []Replacement
		if !unparsed {
			replaced = replacements(source, redacted, offsets)
		}
		if replaced == nil {
			redacted = withheldText
			out.Withheld = append(out.Withheld, source)
		}
		out.Replaced = append(out.Replaced, replaced...)
		out.Scenario = out.Scenario.WithText(source, redacted)
	}
	return out
}

func (r *Redactor) survey(text string, inPolicy bool) survey {
	if len(text) > yamlnode.MaxTextBytes && !r.AnySize {
		return survey{unparsed: true}
	}
	var all survey
	offset := 0
	for document := range strings.SplitAfterSeq(text, "\n---\n") {
		all.add(r.remembered(searched{document, inPolicy}), offset)
		offset += len(document)
	}
	if all.unparsed { // a here-document or a Markdown fence can span several documents
		return r.remembered(searched{text, inPolicy})
	}
	return all
}

func (r *Redactor) remembered(key searched) survey {
	found, known := r.current[key]
	if !known {
		found, known = r.recent[key]
	}
	if !known {
		found = search{anySize: r.AnySize, inPolicy: key.inPolicy}.inYAML(key.text)
	}
	r.current[key] = found
	return found
}
