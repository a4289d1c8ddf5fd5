//go:build !js

package term

import (
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"
)

func openDevice() device {
	// The work goes on when the reader has gone, because it gives the exit code.
	signal.Ignore(syscall.SIGPIPE)
	columns, _, _ := term.GetSize(int(os.Stdout.Fd()))
	return device{columns: max(columns, 0), showsEscapes: columns > 0 && enableEscapes(), showsProgress: term.IsTerminal(int(os.Stderr.Fd()))}
}
