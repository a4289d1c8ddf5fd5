package yamlnode

import (
	"slices"
	"strings"

	"whymatch/engine/report"
)

// wrapper is an open Markdown fence or shell here-document.
type wrapper struct {
	closer  string
	expands bool // the shell would act on $ and ` inside it
}

// wrap reports whether a line opens or closes a wrapper, and if so calls cut first.
func (s *splitter) wrap(content string, cut func()) bool {
	if i := slices.IndexFunc(s.wrappers, func(w wrapper) bool { return w.closedBy(content) }); i >= 0 {
		cut()
		s.wrappers = s.wrappers[:i]
		return true
	}
	opened, ok := opens(content)
	if !ok {
		return false
	}
	before := len(s.chunks)
	cut()
	if len(s.chunks) > before && !isFence(opened.closer) {
		s.chunks[before].enclosed = false // other commands of the same script
	}
	s.wrappers = append(s.wrappers, opened)
	s.wrapped = true
	return true
}

func (w wrapper) closedBy(content string) bool {
	return content == w.closer || (isFence(w.closer) && isFence(content) && strings.Trim(content, w.closer[:1]) == "")
}

func isFence(content string) bool {
	return strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~")
}

func opens(content string) (wrapper, bool) {
	if isFence(content) {
		return wrapper{closer: content[:3]}, true
	}
	command, rest, found := strings.Cut(content, "<<")
	if !found || command == "" || strings.Contains(command, ": ") || strings.ContainsAny(command[:1], `-"'[{`) {
		return wrapper{}, false
	}
	words := strings.FieldsFunc(strings.TrimPrefix(rest, "-"), func(r rune) bool { return strings.ContainsRune(" \t|>", r) })
	if len(words) == 0 || strings.HasPrefix(words[0], ":") {
		return wrapper{}, false
	}
	closer := strings.Trim(words[0], `'"\`)
	return wrapper{closer: closer, expands: closer == words[0]}, closer != ""
}

// warnOfShell points at the first thing in a here-document that the shell would change.
func (s *splitter) warnOfShell(line string, above int) {
	if len(s.wrappers) == 0 {
		return
	}
	inner := &s.wrappers[len(s.wrappers)-1]
	if at := strings.IndexAny(line, "$`"); inner.expands && at >= 0 {
		inner.expands = false
		s.problems = append(s.problems, report.Warning("shell-expansion", lineRange(s.source, above, line, at, at+1),
			"The shell acts on "+report.Code(line[at:at+1])+" in this here-document, so the cluster may get other text than is judged here. "+
				"Write "+report.Code("<<'"+inner.closer+"'")+" to pass the text on as it is."))
	}
}

// dropProse leaves out what surrounds the wrappers, unless it is plainly a resource too.
func (s *splitter) dropProse() {
	if !slices.ContainsFunc(s.chunks, func(c chunk) bool { return c.enclosed }) {
		return
	}
	s.chunks = slices.DeleteFunc(s.chunks, func(c chunk) bool {
		if c.enclosed || strings.Contains(c.text, "apiVersion:") {
			return false
		}
		blank := len(c.text) - len(strings.TrimLeft(c.text, "\r\n"))
		line, _, _ := strings.Cut(c.text[blank:], "\n")
		line = strings.TrimRight(line, "\r")
		s.problems = append(s.problems, report.Info("outside-wrapper", lineRange(s.source, c.linesAbove+strings.Count(c.text[:blank], "\n"), line, 0, len(line)),
			"This text is outside the code block, so it is not read."))
		return true
	})
}
