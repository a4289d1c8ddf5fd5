package files

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"whymatch/cmd/whymatch/internal/term"
)

var neverSearched = []string{".git", "node_modules"}

// Search says which files of a folder count.
type Search struct {
	// Wants is asked about a file's name.
	Wants func(name string) bool
	// Skips, if set, is asked about each path that would count or be entered, named or not.
	Skips func(path string) bool
	// EntersHidden is set if hidden folders and files count like any other.
	EntersHidden bool
}

// Found is what a search has come upon.
type Found struct {
	// Paths are the files, in order and once each.
	Paths []string
	// Hidden are folders and files that count only when they are named.
	Hidden []string

	// isNamed has every path, by its key.
	isNamed map[string]bool
}

type walk struct {
	Search
	Found
	// entered has real paths: links can lead to one folder twice, or in a circle.
	entered map[string]bool
	order   *collate.Collator
}

// Under searches folders to any depth, and through links. A path that is no folder always counts.
func (s Search) Under(paths ...string) (Found, error) {
	w := walk{Search: s, Found: Found{Hidden: []string{}, isNamed: map[string]bool{}}, entered: map[string]bool{}}
	w.order = collate.New(language.English, collate.Numeric)
	for _, path := range Expand(paths) {
		if err := w.takeNamed(path); err != nil {
			return w.Found, err
		}
	}
	return w.Found, nil
}

func (w *walk) takeNamed(path string) error {
	if path == Stdin {
		w.add(path, true)
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Unreadable(path, err)
	case w.skips(path):
	case info.IsDir():
		return w.enter(path)
	default:
		w.add(path, true)
	}
	return nil
}

func (w *walk) skips(path string) bool { return w.Skips != nil && w.Skips(path) }

func (w *walk) add(path string, isNamed bool) {
	key := keyOf(path)
	wasNamed, isKnown := w.isNamed[key]
	if !isKnown {
		w.Paths = append(w.Paths, path)
	}
	w.isNamed[key] = wasNamed || isNamed
}

// keyOf makes a.yaml, ./a.yaml and its absolute path one file.
func keyOf(path string) string {
	absolute, _ := filepath.Abs(path) // it fails only if the working folder is gone
	return cmp.Or(absolute, path)
}

func (w *walk) enter(folder string) error {
	resolved, err := realPath(folder)
	if err != nil {
		return Unreadable(folder, err)
	}
	if w.entered[resolved] {
		return nil
	}
	w.entered[resolved] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		return Unreadable(folder, err)
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return w.order.CompareString(a.Name(), b.Name()) })
	for _, entry := range entries {
		if err := w.take(filepath.Join(folder, entry.Name()), entry); err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) take(path string, entry fs.DirEntry) error {
	isFolder, err := leadsToFolder(path, entry)
	switch name := entry.Name(); {
	case err != nil:
		return Unreadable(path, err)
	case slices.Contains(neverSearched, name), !isFolder && !w.Wants(name), w.skips(path):
	case strings.HasPrefix(name, ".") && !w.EntersHidden:
		w.Hidden = append(w.Hidden, path)
	case isFolder:
		return w.enter(path)
	default:
		w.add(path, false)
	}
	return nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// leadsToFolder is false of a link that leads nowhere. If that has a wanted file's name, it fails when it is read.
func leadsToFolder(path string, entry fs.DirEntry) (bool, error) {
	if entry.IsDir() || entry.Type().IsRegular() {
		return entry.IsDir(), nil
	}
	target, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil && target.IsDir(), err
}

// Read reads one of the paths. One that was only found in a folder is a stray: it may be any tool's.
func (f Found) Read(path string) (File, error) {
	file, err := Read(path)
	file.Stray = !f.isNamed[keyOf(path)]
	return file, err
}

const mostHiddenNamed = 3

// DescribeHidden returns a sentence that names what was not looked into, or none.
func (f Found) DescribeHidden() []string {
	if len(f.Hidden) == 0 {
		return nil
	}
	names := strings.Join(f.Hidden[:min(len(f.Hidden), mostHiddenNamed)], ", ")
	if rest := len(f.Hidden) - mostHiddenNamed; rest > 0 {
		names += " and " + term.Number(rest) + " more"
	}
	return []string{"Hidden, and read only when named: " + names}
}
