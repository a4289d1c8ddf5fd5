package term

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// Short work says nothing. A terminal has one line that changes, and a log gets a new one now and then.
const (
	quietInTerminal = 500 * time.Millisecond
	redrawAfter     = 100 * time.Millisecond
	logAfter        = 10 * time.Second
)

// Progress tells on standard error how far long work has come. It is for the goroutine that prints.
type Progress struct {
	what        string
	done, total int
	due         time.Time
}

// progressWidth is that of the line on screen, or 0.
var progressWidth int

// NewProgress starts to count towards a total. What is a phrase such as "files linted".
func NewProgress(what string, total int) *Progress {
	wait := logAfter
	if screen.showsProgress {
		wait = quietInTerminal
	}
	return &Progress{what: what, total: total, due: time.Now().Add(wait)}
}

// Add counts more as done, and lets the reader see what has been printed.
func (p *Progress) Add(amount int) {
	p.done += amount
	out.Flush()
	if p.done >= p.total || time.Now().Before(p.due) {
		return
	}
	Status(Number(p.done) + " of " + Number(p.total) + " " + p.what)
	p.due = time.Now().Add(logAfter)
	if screen.showsProgress {
		p.due = time.Now().Add(redrawAfter)
	}
}

// Status says what takes time. In a terminal the next output replaces it.
func Status(text string) {
	text = "whymatch: " + text + "…"
	if !screen.showsProgress {
		fmt.Fprintln(os.Stderr, text)
		return
	}
	eraseProgress()
	fmt.Fprint(os.Stderr, text)
	progressWidth = Width(text)
}

func eraseProgress() {
	if progressWidth > 0 {
		fmt.Fprint(os.Stderr, "\r"+strings.Repeat(" ", progressWidth)+"\r")
		progressWidth = 0
	}
}
