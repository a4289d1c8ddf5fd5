package term

import (
	"errors"
	"syscall"

	"whymatch/cmd/whymatch/internal/launcher"
)

// openDevice reads what the launcher has found out, since WebAssembly cannot ask a terminal.
func openDevice() device {
	columns, errorColumns := launcher.Columns()
	return device{columns: columns, showsEscapes: columns > 0, showsProgress: errorColumns > 0}
}

func isReaderGone(err error) bool { return errors.Is(err, syscall.EPIPE) }
