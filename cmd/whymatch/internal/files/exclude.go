package files

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/engine/report"
)

// Exclusions are the globs of --exclude, and what they have left out.
type Exclusions struct {
	globs []string
	// bases are the folders that a glob can start from.
	bases   []string
	Skipped []string
}

// NewExclusions takes globs that can start from the working folder, or from one of some paths.
func NewExclusions(globs, paths []string) (*Exclusions, error) {
	e := &Exclusions{Skipped: []string{}}
	for _, written := range globs {
		glob := path.Clean(strings.ReplaceAll(written, `\`, "/"))
		if written == "" || !doublestar.ValidatePattern(glob) {
			return nil, cli.Usage("--exclude: %s is not a glob. Check its brackets and braces.", report.Code(written))
		}
		e.globs = append(e.globs, glob)
	}
	for _, base := range append([]string{"."}, paths...) {
		if IsFolder(base) {
			e.bases = append(e.bases, Absolute(base))
		}
	}
	return e, nil
}

// Skips is for a Search.
func (e *Exclusions) Skips(name string) bool {
	skips := e.Fits(name)
	if skips {
		e.Skipped = append(e.Skipped, name)
	}
	return skips
}

// Fits reports whether a glob leaves a path out.
func (e *Exclusions) Fits(name string) bool {
	return slices.ContainsFunc(e.globs, func(glob string) bool { return e.fits(glob, name) })
}

// fits is also true of all that is in a folder that fits. A glob with no slash fits a name at any depth.
func (e *Exclusions) fits(glob, name string) bool {
	spellings := []string{filepath.Base(name)}
	for _, base := range e.bases {
		if below, isBelow := Within(base, Absolute(name)); isBelow {
			spellings = append(spellings, below)
		}
	}
	switch {
	case !strings.Contains(glob, "/"):
		glob = "**/" + glob
	case filepath.IsAbs(filepath.FromSlash(glob)):
		spellings = []string{Absolute(name)}
	case !filepath.IsAbs(name) || len(spellings) == 1:
		spellings = append(spellings, strings.TrimPrefix(filepath.Clean(name), string(filepath.Separator)))
	}
	return slices.ContainsFunc(spellings, func(spelling string) bool {
		spelling = filepath.ToSlash(spelling)
		return spelling != "." && (doublestar.MatchUnvalidated(glob, spelling) || doublestar.MatchUnvalidated(glob+"/**", spelling))
	})
}

// Absolute returns a path as it is if there is no working folder.
func Absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// Within returns a path from a folder on. Both are absolute.
func Within(folder, path string) (below string, isBelow bool) {
	below, err := filepath.Rel(folder, path)
	return below, err == nil && filepath.IsLocal(below)
}

// IsFolder follows links.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
