package test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/engine/report"
	"whymatch/engine/suite"
)

// findManifests returns paths with forward slashes, as package suite takes them.
func (o *options) findManifests() (manifests []string, err error) {
	if slices.Contains(o.paths, files.Stdin) {
		return nil, cli.Usage("A test names its files by where it is, so it cannot come from standard input.")
	}
	isManifest := func(name string) bool { return name == o.fileName }
	found, err := files.Search{Wants: isManifest, EntersHidden: true}.Under(o.paths...)
	if err != nil {
		return nil, err
	}
	for _, path := range found.Paths {
		manifests = append(manifests, filepath.ToSlash(filepath.Clean(path)))
	}
	if manifests == nil {
		return nil, cli.Fail("There is no %s in %s. If your tests have another name, give it with --file-name.", report.Code(o.fileName), strings.Join(o.paths, ", "))
	}
	return manifests, nil
}

// disk is the file system. It keeps what one manifest has read, for the search for secrets.
type disk struct{ read suite.Texts }

func (d disk) Read(path string) (string, error) {
	if text, isRead := d.read[path]; isRead {
		return text, nil
	}
	content, err := os.ReadFile(filepath.FromSlash(path))
	if err != nil {
		return "", err
	}
	text, err := files.Decode(content)
	if err == nil {
		d.read[path] = text
	}
	return text, err
}

func (disk) List(path string) (names []string, isFolder bool, err error) {
	info, err := os.Stat(filepath.FromSlash(path))
	if err != nil || !info.IsDir() {
		return nil, false, err
	}
	entries, err := os.ReadDir(filepath.FromSlash(path))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, true, err
}
