//go:build unix

package term

import (
	"errors"
	"syscall"
)

func enableEscapes() bool { return true }

func isReaderGone(err error) bool { return errors.Is(err, syscall.EPIPE) }
