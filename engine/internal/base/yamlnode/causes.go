package yamlnode

import (
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/report"
)

const (
	oddSpaces   = "\u00A0\u2002\u2003\u2007\u2009\u202F\u3000\u200B"
	curlyQuotes = "“”‘’„"

	tabMessage      = "This line is indented with a tab, and YAML allows only spaces there."
	oddSpaceMessage = "This is a non-breaking or other special space, as text copied from a web page often has. YAML does not count it as a space."
	curlyMessage    = "These are curly quotes, which YAML reads as part of the value. Use straight quotes."
	helmMessage     = "This is a Helm template that has not been rendered. Paste the output of `helm template` instead."
	variableMessage = "An unquoted `{{` starts a YAML map, not a Kyverno variable. Put the whole value in quotes."
	promptMessage   = "This line is a shell prompt with its command, which is no part of the YAML."
	diffMessage     = "This is a diff, and its `+` marks are no part of the YAML. Remove them, and the lines that it deletes."
	quoteMessage    = "This is a quotation, and its `>` marks are no part of the YAML."
	questionMessage = "Between brackets or braces, YAML ends a value at a `?`. Put this wildcard in quotes."
)

// A cause is a habit that breaks YAML. find gives its bytes in a line, and repair mends the line.
type cause struct {
	message      string
	find         func(line string) (from, to int)
	verb, object string
	repair       func(found string) string
}

var causes = [...]cause{
	{message: helmMessage, find: findHelm},
	{promptMessage, finding(`^(\$ .*)`), "Remove", "the command", func(string) string { return "---" }},
	// `+(` is no mark of a diff, but an anchor of Kyverno's.
	{diffMessage, finding(`^(\+)(?:[^(]|$)`), "Remove", "the marks", func(string) string { return " " }}, // as wide as a line of context
	{quoteMessage, finding(`^(> |>$)`), "Remove", "the marks", func(string) string { return "" }},
	{oddSpaceMessage, findOddSpace, "Use", "ordinary spaces", withPlainSpaces},
	{tabMessage, finding(`^ *(\t[ \t]*)[^ \t]`), "Indent", "with spaces", func(found string) string { return strings.ReplaceAll(found, "\t", "  ") }},
	{variableMessage, findVariable, "Put", "it in quotes", quoted},
	{curlyMessage, findCurlyQuotes, "Use", "straight quotes", withStraightQuotes},
	{questionMessage, findQuestionMark, "Put", "it in quotes", quoted},
}

func quoted(found string) string { return Inline(found) }

// knownCause looks for a cause on or next to the failing line. A Helm template counts anywhere.
func knownCause(source report.Source, lines []string, failing int) (report.Problem, bool) {
	isText := inBlockScalars(lines)
	for _, c := range causes {
		var first report.Range
		var edits []report.Edit
		near := c.repair == nil
		for i, line := range lines {
			from, to := c.find(strings.TrimRight(line, "\r"))
			if from >= to || strings.HasPrefix(strings.TrimSpace(line), "#") || isText[i] && c.repair != nil {
				continue
			}
			at := lineRange(source, i, line, from, to)
			first = first.Or(at)
			// A key with such a space after it starts a text, and the parser stumbles only where that ends.
			spoilsKey := c.message == oddSpaceMessage && strings.HasSuffix(line[:from], ":")
			if !near && (failing-1 <= i || spoilsKey) && i <= failing+1 {
				first = at
				near = true
			}
			if c.repair != nil {
				edits = append(edits, report.Edit{Range: at, Text: c.repair(line[from:to])})
			}
		}
		if near && !first.IsZero() {
			return report.Error(CodeSyntax, first, c.message).WithFix(c.verb, c.object, edits...), true
		}
	}
	return report.Problem{}, false
}

// finding looks for the first group of a regular expression.
func finding(expression string) func(line string) (from, to int) {
	compiled := lazy.Regexp(expression)
	return func(line string) (from, to int) {
		if at := compiled().FindStringSubmatchIndex(line); at != nil {
			return at[2], at[3]
		}
		return 0, 0
	}
}

func findOddSpace(line string) (from, to int) { return between(line, oddSpaces) }

func findCurlyQuotes(line string) (from, to int) { return between(line, curlyQuotes) }

// between returns the stretch from the first to the last of the given characters.
func between(line, characters string) (from, to int) {
	isOther := func(r rune) bool { return !strings.ContainsRune(characters, r) }
	return len(line) - len(strings.TrimLeftFunc(line, isOther)), len(strings.TrimRightFunc(line, isOther))
}

var blockHeader = lazy.Regexp(`[:-] +[|>][-+\d]*\s*(#.*)?$`)

// inBlockScalars marks the lines under a `|` or a `>`. They break nothing, and a repair would change their value.
func inBlockScalars(lines []string) []bool {
	inside := make([]bool, len(lines))
	// least is the indentation of the open block, or 0. Its first line settles it.
	least, isSettled := 0, false
	for i, line := range lines {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		switch {
		case strings.TrimSpace(line) == "":
		case least > 0 && indent >= least:
			inside[i] = true
			if !isSettled {
				least = indent
				isSettled = true
			}
		case blockHeader().MatchString(line):
			least = indent + 1
			isSettled = false
		default:
			least = 0
		}
	}
	return inside
}

// beforeValue is what stands before the start of a value: dashes, a key, and entries between brackets or braces.
var beforeValue = lazy.Regexp(`^ *(?:- +)*(?:[^"':]+: +)?(?:[\[{](?:[^"']*(?:[\[,]|: ))? *)?$`)

func findVariable(line string) (from, to int) {
	from = strings.Index(line, "{{")
	to = strings.LastIndex(line, "}}") + len("}}")
	before := line[:max(from, 0)]
	if from < 0 || to <= from || strings.TrimSpace(before) == "" || !beforeValue().MatchString(before) {
		return 0, 0
	}
	if rest, _, _ := strings.Cut(line[to:], " #"); !strings.ContainsAny(before, "[{") {
		to += len(strings.TrimRight(rest, " "))
	}
	return from, to
}

var wordWithQuestionMark = lazy.Regexp(`[^\s"'\[\]{},]*\?[^\s"'\[\]{},]*`)

func findQuestionMark(line string) (from, to int) {
	line, _, _ = strings.Cut(line, " #")
	at := wordWithQuestionMark().FindStringIndex(line)
	if at == nil {
		return 0, 0
	}
	if before := line[:at[0]]; !strings.ContainsAny(before, "[{") || strings.Count(before, `"`)%2+strings.Count(before, "'")%2 > 0 {
		return 0, 0
	}
	return at[0], at[1]
}

// findHelm knows Helm by its own objects and keywords: Kyverno has `{{` and `{{-` too.
func findHelm(line string) (from, to int) {
	for rest := line; ; {
		_, after, found := strings.Cut(rest, "{{")
		if !found {
			return 0, 0
		}
		action, tail, _ := strings.Cut(after, "}}")
		if isHelmAction(strings.Trim(action, "- ")) {
			return len(line) - len(after) - len("{{"), len(line) - len(tail)
		}
		rest = tail
	}
}

func isHelmAction(action string) bool {
	for _, start := range [...]string{"include \"", "template \"", "toYaml ", "if ", "range ", "with ", "tpl ", "printf ", "`{{", "\"{{", "/*", "$"} {
		if strings.HasPrefix(action, start) && (start != "$" || strings.Contains(action, ":=")) {
			return true
		}
	}
	for _, object := range [...]string{".Values", ".Release.", ".Chart.", ".Capabilities."} {
		if i := strings.Index(action, object); i == 0 || (i > 0 && strings.IndexByte(" ($", action[i-1]) >= 0) {
			return true
		}
	}
	return false
}

func withPlainSpaces(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\u200B':
			return -1
		case strings.ContainsRune(oddSpaces, r):
			return ' '
		}
		return r
	}, text)
}

func withStraightQuotes(text string) string {
	return strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'").Replace(text)
}

// badKey explains a key that is not a scalar. Nearly always it is the inner braces of `{{ x }}`.
func badKey(key *Node) report.Problem {
	at := key.Range()
	if at.IsZero() { // an alias that leads nowhere, which has its own problem
		return report.Error(CodeSyntax, at, "A key must be a name.")
	}
	if problem, found := knownCause(at.Source, strings.Split(string(key.document.text), "\n"), at.Line-1); found {
		return problem
	}
	return report.Error(CodeSyntax, at, "A key must be a name, and this is "+key.kind.String()+". Put it in quotes.")
}

func repeatedKey(name string, second *Node) report.Problem {
	if name == "kind" && second.Range().Column == 1 {
		return report.Warning(report.CodeMissingSeparator, second.Range(),
			"This is a second manifest with no `---` before it. The two are read as one, and of each field only the last counts. Put `---` between them.")
	}
	return report.Warning("duplicate-key", second.Range(), report.Code(name)+
		" is written twice in this map, and only this last one counts. Merge the two, or put `---` between two documents.")
}
