package test

import (
	"fmt"
	"strings"

	"whymatch/cmd/whymatch/internal/term"
)

// markdownFormat is the text for a comment or a job's summary. All but the totals is an indented code
// block, which nothing in it can end.
type markdownFormat struct {
	*options
	details strings.Builder
}

func (f *markdownFormat) add(t *checked) {
	for line := range strings.Lines(term.PlainText(f.linesOf(t)...)) {
		f.details.WriteString(strings.TrimRight("    "+line, " \n") + "\n")
	}
}

func (f *markdownFormat) end(total tally) {
	totals := strings.TrimSpace(term.PlainText(term.Verbatim(total.String())))
	fmt.Fprintln(term.Out(), strings.TrimSpace("**"+totals+"**\n\n"+f.details.String()))
}
