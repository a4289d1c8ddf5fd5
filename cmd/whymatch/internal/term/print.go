package term

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"strconv"
)

// device is what the platform tells of where the output goes.
type device struct {
	// columns is the width of standard output, or 0 if that is no terminal.
	columns int
	// showsEscapes is set if standard output is a terminal that knows ANSI escapes.
	showsEscapes bool
	// showsProgress is set if standard error is a terminal.
	showsProgress bool
}

// widestProse keeps sentences readable in a wide window.
const widestProse = 100

type display struct {
	device
	coloured bool
	// proseColumns is 0 in a pipe, where a sentence stays on one line for grep.
	proseColumns int
}

var (
	screen = newDisplay(openDevice())
	out    = bufio.NewWriterSize(os.Stdout, 64<<10)
)

func newDisplay(d device) display {
	coloured := d.showsEscapes && os.Getenv("TERM") != "dumb"
	if forced := os.Getenv("FORCE_COLOR"); forced != "" {
		coloured = forced != "0"
	}
	chosen, _ := strconv.Atoi(os.Getenv("COLUMNS"))
	chosen = max(chosen, 0)
	prose := cmp.Or(chosen, min(d.columns, widestProse))
	d.columns = cmp.Or(chosen, d.columns)
	return display{device: d, coloured: coloured && os.Getenv("NO_COLOR") == "", proseColumns: prose}
}

// RemoveColour is for a flag that says what NO_COLOR does.
func RemoveColour() { screen.coloured = false }

// Out is standard output, for a format that is not lines. Like Print, it is for one goroutine, and Close tells its errors.
func Out() io.Writer {
	eraseProgress()
	return out
}

// Print prints lines.
func Print(lines ...Line) {
	for _, line := range lines {
		_, _ = io.WriteString(Out(), line.wrap(screen.proseColumns)+"\n")
	}
}

// Complain prints a message to standard error.
func Complain(message string) {
	eraseProgress()
	out.Flush()
	fmt.Fprintln(os.Stderr, "whymatch:", Inert(message))
}

// Close writes what is left. A reader that has gone, as after `| head`, is no failure.
func Close() error {
	eraseProgress()
	if err := out.Flush(); err != nil && !isReaderGone(err) {
		return err
	}
	return nil
}
