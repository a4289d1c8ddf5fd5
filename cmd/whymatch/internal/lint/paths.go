package lint

import (
	"iter"
	"os"
	"path/filepath"

	"whymatch/cmd/whymatch/internal/files"
)

// resolved is the absolute path that links lead to.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(files.Absolute(path)); err == nil {
		return target
	}
	return files.Absolute(path)
}

// isIn is also true of the folder itself.
func isIn(folder, path string) bool {
	_, isBelow := files.Within(folder, path)
	return isBelow
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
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
