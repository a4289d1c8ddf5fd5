package lint

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/cmd/whymatch/internal/workers"
	"whymatch/engine/report"
)

// outcome is all that a run has to tell, in any format.
type outcome struct {
	findings []finding
	// linted, templates and others count the files: each is one of the three.
	linted, templates, others int
	disabled                  int
	leftOut                   []leftOut
	excluded                  []string
	found                     files.Found
	fixed                     []fixedFile
	// unwritten has a sentence for each file whose fixes could not be saved.
	unwritten []string
}

// leftOut is a file that has something like a policy, or was named, and is not linted.
type leftOut struct{ file, why string }

func (l leftOut) hidesPolicy() bool { return l.why == nestsPolicy || l.why == isUnrendered }

func (l leftOut) String() string {
	if l.file == "" {
		return l.why
	}
	return "`" + l.file + "` " + l.why + "."
}

func (o options) run(paths []string) error {
	cluster, err := input.Cluster(o.cluster)
	if err != nil {
		return err
	}
	t, err := findTargets(paths, o.exclude)
	if err != nil {
		return err
	}
	// Each file alone: overlays repeat names, and one broken file must not hide the problems of the rest.
	newWorker := func() *linter { return newLinter(o, cluster, t) }
	var all []linted
	progress := term.NewProgress("files linted", len(t.found.Paths))
	for _, file := range workers.Map(t.found.Paths, newWorker, (*linter).lintPath) {
		if file.err != nil {
			return file.err
		}
		all = append(all, file)
		progress.Add(1)
	}
	out := outcome{found: t.found, excluded: t.exclusions.Skipped, leftOut: t.emptyFolders(all)}
	for _, sentence := range cluster.LeftOut {
		out.leftOut = append(out.leftOut, leftOut{why: sentence})
	}
	// Nothing is written until every file has been read.
	if o.fix {
		out.save(all)
	}
	out.add(all)
	return o.conclude(out, paths)
}

func (out *outcome) add(all []linted) {
	elsewhere := namesIn(all)
	// A problem with the cluster's files comes with every policy.
	isTold := map[string]bool{}
	for _, file := range all {
		switch {
		case file.Template != nil:
			out.templates++
		case len(file.Documents) > 0:
			out.linted++
		default:
			out.others++
		}
		if file.whyLeftOut != "" {
			out.leftOut = append(out.leftOut, leftOut{file.name, file.whyLeftOut})
		}
		for _, f := range file.findings {
			key := fmt.Sprint(f.location(), f.Column, f.Message)
			switch {
			case isTold[key], elsewhere.answers(f):
			case f.isDisabled:
				out.disabled++
			default:
				out.findings = append(out.findings, f)
			}
			isTold[key] = true
		}
	}
}

// names are those of the native policies in all files, and those that their bindings are for.
type names struct{ policies, bound map[string]bool }

func namesIn(all []linted) names {
	n := names{map[string]bool{}, map[string]bool{}}
	for _, file := range all {
		for _, d := range file.Documents {
			if d.Kind == "ValidatingAdmissionPolicy" {
				n.policies[d.Name] = true
			}
			if d.Kind == "ValidatingAdmissionPolicyBinding" {
				n.bound[d.Binds] = true
			}
		}
	}
	return n
}

// answers reports whether a finding misses what another file has.
func (n names) answers(f finding) bool {
	return f.Code == "no-binding" && n.bound[f.document.Name] || f.Code == "binding-without-policy" && n.policies[f.document.Binds]
}

func (out outcome) count(severity report.Severity) (amount int) {
	for _, f := range out.findings {
		if f.Severity == severity {
			amount++
		}
	}
	return amount
}

func (o options) conclude(out outcome, paths []string) error {
	isEmpty := out.linted == 0 && !o.allowEmpty
	where := strings.Join(paths, ", ")
	if len(paths) > mostNamed {
		where = "the " + term.Count(len(paths), "path")
	}
	switch {
	case isEmpty && out.templates == 0:
		return cli.Fail("There is no policy in %s.%s", where, out.whyEmpty())
	case o.format == "json":
		printJSON(out)
	case o.format == "sarif":
		term.PrintJSON(sarifOf(out))
	default:
		printText(out)
	}
	switch {
	case len(out.unwritten) > 0:
		return cli.Fail("%s", strings.Join(out.unwritten, " "))
	case isEmpty:
		return cli.Fail("Nothing was linted: every policy in %s is in a template. Lint the rendered output.", where)
	case out.count(report.SeverityError) > 0, o.strict && out.count(report.SeverityWarning) > 0:
		return cli.ErrUnmet
	case o.strict && slices.ContainsFunc(out.leftOut, leftOut.hidesPolicy):
		term.Complain("--strict fails, because a file that was left out has a policy. Lint what is made of it, and --exclude it.")
		return cli.ErrUnmet
	}
	return nil
}

func (out outcome) whyEmpty() (sentences string) {
	if len(out.excluded) > 0 {
		sentences += " --exclude leaves out " + term.Count(len(out.excluded), "path") + "."
	}
	if i := slices.IndexFunc(out.leftOut, func(l leftOut) bool { return l.file != "" && l.why != holdsNoPolicy }); i >= 0 {
		sentences += " " + out.leftOut[i].String()
	}
	return sentences
}
