package redact

import (
	"cmp"
	"iter"
	"strings"

	"whymatch/engine/internal/base/lazy"
)

// identifiers yields the runs of a text that can be the name of a setting or a flag.
func identifiers(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		start := 0
		for at := 0; at <= len(text); at++ {
			if at < len(text) && (isAlphanumeric(text[at]) || strings.IndexByte("_.-", text[at]) >= 0) {
				continue
			}
			if at > start && !yield(span{start, at}) {
				return
			}
			start = at + 1
		}
	}
}

var (
	// What can stand between a name and its value in properties, INI, TOML, YAML, JSON and source code.
	operator = lazy.Regexp(`^(?:\\?["']\]?)?[ \t]*(?:=>|:=|[=:])[ \t]*`)
	// The value in `name: DB_PASSWORD`, `value: …`, and in the same as XML's attributes.
	pairedValue = lazy.Regexp(`^\\?["']?[\s,]+(?:- +)?\\?["']?val(?:ue?)?\\?["']?[ \t]*[:=][ \t]*`)
	// The name in the same, when it comes second.
	pairedName = lazy.Regexp(`^\\?["']?[ \t]*[:=][ \t]*(?:"[^"\n]*"|[^\n,}>]*)[\s,]+\\?["']?name\\?["']?[ \t]*[:=][ \t]*\\?["']?([\w.-]+)`)
	// An element's text, or that of the <value> after a <name>.
	elementText = lazy.Regexp(`^(?:</\w+>\s*<(?:[\w-]*value|string))?>(?:\s*<!\[CDATA\[((?s:.*?))\]\]>|([^<]+)</)`)
	// The second argument in `define('DB_PASSWORD', '…')`.
	nextArgument   = lazy.Regexp(`^["'],\s*(?:'([^'\n]*)'|"([^"\n]*)")`)
	continuedLines = lazy.Regexp(`^(?:[^\r\n]*\\\r?\n)+[^\r\n]*`)
	flagGap        = lazy.Regexp(`^(?:["']?,[ \t]*|["']?[ \t]*\r?\n\s*- +|[ \t]+(?:\\\r?\n[ \t]*)?)`)
	spacedWord     = lazy.Regexp(`^[ \t]+(?:(?:is|was)[ \t]+)?["']?([^\s"']*[^\s"'.,;)])["'.;]*([ \t]*(?:[\r\n]|$))?`)
	quotedValue    = lazy.Regexp(`^(?:"""((?s:.*?))"""|"((?:[^"\\]|\\.)*)"|'((?:[^'\n]|'')*)'|\\"(.*?)\\")`)
	quotedList     = lazy.Regexp(`^\[\s*(?:"([^\]]*)"|'([^\]]*)')[\s,]*\]`)
	// A variable, a command's output, or a collection, whose entries have names of their own.
	notLiteral   = lazy.Regexp(`^(?:\$\(|\x60|[{\[](?:[\s"'{}\]]|[\w-]+:|$))`)
	blockHeader  = lazy.Regexp(`^[|>][+\d-]*$`)
	lineLead     = lazy.Regexp(`^[ \t]*(?:(?:-|//|;|export|ENV)[ \t]+)*["']?$`)
	mapEntry     = lazy.Regexp(`^(?:- |["']?[\w./-]+["']?:(?:\s|$))`)
	restOfScript = lazy.Regexp(`\s(?:--?[a-zA-Z]|&&|\||[A-Z_]+=)|;\s|\\$`)
)

// longestLead bounds the look back to a line's start, which on one long line would be quadratic.
const longestLead = 120

// longestPair does the same for the look ahead from a value to its name.
const longestPair = 1000

// byName finds the values that a text of any format gives to the names of credentials.
func (s search) byName(text string) []secret {
	return s.assigned(text, func(name span) hint {
		if name.of(text) == "value" {
			return hintCaptured(pairedName, text[name.end:min(len(text), name.end+longestPair)])
		}
		return hintOf(name.of(text))
	})
}

func (s search) assigned(text string, hintAt func(name span) hint) []secret {
	var found []secret
	end := 0
	for name := range identifiers(text) {
		if name.start < end {
			continue
		}
		hint := hintAt(name)
		if hint == ordinary {
			continue
		}
		at := s.valueAfter(text, name).trimmed(text)
		if s.isSecret(hint, at.of(text)) {
			found = append(found, secretAt(text, at))
			end = at.end
		}
	}
	return found
}

// valueAfter finds the value that is given to a name. It is empty if the name is only mentioned.
func (s search) valueAfter(text string, name span) span {
	rest := text[name.end:]
	if gap := pairedValue().FindString(rest); gap != "" {
		return valueAt(text, name.end+len(gap), restOfEntry)
	}
	if gap := operator().FindString(rest); gap != "" {
		return s.valueAfterOperator(text, name, gap)
	}
	if match := elementText().FindStringSubmatchIndex(rest); match != nil {
		return firstGroup(match).moved(name.end)
	}
	if match := nextArgument().FindStringSubmatchIndex(rest); match != nil && strings.HasSuffix(strings.TrimRight(text[:name.start], `"' `), "(") {
		return firstGroup(match).moved(name.end)
	}
	if gap := flagGap().FindString(rest); gap != "" && text[name.start] == '-' {
		if strings.HasPrefix(strings.TrimLeft(rest[len(gap):], `"'`), "-") {
			return span{}
		}
		return valueAt(text, name.end+len(gap), wordUpTo(""))
	}
	return valueAfterSpace(text, name)
}

func (s search) valueAfterOperator(text string, name span, gap string) span {
	start := name.end + len(gap)
	isColon := strings.HasSuffix(strings.TrimSpace(gap), ":")
	column, startsLine := columnOf(text, name)
	switch {
	case strings.HasPrefix(text[start:], "="), gap == ":" && !startsLine:
		return span{} // a comparison, or a part of an image's or a user's name
	case startsLine && isColon:
		return entryValue(text, start, column)
	case startsLine && isContinued(name.of(text), restOfLine(text[start:])):
		return valueAt(text, start, func(rest string) string { return cmp.Or(continuedLines().FindString(rest), restOfLine(rest)) })
	case startsLine && !restOfScript().MatchString(restOfLine(text[start:])):
		return valueAt(text, start, restOfLine)
	case isColon && s.inSecret:
		return valueAt(text, start, restOfEntry)
	case isColon:
		return valueAt(text, start, loneWord)
	case name.start > 0 && strings.IndexByte("?&", text[name.start-1]) >= 0:
		return valueAt(text, start, wordUpTo("&"))
	case name.start > 0 && text[name.start-1] == ';':
		return valueAt(text, start, wordUpTo(";"))
	}
	return valueAt(text, start, wordUpTo(""))
}

// isContinued tells a value that goes on in the next line from a script's `TOKEN=x \`, where the command does.
func isContinued(name, line string) bool {
	return strings.HasSuffix(line, `\`) && (strings.Contains(name, ".") || !strings.Contains(line, " "))
}

// valueAfterSpace reads `requirepass x` alone on its line, and a sentence that gives a password away.
func valueAfterSpace(text string, name span) span {
	match := spacedWord().FindStringSubmatchIndex(text[name.end:])
	if match == nil || upstreamDirectives()[name.of(text)] {
		return span{}
	}
	at := firstGroup(match).moved(name.end)
	word := at.of(text)
	_, startsLine := columnOf(text, name)
	endsLine := match[4] >= 0
	isSetting := startsLine && endsLine && (directives()[name.of(text)] || strings.ContainsAny(strings.Trim(name.of(text), "."), "_."))
	isHeader := headerDirective().MatchString(text[max(0, name.start-longestLead):name.start])
	isDirective := (isSetting || isHeader) && strings.Trim(text[name.end:at.start], " \t\"'") == ""
	isPassword := strings.Contains(strings.ToLower(name.of(text)), "pass")
	if isDirective || looksRandom(word) || isPassword && isDistinctive(word) && strings.ContainsAny(word, digits) {
		return at
	}
	return span{}
}

var (
	directives = wordSet(`password passwd requirepass masterauth bindpw rootpw`)
	// In nginx these say where a request is passed to.
	upstreamDirectives = wordSet(`proxy_pass fastcgi_pass uwsgi_pass scgi_pass grpc_pass memcached_pass`)
	headerDirective    = lazy.Regexp(`(?:[_-]header|Header (?:set|add)|_param|SetEnv)[ \t]+$`)
)

func columnOf(text string, name span) (column int, startsLine bool) {
	lead := text[max(0, name.start-longestLead):name.start]
	lead = lead[strings.LastIndexAny(lead, "\r\n")+1:]
	return len(lead), len(lead) < longestLead && lineLead().MatchString(lead)
}

// valueAt reads a value in quotes, or else as much as unquoted takes.
func valueAt(text string, start int, unquoted func(rest string) string) span {
	rest := text[start:]
	if match := quotedValue().FindStringSubmatchIndex(rest); match != nil {
		return firstGroup(match).moved(start)
	}
	if match := quotedList().FindStringSubmatchIndex(rest); match != nil {
		return firstGroup(match).moved(start)
	}
	if notLiteral().MatchString(rest) {
		return span{}
	}
	return span{start, start + len(unquoted(rest))}
}

// entryValue reads a value of YAML, which goes on over the lines that are deeper than its name.
func entryValue(text string, start, column int) span {
	first := restOfLine(text[start:])
	value := valueAt(text, start, restOfLine)
	if first != "" && value.start != start {
		return value
	}
	_, below, _ := strings.Cut(text[start:], "\n")
	belowStart := len(text) - len(below)
	if first == "" || blockHeader().MatchString(first) {
		value = span{belowStart, belowStart}
	}
	at := belowStart
	for line := range strings.Lines(below) {
		content := strings.TrimSpace(line)
		isDeeper := len(line)-len(strings.TrimLeft(line, " \t")) > column
		if content != "" && (!isDeeper || !blockHeader().MatchString(first) && mapEntry().MatchString(content)) {
			break
		}
		at += len(line)
		value.end = at
	}
	return value
}

func upTo(text, stops string) string {
	if end := strings.IndexAny(text, stops); end >= 0 {
		return text[:end]
	}
	return text
}

func restOfLine(rest string) string { return strings.TrimRight(upTo(rest, "\r\n"), " \t,") }

func restOfEntry(rest string) string { return upTo(rest, "\r\n,}]") }

// loneWord is the rest of an entry, unless that reads as a sentence.
func loneWord(rest string) string {
	entry := strings.TrimSpace(restOfEntry(rest))
	word := wordUpTo("")(entry)
	if strings.Contains(entry, " ") && !isDistinctive(word) {
		return ""
	}
	return word
}

func wordUpTo(stops string) func(string) string {
	return func(rest string) string {
		word, _, _ := strings.Cut(upTo(rest, " \t\r\n"+stops), `",`)
		if strings.HasPrefix(word, "${") {
			return word[:strings.LastIndex(word, "}")+1]
		}
		return strings.TrimRight(word, "\"'`,;)]}\\")
	}
}
