package lint

import (
	"path/filepath"

	"whymatch/engine/policyfile"
	"whymatch/engine/report"
)

const (
	codeHelmTemplate  = "helm-template"
	codeOtherTemplate = "other-template"
	codePlaceholder   = "placeholder"
)

// warning is a problem that the command finds, and not the engine.
func warning(code string, at report.Range, message string) report.Problem {
	problem := report.Warning(code, at, message)
	problem.Help = "lint-command.md#" + code
	return problem
}

// templateProblem is all that is said of a template. Chart is the folder of the nearest Chart.yaml, if there is one.
func templateProblem(t policyfile.Template, chart string) report.Problem {
	say := func(code, what, render string) report.Problem {
		return warning(code, t.Range, "This is "+what+", so its policies are not linted. Render it first: `"+render+" | whymatch lint -`.")
	}
	switch {
	case t.Language == policyfile.Ytt:
		return say(codeOtherTemplate, "a ytt template", "ytt -f FOLDER")
	case t.Language == policyfile.Jinja:
		return say(codeOtherTemplate, "a Jinja template", "jinja2 FILE VALUES")
	case chart == "":
		return say(codeHelmTemplate, "a Helm template", "helm template CHART")
	}
	return say(codeHelmTemplate, "a Helm template", "helm template "+report.ShellWord(filepath.ToSlash(chart)))
}

// withPlaceholders says once of a line that it cannot be judged, instead of what is wrong with its `${NAME}`.
func withPlaceholders(all []finding, placeholders []report.Range) (kept []finding) {
	type spot struct {
		code string
		line int
	}
	caused := map[spot]report.Range{}
	for _, f := range all {
		for _, at := range placeholders {
			if f.Line == at.Line && (f.Contains(at.Start()) || at.Contains(f.Start())) {
				caused[spot{f.Code, f.Line}] = at
			}
		}
	}
	isTold := map[int]bool{}
	for _, f := range all {
		at, isCaused := caused[spot{f.Code, f.Line}]
		switch {
		case !isCaused:
			kept = append(kept, f)
		case f.Severity != report.SeverityInfo && !isTold[f.Line]:
			isTold[f.Line] = true
			unchecked := "it is"
			if f.document.Broken {
				unchecked = "its document is"
			}
			f.Problem = warning(codePlaceholder, at, "This value is still to be filled in, so "+unchecked+" not checked. Lint the output of `envsubst`, `flux build` or whatever fills it in.")
			kept = append(kept, f)
		}
	}
	return kept
}
