// Command suites runs the `kyverno test` suites under some folders with Kyverno's CLI and with
// package suite, and compares the two row by row. See docs/oracle.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"whymatch/engine/full"
	"whymatch/engine/suite"
)

func main() {
	kyverno := flag.String("kyverno", "kyverno", "Kyverno's CLI")
	keep := flag.String("keep", "", "a file for what the CLI prints; if it is there, the CLI is not run again")
	flag.Parse()
	differing, err := run(*kyverno, *keep, flag.Args())
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	if differing > 0 {
		os.Exit(1)
	}
}

func run(kyverno, keep string, folders []string) (differing int, err error) {
	manifests, err := find(folders)
	if err != nil {
		return 0, err
	}
	theirs, err := answers(kyverno, keep, manifests)
	if err != nil {
		return 0, err
	}
	e := full.New()
	var unjudged, rows int
	for _, manifest := range manifests {
		found := compare(suite.Run(e, disk{}, filepath.ToSlash(manifest), suite.Options{Now: time.Now()}), theirs[manifest])
		rows += len(theirs[manifest].rows)
		switch {
		case len(found.differences) > 0:
			differing++
			list("DIFFERS", manifest, found.differences)
		case len(found.unjudged) > 0:
			unjudged++
			list("unjudged", manifest, found.unjudged[:1])
		}
	}
	fmt.Printf("%d manifests with %d rows: %d agree, %d agree but for rows that cannot be judged, %d differ\n",
		len(manifests), rows, len(manifests)-unjudged-differing, unjudged, differing)
	return differing, nil
}

func list(word, manifest string, lines []string) {
	fmt.Println(word, manifest)
	for _, line := range lines {
		fmt.Println("   ", line)
	}
}

func find(folders []string) (manifests []string, err error) {
	for _, folder := range folders {
		err = errors.Join(err, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == suite.DefaultFileName {
				manifests = append(manifests, path)
			}
			return err
		}))
	}
	if err == nil && len(manifests) == 0 {
		err = errors.New("name folders that have a " + suite.DefaultFileName)
	}
	return manifests, err
}

// disk implements suite.Files.
type disk struct{}

func (disk) Read(path string) (string, error) {
	text, err := os.ReadFile(path)
	return string(text), err
}

func (disk) List(path string) (names []string, isFolder bool, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return nil, false, err
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, true, err
}
