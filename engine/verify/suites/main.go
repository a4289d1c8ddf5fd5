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

	"golang.org/x/tools/txtar"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/suite"
)

var (
	kyverno = flag.String("kyverno", "kyverno", "Kyverno's CLI")
	keep    = flag.String("keep", "", "a file for what the CLI prints; the CLI is run only on the manifests that it lacks")
	spoil   = flag.String("spoil", "", "first fill the folder with a copy of these suites, whose expectations are spoiled")
	unpack  = flag.String("unpack", "", "first fill the folder with the txtar archives in this one")
	seeds   = flag.Int("random", 0, "first fill the folder with suites of this many random scenarios for each theme")
	seed    = flag.Int("seed", 1, "the seed for -spoil, and the first for -random")
)

func main() {
	flag.Parse()
	differing, err := run(flag.Args())
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	if differing > 0 {
		os.Exit(1)
	}
}

// fill writes suites, and only to a folder that is not there yet.
func fill(e *engine.Engine, folders []string) error {
	if len(folders) != 1 {
		return errors.New("name one new folder")
	}
	if err := os.Mkdir(folders[0], 0o755); err != nil {
		return err
	}
	switch {
	case *spoil != "":
		return copySpoiled(*spoil, folders[0], uint64(*seed))
	case *unpack != "":
		return unpackAll(*unpack, folders[0])
	}
	return writeRandom(e, folders[0], *seed, *seeds)
}

func unpackAll(from, to string) error {
	archives, err := filepath.Glob(filepath.Join(from, "*.txtar"))
	for _, name := range archives {
		archive, unreadable := txtar.ParseFile(name)
		if unreadable != nil {
			return unreadable
		}
		for _, file := range archive.Files {
			err = errors.Join(err, write(filepath.Join(to, filepath.Base(name), file.Name), string(file.Data)))
		}
	}
	return err
}

func run(folders []string) (differing int, err error) {
	e := full.New()
	if *spoil != "" || *unpack != "" || *seeds > 0 {
		if err := fill(e, folders); err != nil {
			return 0, err
		}
	}
	manifests, err := find(folders)
	if err != nil {
		return 0, err
	}
	theirs, err := answers(*kyverno, *keep, manifests)
	if err != nil {
		return 0, err
	}
	var unjudged, rows, failing int
	for _, manifest := range manifests {
		found := compare(suite.Run(e, disk{}, filepath.ToSlash(manifest), suite.Options{Now: time.Now()}), theirs[manifest])
		rows += len(theirs[manifest].rows)
		if theirs[manifest].fails() {
			failing++
		}
		switch {
		case len(found.differences) > 0:
			differing++
			list("DIFFERS", manifest, found.differences)
		case len(found.unjudged) > 0:
			unjudged++
			list("unjudged", manifest, found.unjudged[:1])
		}
	}
	fmt.Printf("%d manifests with %d rows, of which the CLI fails %d manifests: %d agree, %d agree but for rows that cannot be judged, %d differ\n",
		len(manifests), rows, failing, len(manifests)-unjudged-differing, unjudged, differing)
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
