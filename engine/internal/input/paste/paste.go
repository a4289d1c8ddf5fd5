// Package paste knows what people have in hand when something goes wrong and paste instead of a
// manifest: a denial, a report, a diff. It says what each is, and what to paste instead.
package paste

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Code is the code of the problem for each of these.
const Code = "not-a-manifest"

// Found is something that was pasted and cannot be judged.
type Found struct {
	report.Problem
	// words are its text, in which it may name a rule.
	words string
}

// Sift takes such things out of a text that has been read.
func Sift(source report.Source, text string, read yamlnode.Text) (yamlnode.Text, []Found) {
	if read.Unreadable || slices.ContainsFunc(read.Objects, isShapeless) {
		if found, isOutput := findOutput(source, text); isOutput {
			// What the parser makes of it is beside the point.
			return yamlnode.Text{Unreadable: true}, []Found{found}
		}
	}
	var all []Found
	read.Objects = slices.DeleteFunc(read.Objects, func(object *yamlnode.Node) bool {
		found, isOther := findDocument(object)
		if isOther {
			all = append(all, found)
		}
		return isOther
	})
	read.Unreadable = read.Unreadable || len(all) > 0 && len(read.Objects) == 0
	return read, all
}

// isShapeless is true of whatever YAML makes of a command's output.
func isShapeless(n *yamlnode.Node) bool {
	if n.Kind() != yamlnode.Map {
		return true
	}
	return slices.ContainsFunc(n.Fields(), func(field yamlnode.Field) bool { return !isIdentifier(field.Name) })
}

func isIdentifier(name string) bool {
	return name != "" && 'a' <= name[0] && name[0] <= 'z' && !slices.Contains([]byte(name), ' ') && name != "error"
}
