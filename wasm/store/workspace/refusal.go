package workspace

import "fmt"

// Cause says why the workspace refused something.
type Cause string

// The causes.
const (
	Damaged Cause = "damaged"
	Newer   Cause = "newer"
	Missing Cause = "missing"
	BadName Cause = "bad-name"
)

// Refusal is an error that is not the file system's. Its message is for the user.
type Refusal struct {
	Cause   Cause
	Message string
}

func (r *Refusal) Error() string { return r.Message }

func refuse(cause Cause, format string, args ...any) error {
	return &Refusal{cause, fmt.Sprintf(format, args...)}
}
