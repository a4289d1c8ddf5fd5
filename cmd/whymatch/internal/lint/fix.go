package lint

import (
	"slices"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
)

// mayChange keeps --fix from what Helm will render, what a test or an overlay needs as it is, and what
// --exclude or --cluster has named, also through a link.
func (l *linter) mayChange(path string, around surroundings) bool {
	target := resolved(path)
	atTarget := l.folders.around(target)
	if around.isTemplate || atTarget.isTemplate || atTarget.purpose != "" || l.exclusions.Fits(target) {
		return false
	}
	isGiven := func(given string) bool { return isIn(resolved(given), target) }
	isGivenPiece := func(piece sorting.Piece) bool { return isGiven(piece.File) }
	return !slices.ContainsFunc(l.cluster, isGiven) && !slices.ContainsFunc(l.inCluster.Pieces, isGivenPiece)
}

// attempt is a fix for one document.
type attempt struct {
	document      int
	code, message string
	edits         []report.Edit
}

// fixAll applies safe fixes until none is left, and returns the code of each. A round tries one fix for
// each document, and lints the result. A fix that does not help is skipped until its document changes.
func (l *linter) fixAll(file files.File, around surroundings) (_ files.File, codes []string) {
	unconcealed := answer.Options{IncludeSecrets: true}
	current := l.lint(file, around, unconcealed)
	skipped := map[int]int{}
	seen := map[string]bool{file.Text: true}
	oneAtATime := false
	for {
		attempts := current.attempts(file.Text, skipped)
		if len(attempts) == 0 {
			return file, codes
		}
		if oneAtATime {
			attempts = attempts[:1]
		}
		changed := file
		changed.Text = apply(file.Text, attempts)
		next := l.lint(changed, around, unconcealed)
		// Then no document can be told from another.
		isUpset := len(next.Documents) != len(current.Documents) || seen[changed.Text]
		if isUpset && len(attempts) > 1 {
			oneAtATime = true
			continue
		}
		failed := slices.DeleteFunc(slices.Clone(attempts), func(a attempt) bool { return !isUpset && a.helps(current, next) })
		for _, a := range failed {
			skipped[a.document]++
		}
		if len(failed) > 0 {
			continue
		}
		for _, a := range attempts {
			delete(skipped, a.document)
			codes = append(codes, a.code)
		}
		file = changed
		current = next
		seen[file.Text] = true
	}
}

// attempts returns the next fix of each document, after those that are skipped.
func (file *linted) attempts(text string, skipped map[int]int) (all []attempt) {
	offered := map[int]int{}
	for _, f := range file.findings {
		if f.documentIndex < 0 || offered[f.documentIndex] > skipped[f.documentIndex] {
			continue
		}
		if edits := safeFix(f, text); edits != nil {
			if offered[f.documentIndex] == skipped[f.documentIndex] {
				all = append(all, attempt{f.documentIndex, f.Code, f.Message, edits})
			}
			offered[f.documentIndex]++
		}
	}
	return all
}

func apply(text string, attempts []attempt) string {
	var edits []report.Edit
	for _, a := range attempts {
		edits = append(edits, a.edits...)
	}
	return report.Scenario{Policy: text}.Apply(edits).Policy
}

// tally counts the findings of one document, disabled or not: those like the attempt's, the errors, and the
// warnings of other codes. Splitting `pods, services` gives two warnings of its own code, which are fixed next.
type tally struct{ alike, errors, otherWarnings int }

func (a attempt) tally(file linted) (t tally) {
	for _, f := range file.findings {
		if f.documentIndex != a.document {
			continue
		}
		if f.Code == a.code && f.Message == a.message {
			t.alike++
		}
		switch {
		case f.Severity == report.SeverityError:
			t.errors++
		case f.Severity == report.SeverityWarning && f.Code != a.code:
			t.otherWarnings++
		}
	}
	return t
}

// helps reports whether the finding is gone and the policy no worse. Mending an error can bring to light
// warnings that it hid, and mending the YAML anything.
func (a attempt) helps(before, after linted) bool {
	if isBroken := after.Documents[a.document].Broken; isBroken || before.Documents[a.document].Broken {
		return !isBroken
	}
	was, is := a.tally(before), a.tally(after)
	return is.alike < was.alike && is.errors <= was.errors && (is.errors < was.errors || is.otherWarnings <= was.otherWarnings)
}
