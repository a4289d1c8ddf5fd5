package suite

import (
	"errors"
	"io/fs"
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// The codes of this package's own problems.
const (
	codeUnreadable = "unreadable-file"
	codeInvalid    = "invalid-test"
	codeDeprecated = "deprecated-schema"
	codeCrash      = "cli-crash"
	codePassedOver = "passed-over"
)

// reader reads the files of one test, and keeps what is wrong with them.
type reader struct {
	files    Files
	problems []Problem
}

func (r *reader) add(problem Problem) {
	if !slices.Contains(r.problems, problem) {
		r.problems = append(r.problems, problem)
	}
}

func (r *reader) fail(code string, at Place, message string) {
	r.add(Problem{report.SeverityError, code, message, at})
}

func (r *reader) warn(at Place, message string) {
	r.add(Problem{report.SeverityWarning, codePassedOver, message, at})
}

func (r *reader) hasFailed() bool { return Result{Problems: r.problems}.IsBroken() }

// documents reads a file that is named at a place.
func (r *reader) documents(file string, namedAt Place) []document {
	return documentsOf(file, r.parse(file, r.text(file, namedAt)).Objects)
}

// text is empty for a file that cannot be read.
func (r *reader) text(file string, namedAt Place) string {
	text, err := r.files.Read(file)
	if err != nil {
		r.fail(codeUnreadable, namedAt, unreadable(file, err))
		return ""
	}
	return text
}

func (r *reader) parse(file, text string) yamlnode.Text {
	read := yamlnode.Read(report.SourceRequest, text)
	for _, problem := range read.Problems {
		if problem.Severity == report.SeverityError {
			r.fail(problem.Code, Place{file, problem.Line}, problem.Message)
		} else if problem.Code == report.CodeMissingSeparator {
			r.warn(Place{file, problem.Line}, problem.Message)
		}
	}
	return read
}

func unreadable(file string, err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "There is no file " + report.Code(file) + "."
	}
	if inner, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		err = inner.Err
	}
	return report.Code(file) + " cannot be read: " + err.Error() + "."
}
