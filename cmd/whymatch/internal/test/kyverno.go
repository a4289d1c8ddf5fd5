package test

import (
	"strings"

	"github.com/spf13/pflag"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// kyvernoFlags are those of `kyverno test` that whymatch has no need of, or cannot follow. A script
// that changes only the command's name still runs, or is told what to do.
type kyvernoFlags struct {
	removeColor, registry, warningsAsErrors bool
	gitBranch                               string
}

func (k *kyvernoFlags) addTo(flags *pflag.FlagSet) {
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	own.BoolVar(&k.removeColor, "remove-color", false, "")
	own.Bool("require-tests", false, "") // finding no test always fails
	own.BoolVar(&k.registry, "registry", false, "")
	own.BoolVar(&k.warningsAsErrors, "warnings-as-errors", false, "")
	own.StringVarP(&k.gitBranch, "git-branch", "b", "", "")
	own.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	flags.AddFlagSet(own)
}

func (k *kyvernoFlags) apply(paths []string) error {
	for _, path := range paths {
		if strings.Contains(path, "://") {
			return cli.Fail("%s is a URL, and whymatch fetches nothing. Clone the repository, and name the folder.", report.Code(path))
		}
	}
	switch {
	case k.gitBranch != "":
		return cli.Fail("--git-branch is for a URL, and whymatch fetches nothing. Check out %s, and name the folder.", report.Code(k.gitBranch))
	case k.warningsAsErrors:
		return cli.Fail("whymatch does not have Kyverno's deprecation warnings, so it cannot follow --warnings-as-errors. `whymatch lint` names deprecated fields, and --strict fails a test for its own warnings.")
	case k.registry:
		term.Complain("--registry has no effect: whymatch reaches no registry. An expectation that needs one cannot be judged, and fails the run.")
	}
	if k.removeColor {
		term.RemoveColour()
	}
	return nil
}
