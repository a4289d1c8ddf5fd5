// Package examples holds the texts of the examples, for the command. The site's build reads the folders itself.
package examples

import (
	"embed"

	"whymatch/engine/report"
)

//go:embed */policy.yaml */request.yaml */cluster.yaml
var folders embed.FS

// Named returns the scenario in the folder of this name, if there is one.
func Named(name string) (scenario report.Scenario, found bool) {
	for _, source := range []report.Source{report.SourcePolicy, report.SourceRequest, report.SourceCluster} {
		if text, err := folders.ReadFile(name + "/" + string(source) + ".yaml"); err == nil {
			scenario = scenario.WithText(source, string(text))
			found = true
		}
	}
	return scenario, found
}
