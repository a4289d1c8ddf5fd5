package rule

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Switch is a field of a policy that is true or false.
type Switch struct {
	Name string
	// Value is nil if the field is not written.
	Value *yamlnode.Node
}

// Upkeep is what a policy says about its generated objects beyond one request.
type Upkeep struct {
	Existing, Synchronize, Orphan Switch
	// Follows is what an object is made from, besides its trigger: "the rule", "its source".
	Follows string
	// Caveat qualifies the deletion of the objects with their policy. It is a sentence, or empty.
	Caveat string
	// At is the place for a switch that is not written.
	At report.Range
}

// Notes say what each switch adds, or would.
func (u Upkeep) Notes() []report.Note {
	notes := []report.Note{
		u.Existing.Note("generate-existing", u.At,
			"Kyverno also generates for each trigger that is already there when the policy is installed.",
			"a trigger that is older than the policy gets nothing until a later request for it matches, such as an UPDATE if that is selected."),
		u.Synchronize.Note("synchronize", u.At,
			"Kyverno undoes edits to a generated object, updates it when its trigger or "+u.Follows+" changes, and deletes it when the trigger is deleted or no longer matches.",
			"a generated object is left alone once it is made: it can be edited or deleted, and stays when its trigger or the policy goes."),
	}
	if u.Synchronize.Value.BoolOr(false) {
		notes = append(notes, u.Orphan.Note("orphan-downstream", u.At,
			"the generated objects stay when the policy is deleted.", strings.TrimSpace("deleting the policy deletes the generated objects too. "+u.Caveat)))
	}
	return notes
}

// Note goes on from "With `name`, " or from "Without `name`, ".
func (s Switch) Note(code string, near report.Range, with, without string) report.Note {
	note := report.Note{Code: code, At: s.Value.FieldRange().Or(near), Text: "Without `" + s.Name + "`, " + without}
	if s.Value.BoolOr(false) {
		note.Text = "With `" + s.Name + "`, " + with
	}
	return note
}
