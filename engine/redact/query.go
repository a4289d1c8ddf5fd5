package redact

import (
	"net/url"
	"strings"

	"whymatch/engine/internal/base/lazy"
)

var queryValue = lazy.Regexp(`[?&][\w.-]+=([^&\s"']+)`)

// inQuery reads the values of a URL's query as a command line, which they are in an audited `exec`.
func (s search) inQuery(text string) []secret {
	if !strings.Contains(text, "?") {
		return nil
	}
	var values []span
	var words []string
	for _, match := range queryValue().FindAllStringSubmatchIndex(text, -1) {
		at := firstGroup(match)
		word, _ := url.QueryUnescape(at.of(text))
		values = append(values, at)
		words = append(words, word)
	}
	command := strings.Join(words, " ")
	var found []secret
	for _, i := range wordsTouched(words, 0, append(byShape(command), s.byName(command)...)) {
		found = append(found, secretAt(text, values[i]))
	}
	return found
}
