package report

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	longestCode  = 120 // bytes of a value that a sentence quotes
	longestList  = 8   // items of a list that a sentence quotes
	listEllipsis = "…"
)

// Code quotes a value inside a sentence, as a CommonMark code span on one line. Every message,
// summary and note uses it for text that came from the user, so that such text stays text.
func Code(value string) string {
	if value == "" {
		return "`\"\"`"
	}
	value = Shorten(value)
	if strings.ContainsAny(value, "\r\n") {
		value = strings.Join(strings.Fields(value), " ") + " "
	}
	fence := "`"
	for strings.Contains(value, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		return fence + " " + value + " " + fence
	}
	return "`" + value + "`"
}

// ShellWord quotes a user's text for a command. No name starts with a dash, and one that did would be
// read by kubectl as a flag, so a space goes before it.
func ShellWord(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.:/"
	if strings.HasPrefix(text, "-") {
		text = " " + text
	}
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Shorten cuts a long value at a character boundary.
func Shorten(value string) string {
	if len(value) <= longestCode {
		return value
	}
	end := longestCode
	for end > 0 && !utf8.RuneStart(value[end]) {
		end--
	}
	return value[:end] + listEllipsis
}

// List writes values as a YAML flow list, leaving out the tail of a long one.
func List(values []string) string {
	shown := slices.Clone(values[:min(len(values), longestList)])
	for i, value := range shown {
		if strings.Contains(value, ",") {
			shown[i] = strconv.Quote(value) // or it would read as several
		}
	}
	if len(values) > longestList {
		shown = append(shown, listEllipsis)
	}
	return "[" + strings.Join(shown, ", ") + "]"
}

// Join lists phrases as English does: "a", "a and b", "a, b and c".
func Join(phrases []string, conjunction string) string {
	if len(phrases) < 2 {
		return strings.Join(phrases, "")
	}
	last := len(phrases) - 1
	return strings.Join(phrases[:last], ", ") + " " + conjunction + " " + phrases[last]
}

// Clauses joins the texts of the first reasons that differ, and counts the rest.
func Clauses(reasons []*Step, most int) string {
	var texts []string
	for i, reason := range reasons {
		if slices.Contains(texts, reason.Text) {
			continue
		}
		if len(texts) == most {
			return strings.Join(texts, "; ") + " (and " + strconv.Itoa(len(reasons)-i) + " more)"
		}
		texts = append(texts, reason.Text)
	}
	last := len(texts) - 1
	if last < 1 {
		return strings.Join(texts, "")
	}
	separator := ", "
	if strings.Contains(texts[0], ", so ") { // or the next would read as a second consequence
		separator = "; "
	}
	return strings.Join(texts[:last], separator) + separator + "and " + texts[last]
}

// NotShown is the step that says how many things, such as "images", are cut from a list.
func NotShown(things string, count int) Step {
	return Step{Kind: StepOmitted, Verdict: NotRun, Text: "more " + things + " are not shown: " + strconv.Itoa(count)}
}

// Sentence gives a clause its capital and its full stop.
func Sentence(clause string) string {
	if clause == "" {
		return ""
	}
	if first := clause[0]; 'a' <= first && first <= 'z' {
		return string(first-'a'+'A') + clause[1:] + "."
	}
	return clause + "."
}
