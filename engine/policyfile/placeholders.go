package policyfile

import (
	"strings"

	"whymatch/engine/internal/base/lazy"
)

// placeholder is a value that Flux, envsubst, Terraform or Chainsaw fills in.
var placeholder = lazy.Regexp(`\$\{[A-Za-z_][\w.]*(?::?[-=][^{}]*)?\}|\(\$[A-Za-z_][\w.]*\)`)

// addPlaceholders takes none from a text that no value would mend: its mistake is the author's.
func (r *reader) addPlaceholders(s stretch) {
	if s.Unreadable && r.read(filledIn(r.lines[s.from:s.to])).Unreadable {
		return
	}
	for i := s.from; i < s.to; i++ {
		line := r.lines[i]
		if !strings.Contains(line, "$") {
			continue
		}
		for _, at := range placeholder().FindAllStringIndex(line, -1) {
			if !ownVariable().MatchString(line[at[0]:]) {
				r.Placeholders = append(r.Placeholders, partOfLine(i, line, at[0], at[1]))
			}
		}
	}
}

// filledIn has a word for each placeholder, and nothing for one that stands for whole lines.
func filledIn(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		if strings.TrimSpace(placeholder().ReplaceAllString(line, "")) != "" {
			text.WriteString(placeholder().ReplaceAllString(line, "value"))
		}
	}
	return text.String()
}
