package yamlnode

import (
	"slices"
	"strings"
	"unicode/utf8"

	"whymatch/engine/report"
)

// The most warnings that one document gets about its spelling.
const maxSuspicions = 20

// appendSuspicions warns of a scalar that is valid YAML and surely not what was meant.
func appendSuspicions(problems []report.Problem, n *Node) []report.Problem {
	text := n.Str()
	if text == "" || len(problems) >= maxSuspicions {
		return problems
	}
	// Helm values hold templates that the chart renders.
	if from, to := findHelm(text); from < to && n.document.source != report.SourceCluster {
		return append(problems, report.Warning("helm-template", n.Span(from, to), helmMessage))
	}
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 {
		return append(problems, report.Warning("lost-character", n.Span(at, at+utf8.RuneLen(utf8.RuneError)),
			"A character was lost here, as happens when a file is not saved as UTF-8 or UTF-16. `kubectl` would lose it too. Save the file as UTF-8."))
	}
	if n.style != stylePlain || utf8.RuneCountInString(text) == len(text) {
		return problems
	}
	if hasStraySpace(text) {
		at := n.document.rangeOf(n.start, n.trailingOddSpaceEnd())
		return append(problems, report.Warning("non-breaking-space", at, oddSpaceMessage).WithFix("Use", "ordinary spaces", n.document.plainSpaceEdits()...))
	}
	if first, _ := utf8.DecodeRuneInString(text); strings.ContainsRune(curlyQuotes, first) {
		return append(problems, report.Warning("curly-quotes", n.Range(), curlyMessage).
			WithFix("Use", "straight quotes", report.Edit{Range: n.Range(), Text: withStraightQuotes(n.Written())}))
	}
	return problems
}

// hasStraySpace leaves alone a special space between the words of a sentence.
func hasStraySpace(text string) bool {
	if strings.Trim(text, oddSpaces) != text {
		return true
	}
	at := strings.IndexAny(text, oddSpaces)
	return at > 0 && strings.IndexByte(":-,", text[at-1]) >= 0
}

func (n *Node) trailingOddSpaceEnd() int32 {
	end := n.end
	for int(end) < len(n.document.text) && isOddSpace(n.document.text[end]) {
		end++
	}
	return end
}

func isOddSpace(r rune) bool { return r >= utf8.RuneSelf && strings.ContainsRune(oddSpaces, r) }

// plainSpaceEdits replaces every special space of the document: where there is one, there are many.
func (d *Document) plainSpaceEdits() []report.Edit {
	var edits []report.Edit
	for at := 0; ; {
		skipped := slices.IndexFunc(d.text[at:], isOddSpace)
		if skipped < 0 {
			return edits
		}
		from := at + skipped
		for at = from; at < len(d.text) && isOddSpace(d.text[at]); {
			at++
		}
		edits = append(edits, report.Edit{Range: d.rangeOf(int32(from), int32(at)), Text: withPlainSpaces(string(d.text[from:at]))})
	}
}
