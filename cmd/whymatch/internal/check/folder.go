package check

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/engine/report"
)

func isManifest(name string) bool { return strings.EqualFold(name, "example.yaml") }

var expectKey = regexp.MustCompile(`(?m)^expect:`)

// folderOf reads the entries of `expect` in a scenario folder's example.yaml.
func folderOf(manifest files.File) ([]exhibit, error) {
	folder := filepath.Dir(manifest.Name)
	// Docs have other files of this name.
	if _, err := os.Stat(filepath.Join(folder, "policy.yaml")); err != nil && !expectKey.MatchString(manifest.Text) {
		return nil, nil
	}
	entries, err := entriesIn(manifest)
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	e := exhibit{path: manifest.Name, scenario: func() (report.Scenario, error) { return readScenario(folder) }}
	for _, entry := range entries {
		c, err := claimOfEntry(entry)
		if err != nil {
			return nil, cli.Fail("%s:%d: %s", manifest.Name, entry.Line, err)
		}
		e.claims = append(e.claims, c)
	}
	return []exhibit{e}, nil
}

func entriesIn(manifest files.File) ([]*yaml.Node, error) {
	var fields struct{ Expect yaml.Node }
	documents := yaml.NewDecoder(strings.NewReader(manifest.Text))
	if err := documents.Decode(&fields); err != nil && !errors.Is(err, io.EOF) {
		return nil, placed(manifest.Name, err)
	}
	var further any
	if err := documents.Decode(&further); further != nil || err != nil && !errors.Is(err, io.EOF) {
		return nil, cli.Fail("%s:1: It has several YAML documents. Keep one.", manifest.Name)
	}
	if fields.Expect.Kind != yaml.SequenceNode {
		return nil, cli.Fail("%s:1: There is no list named `expect`.", manifest.Name)
	}
	return fields.Expect.Content, nil
}

// The library gives the line of a mistake only in its message, and leaves out the first.
var yamlComplaint = regexp.MustCompile(`^yaml: (?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)`)

func placed(name string, err error) error {
	parts := yamlComplaint.FindStringSubmatch(err.Error())
	if parts == nil {
		return files.Unreadable(name, err)
	}
	return cli.Fail("%s:%s: %s", name, cmp.Or(parts[1], "1"), report.Sentence(parts[2]))
}

func claimOfEntry(entry *yaml.Node) (claim, error) {
	c := claim{line: entry.Line, expected: map[string]string{}}
	if entry.Kind != yaml.MappingNode {
		return c, cli.Fail("Each entry of `expect` must be a mapping.")
	}
	isSeen := map[string]bool{}
	for pair := range slices.Chunk(entry.Content, 2) {
		f := field{name: pair[0].Value, value: cmp.Or(pair[1].Alias, pair[1]).Value}
		switch {
		case isSeen[f.name]:
			return c, cli.Fail("This entry has %s twice.", report.Code(f.name))
		case cmp.Or(pair[1].Alias, pair[1]).Kind != yaml.ScalarNode:
			return c, cli.Fail("The value of %s must be one word or number.", report.Code(f.name))
		case isAspect(f.name):
			c.expected[f.name] = f.value
		default:
			c.subject = append(c.subject, f)
		}
		isSeen[f.name] = true
	}
	if len(c.expected) == 0 {
		return c, cli.Fail("This entry has no `outcome`, `status` or `decision`.")
	}
	return c, nil
}

func readScenario(folder string) (scenario report.Scenario, err error) {
	for _, source := range report.Sources {
		file, err := files.Read(filepath.Join(folder, string(source)+".yaml"))
		if isOptional := source == report.SourceCluster && errors.Is(err, fs.ErrNotExist); err != nil && !isOptional {
			return scenario, err
		}
		scenario = scenario.WithText(source, file.Text)
	}
	return scenario, nil
}
