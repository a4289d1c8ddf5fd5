package suite

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Files are those that a manifest can name. A path has forward slashes. It can be absolute, start
// with a drive, or lead up with `..`. The error for one that is not there is fs.ErrNotExist.
type Files interface {
	// Read returns a file's text as UTF-8.
	Read(path string) (string, error)
	// List returns the names in a folder, in alphabetical order. For a file it returns false.
	List(path string) (names []string, isFolder bool, err error)
}

// Texts are files in memory, by their clean paths.
type Texts map[string]string

// Read implements Files.
func (t Texts) Read(path string) (string, error) {
	text, isThere := t[path]
	if !isThere {
		return "", fs.ErrNotExist
	}
	return text, nil
}

// List implements Files.
func (t Texts) List(folder string) (names []string, isFolder bool, err error) {
	if _, isFile := t[folder]; isFile {
		return nil, false, nil
	}
	prefix := strings.TrimSuffix(folder, "/") + "/"
	if folder == "." {
		prefix = ""
	}
	found := map[string]bool{}
	for file := range t {
		if rest, isInside := strings.CutPrefix(file, prefix); isInside {
			name, _, _ := strings.Cut(rest, "/")
			found[name] = true
		}
	}
	if len(found) == 0 {
		return nil, false, fs.ErrNotExist
	}
	return slices.Sorted(maps.Keys(found)), true, nil
}

var absolutePath = regexp.MustCompile(`^([A-Za-z]:)?/`)

// beside resolves a path that a manifest names. One written on Windows may have backslashes.
func beside(manifest, written string) string {
	written = strings.ReplaceAll(written, `\`, "/")
	if absolutePath.MatchString(written) {
		return path.Clean(written)
	}
	if strings.HasPrefix(manifest, "//") { // a share on Windows, whose second slash Join drops
		return "/" + path.Join(path.Dir(manifest), written)
	}
	return path.Join(path.Dir(manifest), written)
}

func isYAML(file string) bool { return path.Ext(file) == ".yaml" || path.Ext(file) == ".yml" }
