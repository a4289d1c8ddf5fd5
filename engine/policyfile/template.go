package policyfile

import (
	"regexp"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/report"
)

// Language is what a template is written in.
type Language string

// The languages. Helm is any of Go's templates, also between `[[ ]]`.
const (
	Helm  Language = "Helm"
	Jinja Language = "Jinja"
	Ytt   Language = "ytt"
)

// Template is the first sign that a file must be rendered.
type Template struct {
	report.Range
	Language Language
}

// sign is text that only a template has.
type sign struct {
	language Language
	pattern  func() *regexp.Regexp
	// doubtful is set if a policy can hold it too, as a template for Vault or Prometheus in a CEL
	// string or as a slip in a variable. Then it counts only in a chart, or where it breaks the YAML.
	doubtful bool
}

// opening leaves out `\{{`, which is how a policy writes another tool's template.
const opening = `(?:^|[^\\])((?:\{\{|\[\[)-?\s*`

var signs = []sign{
	{Helm, lazy.Regexp(opening + `(?:[^{}'\]]*[\s($])?\.(?:Values|Release|Chart|Capabilities|Files|Template)\b[^}\]]*[}\]]{0,2})`), false},
	{Helm, lazy.Regexp(opening + `(?:include|template) +"[^}]*\}{0,2})`), false},
	// Kyverno's braces, escaped: {{`{{ x }}`}}, {{ "{{" }} and {{ printf "{{ %s }}" $x }}.
	{Helm, lazy.Regexp(opening + "(?:`[^`]*\\{\\{[^`]*`|" + `\\?"\{\{(?:[^"\\]|\\.)*?\\?")\s*(?:\|[ \w]+)?-?\}\})`), false},
	{Helm, lazy.Regexp(opening + `print[f ] *["` + "`" + `].*\}\})`), false},
	{Jinja, lazy.Regexp(`(\{%-?\s*raw\s*-?%\}|\{\{\s*'\{\{'\s*\}\})`), false},
	{Ytt, lazy.Regexp(`((?:^\s*|[:-] +)#@ ?(?:load\(|data\.values|overlay/|(?:if|for)(?:/end)? |def ).*)`), false},
	{Helm, lazy.Regexp(opening + `(?:(?:if|range|with|define|block|toYaml|toJson|tpl|default|required|quote) +[\w.$("]|/\*|\.\w*)[^}\]]*[}\]]{0,2})`), true},
	// Not between `[[ ]]`, which is a shell's test.
	{Helm, lazy.Regexp(`(?:^|[^\\])(\{\{-?\s*\$\w[^}]*\}{0,2})`), true},
	{Jinja, lazy.Regexp(`(\{%-?\s*(?:if|for|set|include|macro|block|extends) .*%\})`), true},
}

var (
	// ownVariable is Kyverno's, with a dot too many or in a shell's braces.
	ownVariable = lazy.Regexp(`^(\{\{-?\s*\.(request|element)\b|\$\{(request|element)\.)`)
	// comment may be inside a string. Then a sign is missed only if it is the file's last.
	comment = lazy.Regexp(`(^|\s)#([^@].*)?$`)
)

// findTemplate looks through the lines from..to, unless an earlier one has told.
func (r *reader) findTemplate(from, to int, takesDoubtful bool) {
	for i := from; i < to && r.Template == nil; i++ {
		if !strings.ContainsAny(r.lines[i], "{[@") {
			continue
		}
		line := comment().ReplaceAllString(strings.TrimRight(r.lines[i], "\r\n"), "")
		for _, s := range signs {
			at := s.pattern().FindStringSubmatchIndex(line)
			if at != nil && (takesDoubtful || !s.doubtful) && !ownVariable().MatchString(line[at[2]:]) {
				r.Template = &Template{partOfLine(i, line, at[2], at[3]), s.language}
				break
			}
		}
	}
}
