package cli

import (
	"slices"
	"strings"

	"whymatch/engine"
	"whymatch/engine/practice"
)

// Task is a folder for which a test is to be written. The test must pass on it, and fail after each fault.
type Task struct {
	// Files start with PolicyFile.
	Files  []practice.File `json:"files"`
	Faults []Fault         `json:"faults"`
}

// Fault is a slip that someone could make in the policy.
type Fault struct {
	// When describes the broken policy, in a clause.
	When string `json:"when"`
	// Replace is the piece of the policy's text that becomes With.
	Replace string `json:"replace"`
	With    string `json:"with"`
}

// Mark is what comes of a test on the folder as it is, and after each fault.
type Mark struct {
	Run Run `json:"run"`
	// Caught has an entry for each fault. A test that fails anyway catches none.
	Caught []bool `json:"caught"`
	Solved bool   `json:"solved"`
}

// Mark runs a test file on the policy, and on each broken one.
func (t *Task) Mark(e *engine.Engine, test string) Mark {
	mark := Mark{Run: RunTest(e, t.Files, test), Caught: make([]bool, len(t.Faults))}
	for i, fault := range t.Faults {
		mark.Caught[i] = mark.Run.Passes && !RunTest(e, t.After(fault), test).Passes
	}
	mark.Solved = mark.Run.Passes && !slices.Contains(mark.Caught, false)
	return mark
}

// After returns the folder with a fault in its policy.
func (t *Task) After(fault Fault) []practice.File {
	files := slices.Clone(t.Files)
	for i := range files {
		if files[i].Name == PolicyFile {
			files[i].Text = strings.Replace(files[i].Text, fault.Replace, fault.With, 1)
		}
	}
	return files
}
