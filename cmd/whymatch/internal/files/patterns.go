package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Expand replaces each pattern such as policies/*.yaml with its paths, since Windows' shells leave that to
// the program. A path that exists, and a pattern that finds nothing, stay as they are.
func Expand(paths []string) (expanded []string) {
	for _, path := range paths {
		found := matchesOf(path)
		if len(found) == 0 {
			found = []string{path}
		}
		expanded = append(expanded, found...)
	}
	return expanded
}

func matchesOf(pattern string) []string {
	if _, err := os.Lstat(pattern); err == nil {
		return nil
	}
	found, _ := filepath.Glob(pattern) // a bad pattern is a name that does not exist
	// As in a shell, a wildcard finds nothing hidden.
	return slices.DeleteFunc(found, func(path string) bool { return hiddenParts(path) > hiddenParts(pattern) })
}

func hiddenParts(path string) int {
	return strings.Count("/"+filepath.ToSlash(filepath.Clean(path)), "/.")
}
