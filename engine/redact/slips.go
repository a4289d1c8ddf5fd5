package redact

import (
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
)

// isSlipOf allows for a misspelling, and for a word that is being typed: the address follows each key.
func isSlipOf(meant, written string) bool {
	const mostSlips = 2
	if written == "" || len(written) > len(meant)+mostSlips {
		return false
	}
	written = strings.ToLower(written)
	return strings.HasPrefix(meant, written) || levenshtein.ComputeDistance(written, meant) <= mostSlips
}

func isSecretKind(kind string) bool { return isSlipOf("secret", strings.TrimSuffix(kind, "List")) }

func isStringData(name string) bool { return len(name) > len("string") && isSlipOf("stringdata", name) }

// hintOfVariable reads the `name` that goes with a `value`, even if one of the two is misspelt, is
// commented out, or has slipped into another item.
func (w *walk) hintOfVariable(owner *yamlnode.Node, field yamlnode.Field) hint {
	if !isSlipOf("value", field.Name) || field.Value.Len() > 0 || owner.Has("key") {
		return ordinary
	}
	at := field.Value.FieldRange()
	above := w.line(at.Line - 1)
	if owner.Has("name") && owner.Parent().Kind() == yamlnode.List {
		return max(hintOf(owner.Get("name").Str()), hintCaptured(commentedName, above))
	}
	found := max(hintCaptured(nameLine, above), hintCaptured(nameLine, w.line(at.EndLine+1)))
	for _, other := range owner.Fields() {
		if isSlipOf("name", other.Name) {
			found = max(found, hintOf(other.Value.Str()))
		}
	}
	return found
}

var (
	nameLine      = lazy.Regexp(`^[\s#-]*name: *["']?([\w.-]+)`)
	commentedName = lazy.Regexp(`^\s*#[\s#-]*name: *["']?([\w.-]+)`)
	commentedFlag = lazy.Regexp(`^\s*#[\s#]*- +["']?(-[\w.-]+)["']?\s*$`)
)

// hintCaptured judges the name that a pattern finds in a text.
func hintCaptured(name func() *regexp.Regexp, text string) hint {
	if match := name().FindStringSubmatch(text); match != nil {
		return hintOf(match[1])
	}
	return ordinary
}

// line is the start of a line, and empty if there is none.
func (w *walk) line(number int) string {
	if number < 1 || number > len(w.positions.lines) {
		return ""
	}
	rest := w.text[w.positions.offset(number, 1):]
	return upTo(rest[:min(len(rest), longestName)], "\r\n")
}

var (
	tagOrAnchor = lazy.Regexp(`^\s*:\s*[!&](\S*[^\s,}\]])`)
	yamlTags    = wordSet(`!str !binary !int !float !bool !null !map !seq`)
)

// hideMisread hides a value that YAML takes for something else, for want of quotes: `!x`, `&x` and `{x}`.
func (w *walk) hideMisread(field yamlnode.Field) {
	key := w.positions.spanOf(field.Key)
	rest := w.text[key.end:]
	if match := tagOrAnchor().FindStringSubmatchIndex(rest); match != nil {
		at := firstGroup(match).moved(key.end)
		if word := at.of(w.text); holdsValue(word) && !yamlTags()[word] && !strings.Contains(w.text, "*"+word) {
			w.found.secrets = append(w.found.secrets, secret{span: at, value: word, doubtful: true})
		}
	}
	for _, inner := range field.Value.Fields() {
		after := w.text[w.positions.spanOf(inner.Key).end:]
		if !strings.HasPrefix(strings.TrimLeft(after, " \t"), ":") && holdsValue(valueOf(inner.Key)) {
			w.hide(inner.Key, secret{doubtful: true})
		}
	}
}
