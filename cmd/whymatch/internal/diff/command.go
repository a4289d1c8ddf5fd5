// Package diff is `whymatch diff`.
package diff

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/cmd/whymatch/internal/term"
)

type options struct {
	answer.Options
	paths, clusterPaths, excluded []string
	markdown, json                bool
	failOn                        string
	// request numbers the one derived request to print, from 1.
	request int
}

// The levels of --fail-on. Each fails on all that the one before it does.
const onDifference, onUnexplored, onSearched = "difference", "unexplored", "searched"

var failLevels = cli.Vocabulary{Noun: "a level of --fail-on", Words: []string{onDifference, onUnexplored, onSearched}}

// Command returns the command.
func Command() *cobra.Command {
	var o options
	command := &cobra.Command{
		Use:   "diff OLD NEW [RESOURCES…]",
		Short: "print the requests that two sets of policies treat differently",
		Long: `Prints the requests that two sets of policies treat differently, each with its reason on both sides: the
RESOURCES first, then requests derived from what has changed. Each path is a file, a folder, or - for standard input.
The exit code is 1 if there is a difference, or a change that could not be tried. It is 0 for a rewrite in another
language if a search finds that both versions pass and fail the same objects.`,
		Example: `  git show main:policy.yaml | whymatch diff - policy.yaml
  whymatch diff base/ head/ manifests/ --markdown
  whymatch diff old.yaml new.yaml --request 1 | whymatch explain new.yaml -`,
		RunE: func(command *cobra.Command, paths []string) error {
			o.paths = paths
			if command.Flags().Changed("request") && o.request < 1 {
				return cli.Usage("--request counts from 1.")
			}
			if err := o.check(); err != nil {
				return err
			}
			return o.run()
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&o.clusterPaths, "cluster", nil, "a `PATH` with what the cluster knows on both sides, such as Helm values")
	cli.AddExclude(flags, &o.excluded)
	flags.BoolVar(&o.markdown, "markdown", false, "print a review comment")
	flags.BoolVar(&o.json, "json", false, "print the comparison as JSON")
	flags.IntVar(&o.request, "request", 0, "print only the derived request with this `NUMBER`, as YAML for explain")
	flags.StringVar(&o.failOn, "fail-on", onUnexplored, "the `LEVEL` from which to exit with 1: difference, unexplored or searched")
	cli.AddAsWritten(flags, &o.AsWritten)
	cli.AddIncludeSecrets(flags, &o.IncludeSecrets)
	cli.AddNow(flags, &o.Now)
	command.MarkFlagsMutuallyExclusive("markdown", "json", "request")
	return command
}

func (o *options) check() error {
	if len(o.paths) < 2 {
		return cli.Usage("Name the old policies and the new ones.")
	}
	if err := failLevels.Check(o.failOn); err != nil {
		return err
	}
	return files.CheckStdin(slices.Concat(o.paths, o.clusterPaths)...)
}

func (o *options) run() error {
	in, err := o.read()
	if err != nil {
		return err
	}
	found, err := o.compare(in)
	if err != nil {
		return err
	}
	switch {
	case o.request > 0:
		return printRequest(found, o.request)
	case o.json:
		printJSON(found)
	case o.markdown:
		fmt.Fprint(term.Out(), markdownOf(found))
	default:
		term.Print(textOf(found)...)
	}
	return found.exit(o.failOn)
}

func printRequest(found *findings, number int) error {
	if number > len(found.derived) {
		return cli.Fail("There is no derived request %d: the comparison has %s.", number, term.Number(len(found.derived)))
	}
	text := found.derived[number-1].Derived.Request
	if text == "" {
		return cli.Fail("That request rests on a secret. Add --include-secrets to see it.")
	}
	for _, line := range linesOf(text) {
		term.Print(term.Verbatim(term.Inert(line)))
	}
	return nil
}
