// Package test is `whymatch test`.
package test

import (
	"github.com/spf13/cobra"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/engine/suite"
)

const (
	formatText     = "text"
	formatJSON     = "json"
	formatYAML     = "yaml"
	formatJUnit    = "junit"
	formatMarkdown = "markdown"
)

var formats = cli.Vocabulary{Noun: "an output format", Words: []string{formatText, formatJSON, formatYAML, formatJUnit, formatMarkdown}}

type options struct {
	suite.Options
	kyverno                          kyvernoFlags
	paths, clusterPaths              []string
	fileName, selector, format       string
	failOnly, detailed, strict, json bool
	includeSecrets                   bool
}

// Command returns the command.
func Command() *cobra.Command {
	var o options
	command := &cobra.Command{
		Use:   "test PATH...",
		Short: "run kyverno-test.yaml suites, explain each failure, and say which expectations prove nothing",
		Long: `Runs tests as ` + "`kyverno test`" + ` does, and explains each failure. It also says which expectations are met
and prove nothing: the rule never selected the resource, or a real cluster would not get the same answer.
Each path is a manifest, or a folder that is searched to any depth, with its hidden folders.`,
		Example: `  whymatch test .
  whymatch test policies/ --strict -o junit > junit.xml`,
		RunE: func(_ *cobra.Command, paths []string) error {
			o.paths = paths
			if err := o.check(); err != nil {
				return err
			}
			return o.run()
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVarP(&o.fileName, "file-name", "f", suite.DefaultFileName, "the `NAME` of the manifests")
	flags.StringVarP(&o.selector, "test-case-selector", "t", "", "check only the expectations that fit these `TERMS`, such as \"policy=guard-*, rule=probes, resource=web\"")
	flags.BoolVar(&o.strict, "strict", false, "also exit with 1 for an expectation that proves nothing, and for input that is passed over")
	flags.StringArrayVar(&o.clusterPaths, "cluster", nil, "a `PATH` with what the real cluster knows: CRDs, ClusterRoles, Kyverno's settings; can be repeated")
	flags.BoolVar(&o.failOnly, "fail-only", false, "print only what fails the run")
	flags.BoolVar(&o.detailed, "detailed-results", false, "also list the expectations that are met, and explain every failure in full")
	flags.StringVarP(&o.format, "output-format", "o", formatText, "the `FORMAT`: text, json, yaml, junit or markdown")
	flags.BoolVar(&o.json, "json", false, "the same as --output-format json")
	cli.AddIncludeSecrets(flags, &o.includeSecrets)
	cli.AddNow(flags, &o.Now)
	o.kyverno.addTo(flags)
	command.MarkFlagsMutuallyExclusive("json", "output-format")
	return command
}

func (o *options) check() (err error) {
	if len(o.paths) == 0 {
		return cli.Usage("Name a folder with tests, such as `.`.")
	}
	if o.Selector, err = suite.ParseSelector(o.selector); err != nil {
		return cli.Usage("In --test-case-selector, %s.", err)
	}
	if o.json {
		o.format = formatJSON
	}
	if err := formats.Check(o.format); err != nil {
		return err
	}
	return o.kyverno.apply(o.paths)
}
