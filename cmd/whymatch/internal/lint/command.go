// Package lint is `whymatch lint`.
package lint

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/files"
)

type options struct {
	answer.Options
	cluster, exclude, disable []string
	strict, fix, allowEmpty   bool
	format                    string
	json, sarif               bool
}

var formats = cli.Vocabulary{Noun: "a format", Words: []string{"text", "json", "sarif"}}

// Command returns the command.
func Command() *cobra.Command {
	var o options
	command := &cobra.Command{
		Use:   "lint PATH...",
		Short: "find mistakes in the policies of a repository",
		Long: `Finds mistakes in policies. Each PATH is a file, a folder, or - for standard input.
Documents that are not policies are passed over, and so is a fragment in a folder.
A Helm chart must be rendered first: helm template CHART | whymatch lint -

The comment "# whymatch-disable CODE" turns a finding off for its line, or the next, and the block
under it. There are also whymatch-disable-next-line, whymatch-disable-document and whymatch-disable-file.`,
		RunE: func(_ *cobra.Command, paths []string) error {
			if err := o.settle(paths); err != nil {
				return err
			}
			return o.run(paths)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&o.cluster, "cluster", nil, "a `PATH` with what the cluster knows: CRDs, ClusterRoles, Kyverno's settings; can be repeated")
	flags.BoolVar(&o.strict, "strict", false, "exit with 1 on a warning too, and not only on an error")
	flags.BoolVar(&o.fix, "fix", false, "apply the fixes that have one right answer, and report what remains")
	cli.AddExclude(flags, &o.exclude)
	flags.StringSliceVar(&o.disable, "disable", nil, "leave out the findings with a `CODE`; can be repeated, or list several with commas")
	flags.BoolVar(&o.allowEmpty, "allow-empty", false, "do not fail if there is no policy to lint, as in a hook that gets the changed files")
	flags.StringVar(&o.format, "format", "", "the `FORMAT` to print: text, json or sarif")
	flags.BoolVar(&o.json, "json", false, "short for --format json")
	flags.BoolVar(&o.sarif, "sarif", false, "short for --format sarif")
	cli.AddIncludeSecrets(flags, &o.IncludeSecrets)
	return command
}

// settle refuses bad usage before any file is read or written.
func (o *options) settle(paths []string) error {
	switch {
	case len(paths) == 0:
		return cli.Usage("Name the files or folders to lint.")
	case o.fix && slices.Contains(paths, files.Stdin):
		return cli.Usage("--fix changes files, so it cannot take standard input.")
	}
	for i, code := range o.disable {
		o.disable[i] = strings.TrimSpace(code)
		if !isCode(o.disable[i]) {
			return cli.Usage("--disable: %s", noSuchCode(o.disable[i]))
		}
	}
	if err := o.settleFormat(); err != nil {
		return err
	}
	return files.CheckStdin(slices.Concat(paths, o.cluster)...)
}

func (o *options) settleFormat() error {
	var asked []string
	if o.format != "" {
		asked = append(asked, o.format)
	}
	if o.json {
		asked = append(asked, "json")
	}
	if o.sarif {
		asked = append(asked, "sarif")
	}
	if len(slices.Compact(slices.Clone(asked))) > 1 {
		return cli.Usage("Ask for one format only.")
	}
	o.format = append(asked, "text")[0]
	return formats.Check(o.format)
}
