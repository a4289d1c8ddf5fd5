package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"whymatch"
	"whymatch/cmd/whymatch/internal/check"
	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/diff"
	"whymatch/cmd/whymatch/internal/explain"
	"whymatch/cmd/whymatch/internal/lint"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/cmd/whymatch/internal/test"
	"whymatch/engine/report"
)

func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use: "whymatch",
		Long: `whymatch: does this Kyverno rule apply to this request, does it pass, and why?

The exit code is 0; 1 for an expectation that is not met, a lint error or a difference; 2 for bad usage or input.`,
		Args:          cobra.ArbitraryArgs,
		RunE:          runAlone,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	// Cobra's own flag would need a template, and with templates the linker keeps every unused method.
	root.Flags().BoolP("version", "v", false, "print the version")
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return cli.Usage("%s.", err) })
	root.AddCommand(
		explain.Command(),
		test.Command(),
		lint.Command(),
		diff.Command(),
		check.Command(),
		serveCommand(),
	)
	return root
}

// runAlone is for a command line that names no command that we have.
func runAlone(root *cobra.Command, args []string) error {
	if asked, _ := root.Flags().GetBool("version"); asked {
		term.Print(term.Verbatim("whymatch " + whymatch.Version() + " (" + report.Target + ")"))
		return nil
	}
	if len(args) == 0 {
		return cli.Usage("Name a command.")
	}
	return cli.Usage("There is no command %s.", report.Code(args[0]))
}

// run returns the exit code.
func run(args []string) int {
	root := newRoot()
	root.SetArgs(args)
	command, err := root.ExecuteC()
	err = cmp.Or(term.Close(), err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, cli.ErrUnmet):
		return 1
	case errors.Is(err, cli.ErrBadInput):
		return 2
	}
	term.Complain(err.Error())
	if errors.As(err, new(cli.UsageError)) {
		command.PrintErr("\n" + briefUsage(command))
	}
	return 2
}

// briefUsage leaves out a command's flags, which would bury the message above them.
func briefUsage(command *cobra.Command) string {
	if command.HasSubCommands() {
		return command.UsageString()
	}
	return "Usage: " + command.UseLine() + "\n`" + command.CommandPath() + " --help` lists the flags.\n"
}
