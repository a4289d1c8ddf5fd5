package check

import (
	"path/filepath"
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/embeds"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/cmd/whymatch/internal/workers"
	"whymatch/engine/report"
)

// exhibit is a scenario in the docs, with what they say of it: an embed, or a scenario folder.
type exhibit struct {
	path     string
	claims   []claim
	scenario func() (report.Scenario, error)
	// fault is set, and nothing else, for a file that cannot be read.
	fault error
}

var pageExtensions = []string{".md", ".markdown", ".mdx", ".html", ".htm"}

func mayHoldExhibits(name string) bool {
	return isManifest(name) || slices.Contains(pageExtensions, strings.ToLower(filepath.Ext(name)))
}

func readExhibits(paths []string) (all []exhibit) {
	type noWorker struct{}
	read := func(_ noWorker, path string) []exhibit {
		found, err := exhibitsIn(path)
		if err != nil {
			return []exhibit{{fault: err}}
		}
		return found
	}
	for _, found := range workers.Map(paths, func() noWorker { return noWorker{} }, read) {
		all = append(all, found...)
	}
	return all
}

func exhibitsIn(path string) ([]exhibit, error) {
	file, err := files.Read(path)
	switch {
	case err != nil:
		return nil, err
	case isManifest(filepath.Base(path)):
		return folderOf(file)
	}
	found, err := embeds.Find(file.Name, file.Text)
	if err != nil {
		return nil, files.Unreadable(file.Name, err)
	}
	exhibits := make([]exhibit, len(found))
	for i, embed := range found {
		exhibits[i] = exhibit{path: file.Name, claims: []claim{claimOfEmbed(embed)}, scenario: embed.Scenario}
	}
	return exhibits, nil
}

func claimOfEmbed(embed embeds.Embed) claim {
	c := claim{line: embed.Line, expected: map[string]string{}}
	for aspect, attribute := range map[string]string{"outcome": "expect", "status": "expect-status"} {
		if word, isGiven := embed.Attribute(attribute); isGiven {
			c.expected[aspect] = word
		}
	}
	if rule, _ := embed.Attribute("rule"); rule != "" {
		c.subject = []field{{"rule", rule}}
	}
	return c
}
