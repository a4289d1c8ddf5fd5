package main

import (
	"embed"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/tools/txtar"

	"whymatch/engine/report"
	"whymatch/engine/verify/agreement"
)

//go:embed scenarios
var scenarioFiles embed.FS

// readCases returns the cases in the files or, with none, the project's scenarios and examples.
func readCases(files []string) ([]agreement.Case, error) {
	if len(files) == 0 {
		examples, err := agreement.Examples()
		return append(ownScenarios(), examples...), err
	}
	var cases []agreement.Case
	for _, file := range files {
		for c, err := range agreement.ReadCases(file) {
			if err != nil {
				return nil, err
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

// ownScenarios reads archives whose parts are named "NAME/policy", "NAME/request" and "NAME/cluster".
func ownScenarios() []agreement.Case {
	var cases []agreement.Case
	files, _ := fs.Glob(scenarioFiles, "scenarios/*.txt")
	for _, file := range files {
		text, _ := scenarioFiles.ReadFile(file) // it is embedded
		topic := strings.TrimSuffix(path.Base(file), ".txt")
		for _, part := range txtar.Parse(text).Files {
			name := path.Join(topic, path.Dir(part.Name))
			if len(cases) == 0 || cases[len(cases)-1].Name != name {
				cases = append(cases, agreement.Case{Name: name})
			}
			c := &cases[len(cases)-1]
			c.Scenario = c.WithText(report.Source(path.Base(part.Name)), string(part.Data))
		}
	}
	return cases
}
