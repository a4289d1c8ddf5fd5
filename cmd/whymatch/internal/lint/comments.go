package lint

import (
	"slices"

	"whymatch/engine/policyfile"
	"whymatch/engine/report"
)

const (
	codeInvalidComment = "invalid-comment"
	codeUnusedComment  = "unused-comment"
)

// applyComments disables the findings that comments cover, and returns what is wrong with the comments.
func (file *linted) applyComments() (problems []report.Problem) {
	for _, c := range file.Comments {
		if !slices.Contains(policyfile.Directives, c.Directive) {
			problems = append(problems, warning(codeInvalidComment, c.Range,
				report.Code(c.Directive)+" means nothing to whymatch. The nearest is "+report.Code(nearest(c.Directive, policyfile.Directives))+"."))
			continue
		}
		used := file.disable(c)
		isJudged := file.isAllTold(c)
		if isJudged && len(c.Codes) == 0 && len(used) == 0 {
			problems = append(problems, warning(codeUnusedComment, c.Range, "This comment disables nothing. Remove it, or move it to the finding's line."))
		}
		for _, code := range c.Codes {
			switch {
			case used[code]:
			case !isCode(code):
				problems = append(problems, warning(codeInvalidComment, c.Range, noSuchCode(code)+" A reason goes after ` -- `."))
			case isJudged:
				problems = append(problems, warning(codeUnusedComment, c.Range, "There is no "+report.Code(code)+" here to disable. Remove it, or move the comment to the finding's line."))
			}
		}
	}
	return problems
}

// isAllTold is false where a comment may well be needed once the file is rendered, or an error is mended.
func (file *linted) isAllTold(c policyfile.Comment) bool {
	return file.Template == nil && !slices.ContainsFunc(file.findings, func(f finding) bool {
		return (f.document.Broken || f.Severity == report.SeverityError) && f.document.Line <= c.Last && c.First <= f.document.EndLine
	})
}

// disable returns the codes of the findings that a comment covers.
func (file *linted) disable(c policyfile.Comment) map[string]bool {
	used := map[string]bool{}
	for i, f := range file.findings {
		if f.Source == report.SourcePolicy && c.Covers(f.Problem) {
			file.findings[i].isDisabled = true
			used[f.Code] = true
		}
	}
	return used
}
