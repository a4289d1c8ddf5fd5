// Package cli has what all commands share: how they end, and the flags that several take.
package cli

import (
	"errors"
	"fmt"
)

// A command that has printed why it fails ends with one of these. Any other error is printed, and is bad input.
var (
	// ErrUnmet is exit code 1: an expectation that is not met, a lint error or a difference.
	ErrUnmet = errors.New("not met")
	// ErrBadInput is exit code 2.
	ErrBadInput = errors.New("bad input")
)

// Message is an error in whole sentences, for the user.
type Message string

func (m Message) Error() string { return string(m) }

// Fail returns a Message.
func Fail(format string, arguments ...any) error { return Message(fmt.Sprintf(format, arguments...)) }

// UsageError is a mistake in the command line, as opposed to one in a file.
type UsageError struct{ Message }

// Usage returns a UsageError.
func Usage(format string, arguments ...any) error {
	return UsageError{Message(fmt.Sprintf(format, arguments...))}
}
