package flip

import (
	"cmp"
	"strings"

	"whymatch/engine/report"
)

var pastTense = map[string]string{
	"Add": "added", "Join": "joined", "Move": "moved", "Put": "put", "Remove": "removed", "Rename": "renamed", "Set": "set", "Take": "took", "Use": "used", "Write": "wrote",
}

// fixMoves gives each fix a clause such as "you removed X".
func fixMoves(fixes []report.Fix) []move {
	return each(fixes, func(fix report.Fix) move {
		return move{"you " + cmp.Or(pastTense[fix.Verb], "were to "+strings.ToLower(fix.Verb)) + " " + fix.Object, fix.Edits}
	})
}
