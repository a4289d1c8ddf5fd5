package redact

import (
	"encoding/base64"
	"strconv"
	"strings"
	"unicode/utf8"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/report"
)

// The page knows a redacted text by these too, in web/src/share/placeholders.ts.
const (
	placeholderPrefix = "REDACTED-"
	encodedPrefix     = "UkVEQUNURUQt"
)

var (
	plainPlaceholder   = lazy.Regexp(placeholderPrefix + `\d+`)
	encodedPlaceholder = lazy.Regexp(encodedPrefix + `[A-Za-z0-9]+=*`)
	onlyPlaceholders   = lazy.Regexp(`^(?:(?:Bearer |Basic )?` + placeholderPrefix + `\w+|` + encodedPrefix + `[A-Za-z0-9]+=*)$`)
)

// placeholders gives each value a number of its own.
type placeholders struct {
	byValue map[string]string
	taken   map[string]bool
	last    int
}

func newPlaceholders(s report.Scenario, secrets []secret) *placeholders {
	p := &placeholders{byValue: map[string]string{}, taken: map[string]bool{}}
	// A text that came from a link has placeholders already, which stand for other values.
	for _, source := range report.Sources {
		for _, plain := range plainPlaceholder().FindAllString(s.Text(source), -1) {
			p.taken[plain] = true
		}
		for _, encoded := range encodedPlaceholder().FindAllString(s.Text(source), -1) {
			p.taken[decoded(encoded)] = true
		}
	}
	// A value and its base64 stay each other's, wherever else either is written.
	for _, found := range secrets {
		if plain := decoded(found.value); found.encoded && plain != "" {
			p.byValue[found.value] = encode(p.of(plain))
		}
	}
	return p
}

func (p *placeholders) of(value string) string {
	for p.byValue[value] == "" {
		p.last++
		if next := placeholderPrefix + strconv.Itoa(p.last); !p.taken[next] {
			p.byValue[value] = next
		}
	}
	return p.byValue[value]
}

// putIn replaces secrets that are in order and apart, and says where each placeholder starts.
func (p *placeholders) putIn(text string, secrets []secret) (redacted string, offsets []int) {
	var out strings.Builder
	end := 0
	for _, found := range secrets {
		placeholder := p.of(found.value)
		if found.encoded && !strings.HasPrefix(placeholder, encodedPrefix) {
			placeholder = encode(placeholder)
		}
		out.WriteString(text[end:found.start])
		offsets = append(offsets, out.Len())
		out.WriteString(found.quote + placeholder + found.quote)
		out.WriteString(lineBreaksOf(text, found.span))
		end = found.end
	}
	return out.String() + text[end:], offsets
}

var lineBreak = lazy.Regexp(`\r\n?|\n`)

// lineBreaksOf is what must stay of a span for all that follows to keep its line and its meaning.
func lineBreaksOf(text string, at span) string {
	removed := at.of(text)
	breaks := strings.Join(lineBreak().FindAllString(removed, -1), "")
	if breaks == "" || at.end == len(text) || text[at.end] == '\r' || text[at.end] == '\n' {
		return breaks
	}
	lastLine := removed[strings.LastIndexAny(removed, "\r\n")+1:]
	return breaks + lastLine[:len(lastLine)-len(strings.TrimLeft(lastLine, " \t#"))]
}

func encode(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// decoded is empty for what is not the base64 of a text.
func decoded(value string) string {
	plain, err := base64.StdEncoding.DecodeString(value)
	if err != nil || !utf8.Valid(plain) {
		return ""
	}
	return strings.TrimSpace(string(plain))
}
