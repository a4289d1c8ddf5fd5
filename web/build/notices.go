package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesIntroduction = `# Licences

whymatch is under the Apache License 2.0. It is not affiliated with Kyverno or the CNCF.

Its tables of Kubernetes' kinds, of the fields of Kyverno's policies and of the Helm chart's default
settings are generated from Kubernetes and Kyverno, by their authors, under the Apache License 2.0.
`

var (
	licenceFile = regexp.MustCompile(`(?i)^(licen[sc]e|copying|notice)`)
	npmPackage  = regexp.MustCompile(`^.*node_modules/((?:@[^/]+/)?[^/]+)`)
)

// notices is a Markdown page with the licence of everything that was linked or bundled.
func (s *site) notices() ([]byte, error) {
	folders, err := linkedModules(wasmEnv, append(slices.Collect(maps.Values(modules)), commandPackage)...)
	if err != nil {
		return nil, err
	}
	for _, b := range s.bundles {
		for _, input := range b.inputs {
			if found := npmPackage.FindStringSubmatch(input); found != nil {
				folders[found[1]] = found[0]
			}
		}
	}
	return noticesOf("The site and the package hold the software below.", folders)
}

// noticesOf gives the licence in each folder, by the name of its software.
func noticesOf(lead string, folders map[string]string) ([]byte, error) {
	page := fmt.Appendf(nil, "%s\n%s\n", noticesIntroduction, lead)
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		licence, err := readLicence(folders[name])
		if err != nil {
			return nil, fmt.Errorf("licence of %s: %w", name, err)
		}
		page = fmt.Appendf(page, "\n## %s\n\n~~~~~~~~text\n%s\n~~~~~~~~\n", name, licence)
	}
	return page, nil
}

// linkedModules gives the folder of Go itself, and of each Go module in some programs, ours included.
func linkedModules(env []string, programs ...string) (map[string]string, error) {
	root, err := goRoot()
	if err != nil {
		return nil, err
	}
	args := []string{"list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}"}
	listing, err := goTool(env, append(args, programs...)...)
	folders := map[string]string{"Go": root}
	for line := range strings.Lines(string(listing)) {
		name, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		folders[name] = folder
	}
	return folders, err
}

func readLicence(folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	var texts []string
	for _, entry := range entries {
		if entry.IsDir() || !licenceFile.MatchString(entry.Name()) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return "", err
		}
		texts = append(texts, strings.Trim(string(text), "\r\n"))
	}
	if texts == nil {
		return "", fmt.Errorf("there is none in %s", folder)
	}
	return strings.Join(texts, "\n\n"), nil
}
