package jmespath

import (
	"errors"
	"fmt"
)

// Kind says why an evaluation stopped.
type Kind uint8

// The kinds. A default can stand in for the first two.
const (
	// Invalid is an ordinary error: bad syntax, a wrong type, a function that fails.
	Invalid Kind = iota
	// MissingKey is a key that a map does not have.
	MissingKey
	// Crash is input on which Kyverno panics.
	Crash
	// Limit is one of whymatch's own, so what Kyverno would answer is unknown.
	Limit
	// Outside is an answer that only a cluster or a network has.
	Outside
)

// Error is a failed evaluation. Its message is a clause, like the text of a step.
type Error struct {
	Kind    Kind
	Message string
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an error of a kind.
func Errorf(kind Kind, format string, arguments ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, arguments...)}
}

// KindOf returns the kind of an error. One from elsewhere is Invalid.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind
	}
	return Invalid
}

// IsFatal reports whether an error ends the whole rule, whatever defaults stand around it.
func IsFatal(err error) bool { return KindOf(err) >= Crash }

// ErrNoX509 is the error of x509_decode when the host has no decoder.
var ErrNoX509 error = &Error{Outside, "`x509_decode` needs the full engine, which is not loaded"}
