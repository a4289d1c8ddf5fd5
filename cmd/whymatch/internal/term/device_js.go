package term

import (
	"errors"
	"os"
	"strconv"
	"syscall"
)

// openDevice reads what the launcher has found out, since WebAssembly cannot ask a terminal.
func openDevice() device {
	columns, _ := strconv.Atoi(os.Getenv("WHYMATCH_STDOUT_COLUMNS"))
	return device{columns: columns, showsProgress: os.Getenv("WHYMATCH_STDERR_IS_TERMINAL") != ""}
}

func isReaderGone(err error) bool { return errors.Is(err, syscall.EPIPE) }
