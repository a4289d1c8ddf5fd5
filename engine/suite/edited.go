package suite

import (
	"strings"

	"whymatch/engine/report"
)

// inputsOr reads a test's files, unless there are texts that the user has edited. A place in one of
// those has the text's name for its file. The expectations and their objects are still the files'.
func (t *test) inputsOr(edited *report.Scenario) inputs {
	if edited == nil {
		return t.readInputs()
	}
	const policyFile = string(report.SourcePolicy)
	policies := documentsOf(policyFile, t.parse(policyFile, edited.Policy).Objects)
	in := inputs{policies: policies, targets: t.readObjects("targetResources"), texts: newAssembly()}
	for _, source := range report.Sources {
		text := edited.Text(source) + "\n"
		in.texts.write(source, "", text, Place{string(source), 1}, strings.Count(text, "\n"))
	}
	return in
}
