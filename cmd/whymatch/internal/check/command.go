// Package check is `whymatch check`.
package check

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/cmd/whymatch/internal/workers"
)

// Command returns the command.
func Command() *cobra.Command {
	var options answer.Options
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "verify the answers that embeds and scenario folders expect",
		Long: `Verifies expect and expect-status on each <why-match> in Markdown and HTML, and the expect list of each
folder that holds example.yaml, policy.yaml and request.yaml. Each PATH is a file or a folder.`,
		RunE: func(_ *cobra.Command, paths []string) error { return run(paths, options) },
	}
	cli.AddNow(command.Flags(), &options.Now)
	cli.AddIncludeSecrets(command.Flags(), &options.IncludeSecrets)
	return command
}

func run(paths []string, options answer.Options) error {
	if len(paths) == 0 {
		return cli.Usage("Name the files or folders to check.")
	}
	found, err := files.Search{Wants: mayHoldExhibits}.Under(paths...)
	if err != nil {
		return err
	}
	exhibits := readExhibits(found.Paths)
	// A generator that strips the embeds must not turn the check green.
	if len(exhibits) == 0 {
		return cli.Fail("There is no embed and no scenario folder in %s.", strings.Join(paths, ", "))
	}
	counts := tally{}
	progress := term.NewProgress("scenarios checked", len(exhibits))
	verifyOne := func(asker *answer.Asker, e exhibit) []finding { return e.verify(asker, options) }
	for _, findings := range workers.Map(exhibits, answer.NewAsker, verifyOne) {
		for _, f := range findings {
			counts[f.verdict]++
			if f.text != "" {
				term.Print(term.Verbatim(term.Inert(f.place) + term.Sentence(f.text)))
			}
		}
		progress.Add(1)
	}
	for _, line := range found.DescribeHidden() {
		term.Print(term.Verbatim(term.Inert(line)))
	}
	term.Print(term.Verbatim(counts.String()))
	return counts.failure()
}

type tally map[verdict]int

func (t tally) String() string {
	line := fmt.Sprintf("%s: %s met, %s not met", term.Count(t[met]+t[unmet], "expectation"), term.Number(t[met]), term.Number(t[unmet]))
	if t[unreadable] > 0 {
		line += "; " + term.Number(t[unreadable]) + " could not be checked"
	}
	if t[silent] > 0 {
		line += "; " + term.Count(t[silent], "embed") + " without `expect`"
	}
	return line
}

func (t tally) failure() error {
	switch {
	case t[unreadable] > 0:
		return cli.ErrBadInput
	case t[unmet] > 0:
		return cli.ErrUnmet
	}
	return nil
}
