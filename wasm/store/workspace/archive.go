package workspace

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"whymatch/engine/report"
)

const archiveFormat = "whymatch-workspace"

// Archive is a whole workspace as one file.
type Archive struct {
	Format    string          `json:"format"`
	Version   int             `json:"version"`
	Scenarios []Saved         `json:"scenarios"`
	Progress  json.RawMessage `json:"progress,omitempty"`
	// Attempts are kept by the page, which adds them to an export.
	Attempts []Attempt `json:"attempts,omitempty"`
}

// Attempt is what a learner typed in a lesson or a challenge.
type Attempt struct {
	// Exercise is its path in a link: "lesson/kinds".
	Exercise string `json:"exercise"`
	report.Scenario
}

// maxExerciseLength leaves room to name a scenario after the exercise.
const maxExerciseLength = 80

// Export returns all that can be read, and a sentence for each thing that cannot.
func (w *Workspace) Export() (archive Archive, leftOut []string, err error) {
	readable, unreadable, err := w.readAll()
	if err != nil {
		return Archive{}, nil, err
	}
	for _, entry := range unreadable {
		leftOut = append(leftOut, entry.Unreadable)
	}
	progress, err := w.Progress()
	if refusal, refused := errors.AsType[*Refusal](err); refused {
		leftOut = append(leftOut, refusal.Message)
		err = nil
	}
	return Archive{Format: archiveFormat, Version: Version, Scenarios: readable, Progress: progress}, leftOut, err
}

// ParseArchive checks the whole of an exported file, so that a bad one is refused before any write.
func ParseArchive(text string) (Archive, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	var archive Archive
	err := json.Unmarshal([]byte(text), &archive) // after a field of the wrong type, it still reads the others
	ours := strings.Contains(text, `"`+archiveFormat+`"`)
	switch {
	case strings.TrimSpace(text) == "":
		return Archive{}, refuse(Damaged, "This file is empty.")
	case !ours || err == nil && archive.Format != archiveFormat:
		return Archive{}, refuse(Damaged, "This file is not an export of a whymatch workspace.")
	case archive.Version > Version:
		return Archive{}, refuse(Newer, "This file is from a newer version of whymatch: its format is %d, and this version reads %d. Update or reload whymatch.", archive.Version, Version)
	case err != nil:
		return Archive{}, refuse(Damaged, "This file is damaged: %s.", describe(err, text))
	case archive.Version != Version || archive.Scenarios == nil:
		return Archive{}, refuse(Damaged, "This file is damaged: its version or its list of scenarios is missing.")
	}
	for i, saved := range archive.Scenarios {
		if _, err := cleanName(saved.Name); err != nil {
			return Archive{}, refuse(Damaged, "This file is damaged at scenario %d. %s", i+1, err)
		}
	}
	for i, attempt := range archive.Attempts {
		if attempt.Exercise == "" || len(attempt.Exercise) > maxExerciseLength {
			return Archive{}, refuse(Damaged, "This file is damaged at attempt %d, which does not name its exercise.", i+1)
		}
	}
	return archive, nil
}

func describe(err error, text string) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return "it has a value of the wrong type on line " + lineAt(text, wrong.Offset)
	}
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	switch {
	case !ok:
		return "it has a time that cannot be read"
	case int(syntax.Offset) >= len(text):
		return "its end is missing"
	default:
		return "it stops being JSON on line " + lineAt(text, syntax.Offset)
	}
}

func lineAt(text string, offset int64) string {
	return strconv.Itoa(1 + strings.Count(text[:offset], "\n"))
}

// Imported counts what an import did with its scenarios.
type Imported struct {
	Added int `json:"added"`
	// Renamed counts those of Added whose name another scenario had.
	Renamed int `json:"renamed"`
	// Present counts those that were here already.
	Present int `json:"present"`
}

// Import adds scenarios and never replaces one, so an import that was cut short can be repeated.
func (w *Workspace) Import(scenarios []Saved) (Imported, error) {
	var count Imported
	for _, saved := range scenarios {
		entry, written, err := w.place(saved, "")
		switch {
		case err != nil:
			return count, err
		case !written:
			count.Present++
		default:
			count.Added++
			if entry.Name != saved.Name {
				count.Renamed++
			}
		}
	}
	return count, nil
}
