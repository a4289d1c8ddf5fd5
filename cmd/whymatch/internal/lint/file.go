package lint

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/engine/policyfile"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
)

// Why a file is left out, after its name.
const (
	holdsNoPolicy = "holds no policy"
	isAssertion   = "is a test's assertion about a policy"
	isMeantToFail = "is expected by its test to be refused"
	isPatch       = "is a Kustomize patch: lint the output of `kustomize build`"
	isTestPatch   = "is a patch that a test applies"
	nestsPolicy   = "has a policy inside another resource, which is not linted"
	isUnrendered  = "is a template, by its name: lint what is made of it"
)

var topOfFile = report.Range{Source: report.SourcePolicy, Line: 1, Column: 1}.Start()

// finding is a problem, at its place in the real file and in words that may be printed.
type finding struct {
	report.Problem
	// in finds the file of a range. It has the text to quote, unless that may not be printed.
	in input.Input
	// document is zero, and its index -1, for a problem outside of every policy.
	document      policyfile.Document
	documentIndex int
	isDisabled    bool
	// lineEnd is the file's, for the text of a fix.
	lineEnd string
}

func (f finding) location() input.Location { return f.in.Locate(f.Range) }

// linted is a file with its findings.
type linted struct {
	policyfile.File
	name       string
	findings   []finding
	whyLeftOut string
	// repair is set if --fix has changed the text. Then the rest is about the new one.
	repair *repair
	err    error
}

func (file *linted) hasPolicies() bool { return len(file.Documents) > 0 || file.Template != nil }

// linter lints one file after another.
type linter struct {
	options
	asker     *answer.Asker
	inCluster input.Input
	targets
	folders folders
}

func newLinter(o options, cluster input.Input, t targets) *linter {
	return &linter{options: o, asker: answer.NewAsker(), inCluster: cluster, targets: t, folders: folders{}}
}

func (l *linter) lintPath(path string) linted {
	file, err := l.found.Read(path)
	if err != nil {
		return linted{err: err}
	}
	if file.Stray && hasTemplateName(path) {
		return passedOver(file)
	}
	var around surroundings
	if path != files.Stdin {
		around = l.folders.around(path)
	}
	out := l.lint(file, around, l.Options)
	if l.fix && len(out.Texts) > 0 && l.mayChange(path, around) {
		if fixed, codes := l.fixAll(file, around); len(codes) > 0 {
			unfixed := out
			out = l.lint(fixed, around, l.Options)
			out.repair = &repair{before: file.Text, after: fixed.Text, codes: codes, unfixed: unfixed}
		}
	}
	// The findings have what is still needed of them.
	out.Texts = nil
	return out
}

// passedOver is for a template whose language may have no sign that we know, so that all of it would seem a mistake.
func passedOver(template files.File) linted {
	out := linted{name: template.Name}
	if sorting.HasPolicyHeader(template.Text) {
		out.whyLeftOut = isUnrendered
	}
	return out
}

func (l *linter) lint(file files.File, around surroundings, options answer.Options) linted {
	out := linted{File: policyfile.Read(file, around.isTemplate), name: file.Name}
	switch hasPolicies := out.hasPolicies(); {
	case hasPolicies && around.purpose != "":
		return linted{name: file.Name, whyLeftOut: around.purpose}
	case out.Nested > 0:
		out.whyLeftOut = nestsPolicy
	case !hasPolicies && out.Assertions > 0:
		out.whyLeftOut = isAssertion
	case !hasPolicies && !file.Stray:
		out.whyLeftOut = holdsNoPolicy
	}
	// It has no text, so nothing of the file is quoted.
	unquoted := input.AsOneText(files.File{Name: file.Name}, report.SourcePolicy)
	if out.Template != nil {
		out.add(finding{Problem: templateProblem(*out.Template, around.chart), in: unquoted})
	}
	for _, text := range out.Texts {
		policies := input.AsOneText(files.File{Name: file.Name, Text: text}, report.SourcePolicy)
		for _, f := range l.ask(l.inCluster.WithText(report.SourcePolicy, policies), out.Secrets, options) {
			if out.isAboutPolicy(f.Problem) {
				out.add(f)
			}
		}
	}
	out.findings = withPlaceholders(out.findings, out.Placeholders)
	for _, problem := range out.applyComments() {
		out.add(finding{Problem: problem, in: unquoted})
	}
	lineEnd := "\n"
	if strings.Contains(file.Text, "\r\n") {
		lineEnd = "\r\n"
	}
	for i, f := range out.findings {
		out.findings[i].lineEnd = lineEnd
		out.findings[i].isDisabled = f.isDisabled || slices.Contains(l.disable, f.Code)
	}
	slices.SortStableFunc(out.findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), a.Line-b.Line, a.Column-b.Column)
	})
	return out
}

// ask conceals the values of some Secrets too, which are no part of the question.
func (l *linter) ask(in input.Input, secrets string, options answer.Options) (all []finding) {
	withSecrets := in
	withSecrets.Scenario.Request = secrets
	question := l.asker.Pose(withSecrets, options)
	question.Real = in
	question.Printable.Scenario.Request = in.Scenario.Request
	told := l.asker.Answer(question)
	truth := told.Report.Problems
	if told.Scenario != in.Scenario {
		truth = l.asker.Engine.Evaluate(in.Scenario, options.Options).Problems
	}
	for i, problem := range told.Report.Problems {
		f := finding{Problem: problem, in: told.Input}
		if f.Range != truth[i].Range { // a placeholder has another width than its secret
			f.Range = truth[i].Range
			f.in.Scenario = report.Scenario{}
		}
		f.Problem = l.weigh(f.Problem)
		all = append(all, f)
	}
	return all
}

// weigh keeps a run from failing on what is no fault of the policy.
func (l *linter) weigh(p report.Problem) report.Problem {
	if p.Code == "unsupported-kind" {
		p.Severity = report.SeverityInfo
	}
	if len(l.cluster) > 0 {
		return p
	}
	if p.RestsOnCluster {
		p.Severity = report.SeverityInfo
		p.Message += " It counts only with `--cluster`."
		p.Fixes = nil
	}
	p.Fixes = slices.DeleteFunc(slices.Clone(p.Fixes), leavesPolicy)
	return p
}

// leavesPolicy is true of a fix that changes the cluster's files.
func leavesPolicy(fix report.Fix) bool {
	return slices.ContainsFunc(fix.Edits, func(e report.Edit) bool { return e.Source != report.SourcePolicy })
}

// isAboutPolicy leaves out what the engine says of the other items of a List, and its own guess at a template.
func (file *linted) isAboutPolicy(p report.Problem) bool {
	switch {
	case p.Source == report.SourceRequest, p.Code == codeHelmTemplate:
		return false
	case p.Source == report.SourceCluster, p.Code == "shell-expansion", p.Code == report.CodeLimitExceeded:
		return true
	}
	return p.IsZero() || file.DocumentAt(p.Range) >= 0
}

func (file *linted) add(f finding) {
	if f.IsZero() { // code scanning refuses a whole log for one result without a place
		f.Range = topOfFile
	}
	f.documentIndex = file.DocumentAt(f.Range)
	if f.documentIndex >= 0 {
		f.document = file.Documents[f.documentIndex]
	}
	if f.document.Overwritten && slices.Contains([]string{report.CodeMissingSeparator, "duplicate-key"}, f.Code) {
		f.Severity = report.SeverityError // a policy is lost
	}
	file.findings = append(file.findings, f)
}
