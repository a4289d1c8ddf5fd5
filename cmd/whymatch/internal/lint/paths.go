package lint

import (
	"iter"
	"os"
	"path/filepath"
)

// absolute returns a path as it is if there is no working folder.
func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// resolved is the absolute path that links lead to.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(absolute(path)); err == nil {
		return target
	}
	return absolute(path)
}

// within returns a path from a folder on. Both are absolute.
func within(folder, path string) (below string, isBelow bool) {
	below, err := filepath.Rel(folder, path)
	return below, err == nil && filepath.IsLocal(below)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// upFrom yields an absolute folder and each above it.
func upFrom(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := folder; yield(at) && filepath.Dir(at) != at; {
			at = filepath.Dir(at)
		}
	}
}

// repositoryOf returns the top of the checkout that an absolute folder is in, or "".
func repositoryOf(folder string) string {
	for above := range upFrom(folder) {
		if exists(filepath.Join(above, ".git")) {
			return above
		}
	}
	return ""
}
