package main

import (
	"github.com/spf13/cobra"

	"whymatch"
	"whymatch/cmd/whymatch/internal/cli"
)

// serveCommand has the help for both builds. In the npm package the launcher does the work: web/src/cli/serve.ts.
func serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "serve the playground on this machine",
		Long:  "Serves the playground on this machine. Only the npm package holds the playground.",
		RunE: func(*cobra.Command, []string) error {
			return cli.Usage("The native program does not hold the playground. Download whymatch-%[1]s.tgz from the same release, "+
				"and run `npx --package ./whymatch-%[1]s.tgz whymatch serve`. In a checkout, run `./build.sh serve`.", whymatch.Version())
		},
	}
	command.Flags().Uint16("port", 8080, "the port `N` on 127.0.0.1; 0 takes a free one")
	return command
}
