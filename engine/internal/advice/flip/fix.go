package flip

import (
	"cmp"
	"strings"

	"whymatch/engine/report"
)

var pastTense = map[string]string{
	"Add": "added", "Join": "joined", "Move": "moved", "Put": "put", "Remove": "removed", "Rename": "renamed", "Set": "set", "Take": "took", "Use": "used", "Write": "wrote",
}

// fixMoves turns a title such as "Remove X" into the clause "you removed X".
func fixMoves(fixes []report.Fix) []move {
	return each(fixes, func(fix report.Fix) move {
		verb, rest, _ := strings.Cut(fix.Title, " ")
		return move{"you " + cmp.Or(pastTense[verb], "were to "+strings.ToLower(verb)) + " " + rest, fix.Edits}
	})
}
