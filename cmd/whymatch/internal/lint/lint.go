// Package lint is `whymatch lint`.
package lint

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/describe"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/cmd/whymatch/internal/workers"
	"whymatch/engine"
	"whymatch/engine/report"
)

type options struct {
	answer.Options
	cluster      []string
	strict, json bool
}

// Command returns the command.
func Command() *cobra.Command {
	var o options
	command := &cobra.Command{
		Use:   "lint PATH...",
		Short: "find mistakes in the policies of a repository",
		Long: `Finds mistakes in policies. Each PATH is a file, a folder, or - for standard input.
Documents that are not policies are passed over, and so is a fragment in a folder.`,
		RunE: func(_ *cobra.Command, paths []string) error { return o.run(paths) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&o.cluster, "cluster", nil, "a `PATH` with what the cluster knows: CRDs, ClusterRoles, Kyverno's settings; can be repeated")
	flags.BoolVar(&o.strict, "strict", false, "exit with 1 on a warning too, and not only on an error")
	flags.BoolVar(&o.json, "json", false, "print the problems as JSON")
	cli.AddIncludeSecrets(flags, &o.IncludeSecrets)
	return command
}

func (o options) run(paths []string) error {
	if len(paths) == 0 {
		return cli.Usage("Name the files or folders to lint.")
	}
	cluster, err := input.Cluster(o.cluster)
	if err != nil {
		return err
	}
	all, found, err := files.ReadYAML(paths...)
	if err != nil {
		return err
	}
	// Each file alone: overlays repeat names, and one broken file must not hide the problems of the rest.
	lintFile := func(a *answer.Asker, file files.File) answer.Answer {
		policies := policiesIn(a.Engine, file)
		if policies.Scenario.Policy == "" {
			return answer.Answer{}
		}
		return a.Ask(cluster.WithText(report.SourcePolicy, policies), o.Options)
	}
	leftOut := cluster.LeftOut
	problems := []json.RawMessage{}
	// By place and message, so that a problem with the cluster's files is told once.
	isTold := map[string]bool{}
	severities := map[report.Severity]int{}
	withPolicies := 0
	progress := term.NewProgress("files linted", len(all))
	for i, linted := range workers.Map(all, answer.NewAsker, lintFile) {
		progress.Add(1)
		if linted.Scenario.Policy != "" {
			withPolicies++
		} else if !all[i].Stray {
			leftOut = append(leftOut, "`"+all[i].Name+"` holds no policy.")
		}
		for _, problem := range linted.Report.Problems {
			if len(o.cluster) == 0 {
				problem = withRolesUnknown(problem)
			}
			key := fmt.Sprint(linted.Locate(problem.Range), problem.Column, problem.Message)
			if problem.Source == report.SourceRequest || isTold[key] {
				continue
			}
			isTold[key] = true
			severities[problem.Severity]++
			problems = append(problems, linted.JSON(problem))
			if !o.json {
				term.Print(append(describe.Problem(linted.Input, problem), term.Line{})...)
			}
		}
	}
	if withPolicies == 0 {
		return cli.Fail("There is no policy in %s.", strings.Join(paths, ", "))
	}
	if o.json {
		term.PrintJSON(map[string]any{"version": 1, "files": withPolicies, "problems": problems, "leftOut": leftOut, "hidden": found.Hidden})
	} else {
		term.Print(describe.LeftOut(leftOut)...)
		for _, line := range found.DescribeHidden() {
			term.Print(term.Verbatim(term.Inert(line)))
		}
		summary := fmt.Sprintf("%s with policies: %s, %s, %d info", term.Count(withPolicies, "file"),
			term.Count(severities[report.SeverityError], "error"), term.Count(severities[report.SeverityWarning], "warning"), severities[report.SeverityInfo])
		if len(all) > withPolicies {
			summary += "; " + term.Count(len(all)-withPolicies, "file") + " without"
		}
		term.Print(term.Verbatim(summary))
	}
	if severities[report.SeverityError] > 0 || o.strict && severities[report.SeverityWarning] > 0 {
		return cli.ErrUnmet
	}
	return nil
}

// withRolesUnknown is for a run with no --cluster, where nothing says that Kyverno has only the chart's roles.
func withRolesUnknown(problem report.Problem) report.Problem {
	if problem.Code == "missing-permission" || problem.Code == "scan-needs-permission" {
		problem.Severity = report.SeverityInfo
		problem.Message += " It counts only with `--cluster`."
		problem.Fixes = nil
	}
	return problem
}

// policiesIn takes a named file that cannot be read as a policy, since it may be one.
func policiesIn(e *engine.Engine, file files.File) input.Input {
	sorted := input.SortByKind(file)
	if sorted.Scenario.Policy != "" || file.Stray {
		return sorted
	}
	whole := input.AsOneText(file, report.SourcePolicy)
	isUnreadable := func(p report.Problem) bool { return p.Code == "yaml-syntax" || p.Code == report.CodeLimitExceeded }
	if slices.ContainsFunc(e.Evaluate(whole.Scenario, engine.Options{}).Problems, isUnreadable) {
		return whole
	}
	return sorted
}
