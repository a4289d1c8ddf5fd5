package lint

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/engine/report"
)

// exclusions are the globs of --exclude, and what they have left out.
type exclusions struct {
	globs []string
	// bases are the folders that a glob can start from.
	bases   []string
	skipped []string
}

func newExclusions(globs, paths []string) (*exclusions, error) {
	e := &exclusions{skipped: []string{}}
	for _, written := range globs {
		glob := path.Clean(strings.ReplaceAll(written, `\`, "/"))
		if written == "" || !doublestar.ValidatePattern(glob) {
			return nil, cli.Usage("--exclude: %s is not a glob. Check its brackets and braces.", report.Code(written))
		}
		e.globs = append(e.globs, glob)
	}
	for _, base := range append([]string{"."}, paths...) {
		if isFolder(base) {
			e.bases = append(e.bases, absolute(base))
		}
	}
	return e, nil
}

func (e *exclusions) skips(name string) bool {
	skips := slices.ContainsFunc(e.globs, func(glob string) bool { return e.fits(glob, name) })
	if skips {
		e.skipped = append(e.skipped, name)
	}
	return skips
}

// fits is also true of all that is in a folder that fits. A glob with no slash fits a name at any depth.
func (e *exclusions) fits(glob, name string) bool {
	spellings := []string{filepath.Base(name)}
	for _, base := range e.bases {
		if below, isBelow := within(base, absolute(name)); isBelow {
			spellings = append(spellings, below)
		}
	}
	switch {
	case !strings.Contains(glob, "/"):
		glob = "**/" + glob
	case filepath.IsAbs(filepath.FromSlash(glob)):
		spellings = []string{absolute(name)}
	case !filepath.IsAbs(name) || len(spellings) == 1:
		spellings = append(spellings, strings.TrimPrefix(filepath.Clean(name), string(filepath.Separator)))
	}
	return slices.ContainsFunc(spellings, func(spelling string) bool {
		spelling = filepath.ToSlash(spelling)
		return spelling != "." && (doublestar.MatchUnvalidated(glob, spelling) || doublestar.MatchUnvalidated(glob+"/**", spelling))
	})
}
