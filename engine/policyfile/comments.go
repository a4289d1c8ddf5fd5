package policyfile

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Directives are the words that start a comment for the linter.
var Directives = []string{disable, disable + "-line", disable + "-next-line", disable + "-document", disable + "-file"}

const disable = "whymatch-disable"

// Comment is one that turns findings off.
type Comment struct {
	report.Range
	// Directive is its first word, which may be none of Directives. With no Codes it is about all.
	Directive string
	Codes     []string
	// First and Last are the lines that it covers.
	First, Last int
}

// Covers reports whether the comment turns a problem off.
func (c Comment) Covers(p report.Problem) bool {
	return c.First <= p.Line && p.Line <= c.Last && (len(c.Codes) == 0 || slices.Contains(c.Codes, p.Code))
}

// directive is followed by codes, and perhaps by `--` and a reason.
var directive = lazy.Regexp(`(?:^|\s)(#\s*(whymatch[-:] ?[\w-]+):?(.*?))(?:\s(?:--|#).*)?\s*$`)

// addQuoted notes the strings that could be taken for a comment. The first line of a block can have a real one.
func (r *reader) addQuoted(object *yamlnode.Node) {
	object.Walk(func(n *yamlnode.Node) {
		if !strings.Contains(n.Str(), "whymatch") {
			return
		}
		at := n.Range()
		if strings.IndexAny(n.Written(), "|>") == 0 {
			at.Line++
			at.Column = 1
		}
		r.quoted = append(r.quoted, at)
	})
}

func (r *reader) comments() (all []Comment) {
	for i, line := range r.lines {
		if !strings.Contains(line, "whymatch") {
			continue
		}
		found := directive().FindStringSubmatchIndex(line)
		if found == nil {
			continue
		}
		c := Comment{Range: partOfLine(i, line, found[2], found[3]), Directive: line[found[4]:found[5]]}
		if slices.ContainsFunc(r.quoted, func(text report.Range) bool { return text.Contains(c.Start()) }) {
			continue
		}
		c.Codes = strings.Fields(strings.ReplaceAll(line[found[6]:found[7]], ",", " "))
		c.First, c.Last = r.scope(c.Directive, i)
		all = append(all, c)
	}
	return all
}

// scope returns the lines, counted from 1, that a directive covers from the line with an index.
func (r *reader) scope(directive string, index int) (first, last int) {
	from, to := r.documentAround(index)
	next := index + 1
	for next < len(r.lines) && !hasContent(r.lines[next]) {
		next++
	}
	switch isAlone := !hasContent(r.lines[index]); {
	case !slices.Contains(Directives, directive):
		return 0, 0
	case directive == disable+"-file":
		return r.fileAround(from, to)
	case directive == disable+"-next-line":
		return next + 1, r.blockEnd(next)
	case directive == disable+"-line", directive == disable && !isAlone:
		return index + 1, r.blockEnd(index)
	case directive == disable && slices.ContainsFunc(r.lines[from:index], hasContent):
		return next + 1, r.blockEnd(next)
	case !slices.ContainsFunc(r.lines[from:to], hasContent): // it stands above the `---`
		from, to = r.documentAround(next)
	}
	return from + 1, to
}

// documentAround returns the lines from..to between the markers around a line.
func (r *reader) documentAround(index int) (from, to int) {
	from = min(index, len(r.lines)-1)
	for from > 0 && !strings.HasPrefix(r.lines[from], "---") {
		from--
	}
	to = from + 1
	for to < len(r.lines) && !strings.HasPrefix(r.lines[to], "---") {
		to++
	}
	return from, to
}

// fileAround is the whole text or, in a rendered stream, what comes from the same file as a document.
func (r *reader) fileAround(from, to int) (first, last int) {
	source := r.renderedFrom(from, to)
	if source == "" {
		return 1, len(r.lines)
	}
	first, last = from+1, to
	for _, d := range r.Documents {
		if d.RenderedFrom == source {
			first = min(first, d.Line)
			last = max(last, d.EndLine)
		}
	}
	return first, last
}

// blockEnd returns the number of the last line under the line with an index.
func (r *reader) blockEnd(index int) int {
	if index >= len(r.lines) {
		return index
	}
	indent, isItem := outline(r.lines[index])
	last := index
	for i := index + 1; i < len(r.lines); i++ {
		if !hasContent(r.lines[i]) {
			continue
		}
		// A list may stand level with its key.
		if own, startsItem := outline(r.lines[i]); own < indent || own == indent && (isItem || !startsItem) {
			break
		}
		last = i
	}
	return last + 1
}

func outline(line string) (indent int, isItem bool) {
	content := strings.TrimLeft(line, " ")
	return len(line) - len(content), strings.HasPrefix(content, "- ") || strings.TrimSpace(content) == "-"
}

func hasContent(line string) bool {
	content := strings.TrimSpace(line)
	return content != "" && content[0] != '#' && !strings.HasPrefix(line, "---")
}
