package redact

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/lazy"
)

// zone says how near to a Secret's data some text is.
type zone uint8

const (
	outsideSecret zone = iota
	// inCredential is the map of a `name` that is a credential's, and its `value`, or such a flag in a list.
	inCredential
	inSecret
	inSecretData
)

// searchGaps searches what the parser drops: comments, the earlier values of repeated keys, and
// the text around a here-document.
func (w *walk) searchGaps() {
	w.scalars = slices.DeleteFunc(w.scalars, func(at span) bool { return at.start == at.end })
	collect.Sort(w.scalars, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	start := 0
	for _, scalar := range append(w.scalars, span{len(w.text), len(w.text)}) {
		if gap := (span{start, max(start, scalar.start)}); strings.ContainsAny(gap.of(w.text), letters+digits) {
			w.found.add(survey{secrets: w.inGap(gap.of(w.text), w.zoneOf(gap))}, gap.start)
		}
		start = max(start, scalar.end)
	}
}

func (w *walk) zoneOf(gap span) zone {
	touches := func(object span) bool { return object.start <= gap.end && gap.start <= object.end }
	switch {
	case slices.ContainsFunc(w.secretData, func(data span) bool { return data.start < gap.start && gap.start <= data.end }):
		return inSecretData
	case slices.ContainsFunc(w.secretObjects, touches):
		return inSecret
	case slices.ContainsFunc(w.credentials, touches):
		return inCredential
	}
	return outsideSecret
}

var (
	commentMarks  = lazy.Regexp(`(?m)^[ \t]*#[ \t#]*`)
	commentedItem = lazy.Regexp(`(?m)#[ \t#]*- +["']?([^\s"'-](?:\S*[^\s"':])?)["']?[ \t\r]*$`)
	commentedData = lazy.Regexp(`(?m)^[ \t]*#[ \t#]*data:`)
	comment       = lazy.Regexp(`(?:^|\s)#[ \t#]*(\S[^\r\n]*)`)
)

func (s search) inGap(gap string, where zone) []secret {
	if where == outsideSecret && commentedData().MatchString(gap) { // it may have outlived a Secret
		where = inSecret
	}
	uncommented := commentMarks().ReplaceAllStringFunc(gap, func(marks string) string { return strings.ReplaceAll(marks, "#", " ") })
	found := append(byShape(uncommented), s.inLooseText(uncommented, where)...)
	if where == inCredential {
		for _, match := range commentedItem().FindAllStringSubmatchIndex(gap, -1) {
			if at := firstGroup(match); s.isSecret(credential, at.of(gap)) {
				found = append(found, secretAt(gap, at))
			}
		}
	}
	if where != inSecretData {
		return found
	}
	// People note the decoded value, or the one before, beside a Secret's data.
	for _, match := range comment().FindAllStringSubmatchIndex(gap, -1) {
		at := firstGroup(match).trimmed(gap)
		if !mapEntry().MatchString(at.of(gap)) && holdsValue(at.of(gap)) {
			found = append(found, secret{span: at, value: at.of(gap), doubtful: true})
		}
	}
	return found
}

var (
	mentionOfSecretObject = lazy.Regexp(`(?:\bkind\\?"?: *\\?["']?Secret(?:List)?\b|\bresource\\?"?: *\\?["']?secrets\b|\bstringData\\?"?:|create secret )`)
	// What a Secret has besides its data, and the notes of Helm and of people.
	objectFields = wordSet(`apiVersion kind metadata name namespace type labels annotations immutable uid
		resourceVersion creationTimestamp Source TODO NOTE Note See http https --from-literal --from-file --namespace --type`)
)

// inLooseText searches text that has no known structure.
func (s search) inLooseText(text string, where zone) []secret {
	found := append(s.byName(text), s.inQuery(text)...)
	mentionsSecret := (strings.Contains(text, "ecret") || strings.Contains(text, "stringData")) && mentionOfSecretObject().MatchString(text)
	switch {
	case mentionsSecret || where == inSecret || where == inSecretData:
		return append(found, s.everyValue(text, where)...)
	case where == inCredential:
		return append(found, s.assigned(text, func(name span) hint {
			if isSlipOf("value", name.of(text)) {
				return credential
			}
			return ordinary
		})...)
	}
	return found
}

// everyValue finds all that is assigned in a Secret, where any name may be one of its data.
func (s search) everyValue(text string, where zone) []secret {
	s.inSecret = true
	const noData = longestLead
	dataColumn := noData
	found := s.assigned(text, func(at span) hint {
		name := at.of(text)
		column, startsLine := columnOf(text, at)
		if startsLine && column <= dataColumn {
			dataColumn = noData
		}
		isData := where == inSecretData || dataColumn != noData
		if startsLine && (name == "data" || name == "stringData") {
			dataColumn = column
		}
		if !operator().MatchString(text[at.end:]) || objectFields()[name] && !isData {
			return ordinary
		}
		return credential
	})
	for i := range found {
		found[i].doubtful = true
	}
	return found
}
