package redact

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// deepestText bounds texts inside texts: a file in a ConfigMap in an annotation is at depth two.
const deepestText = 4

// search looks for secrets in one text. What it finds is placed in bytes of that text.
type search struct {
	// anySize lifts the limit on a document's length.
	anySize bool
	// inPolicy is set where `password: "?*"` is a pattern.
	inPolicy bool
	// inSecret is set where even what reads as a sentence is a value.
	inSecret bool
	// patchesSecret is set for the text of a JSON patch, in a rule for Secrets.
	patchesSecret bool
	depth         int
}

// inYAML searches every value of a text, and then all that is between them.
func (s search) inYAML(text string) survey {
	reader := yamlnode.Reader{Source: report.SourceRequest, AnySize: s.anySize}
	read := reader.Read(text)
	if read.Unreadable {
		return survey{unparsed: true}
	}
	w := walk{search: s, text: text, positions: newPositions(text), seen: map[*yamlnode.Node]bool{}}
	for _, root := range rootsOf(read) {
		w.document(root)
	}
	w.searchGaps()
	return w.found
}

// rootsOf gives whole documents, because a list's kind is that of its items.
func rootsOf(read yamlnode.Text) []*yamlnode.Node {
	var roots []*yamlnode.Node
	for _, object := range read.Objects {
		if object.IsWritten() {
			roots = append(roots, object.Document().Root)
		}
	}
	return slices.Compact(roots)
}

// inString searches a value, which may be a file, a command line or an object in JSON.
func (s search) inString(value string) []secret {
	found := byShape(value)
	if s.depth == deepestText {
		return append(found, s.byName(value)...)
	}
	s.depth++
	if len(value) >= shortestRandom {
		if plain := decoded(value); plain != "" && len(s.inString(plain)) > 0 {
			whole := secretAt(value, span{0, len(value)}.trimmed(value))
			whole.encoded = true
			return []secret{whole}
		}
	}
	if s.patchesSecret || mayBeYAML(value) && mayHoldSecret(value) {
		if inner := s.inYAML(value); !inner.unparsed {
			return append(found, inner.secrets...)
		}
	}
	return append(found, s.inLooseText(value, outsideSecret)...)
}

func mayBeYAML(value string) bool {
	value = strings.TrimSpace(value)
	return strings.Contains(value, ":") && (strings.Contains(value, "\n") || value[0] == '{' || value[0] == '[')
}

// mayHoldSecret is for a text whose structure is unknown, so a mention is enough.
func mayHoldSecret(text string) bool {
	for name := range identifiers(text) {
		word := name.of(text)
		if word == "SecretList" || word == "Opaque" || isStringData(word) || hintOf(word) == credential {
			return true
		}
	}
	kinds := kindEntry().FindAllStringSubmatch(text, -1)
	if slices.ContainsFunc(kinds, func(kind []string) bool { return isSecretKind(kind[1]) }) {
		return true
	}
	hasKindlessData := len(kinds) == 0 && dataEntry().MatchString(text)
	return hasKindlessData || len(byShape(text)) > 0 || len(search{}.byName(text)) > 0 ||
		slices.ContainsFunc(strings.Fields(text), search{}.isEncodedSecret)
}

func (s search) isEncodedSecret(word string) bool {
	plain := decoded(strings.Trim(word, `"',`))
	return len(plain) >= shortestRandom && (len(byShape(plain)) > 0 || len(s.byName(plain)) > 0)
}

var (
	dataEntry = lazy.Regexp(`\bdata"?:`)
	kindEntry = lazy.Regexp(`kind\\?"?: *\\?["']?(\w+)`)
)
