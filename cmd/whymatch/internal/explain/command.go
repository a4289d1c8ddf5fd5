// Package explain is `whymatch explain`.
package explain

import (
	"cmp"
	"net/url"
	"os"

	"github.com/spf13/cobra"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/cmd/whymatch/internal/link"
)

// localSite is where `whymatch serve` offers the playground.
const localSite = "http://127.0.0.1:8080/"

type options struct {
	answer.Options
	selection
	paths             []string
	trace, json, link bool
	expect, address   string
	// site is set if a link is asked for.
	site *url.URL
}

// Command returns the command.
func Command() *cobra.Command {
	var o options
	command := &cobra.Command{
		Use:   "explain POLICY REQUEST [CLUSTER]",
		Short: "say whether each rule applies to each request, whether it passes, and why",
		Long: `Says whether each rule applies to each request, whether it passes, and why. Many results make a table.
Each path is a file, a folder, or - for standard input. The documents of a single path are sorted by kind.`,
		Example: `  kubectl get deployment web -o yaml | whymatch explain policy.yaml -
  kubectl get clusterpolicies,deployments -A -o yaml | whymatch explain - --status fail`,
		RunE: func(command *cobra.Command, paths []string) error {
			o.paths = paths
			if err := o.check(command.Flags().Changed("expect")); err != nil {
				return err
			}
			return o.run()
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.rule, "rule", "", "show only the rule, or the policy, of this `NAME`")
	flags.StringSliceVar(&o.outcomes, "outcome", nil, "show only results with one of these `OUTCOMES`, such as excluded,filtered")
	flags.StringSliceVar(&o.statuses, "status", nil, "show only results with one of these `STATUSES`, such as fail,error")
	flags.StringSliceVar(&o.decisions, "decision", nil, "show only requests with one of these `DECISIONS`, such as denied")
	flags.BoolVar(&o.all, "all", false, "also show the autogen variants that do not concern a request")
	flags.BoolVar(&o.trace, "trace", false, "show every check of every result, and what the API server adds")
	cli.AddAsWritten(flags, &o.AsWritten)
	flags.StringVar(&o.expect, "expect", "", "exit with 1 unless every result that --rule and --all select has this `OUTCOME`")
	flags.BoolVar(&o.json, "json", false, "print the report as JSON")
	flags.BoolVar(&o.link, "link", false, "add a link to the scenario in the playground")
	flags.StringVar(&o.address, "site", "", "the `URL` of that playground (default: $WHYMATCH_SITE, or "+localSite+")")
	cli.AddIncludeSecrets(flags, &o.IncludeSecrets)
	cli.AddNow(flags, &o.Now)
	return command
}

func (o *options) check(expects bool) (err error) {
	if len(o.paths) == 0 {
		return cli.Usage("Name a policy and a request.")
	}
	if expects {
		err = cli.Outcomes.Check(o.expect)
	}
	err = cmp.Or(err, files.CheckStdin(o.paths...),
		cli.Outcomes.Check(o.outcomes...), cli.Statuses.Check(o.statuses...), cli.Decisions.Check(o.decisions...))
	if err == nil && o.link {
		o.site, err = link.Site(cmp.Or(o.address, os.Getenv("WHYMATCH_SITE"), localSite))
	}
	return err
}
