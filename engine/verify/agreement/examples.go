package agreement

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"whymatch/engine/report"
)

// Examples reads the scenarios in examples/, under the current folder.
func Examples() ([]Case, error) {
	policies, _ := filepath.Glob("examples/*/policy.yaml")
	if len(policies) == 0 {
		return nil, errors.New("no examples: run this from the repository's root")
	}
	var examples []Case
	for _, policy := range policies {
		dir := filepath.Dir(policy)
		c := Case{Name: "example/" + filepath.Base(dir)}
		for _, source := range report.Sources {
			text, err := os.ReadFile(filepath.Join(dir, string(source)+".yaml"))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			c.Scenario = c.WithText(source, string(text))
		}
		examples = append(examples, c)
	}
	return examples, nil
}
