package lint

import (
	"path/filepath"
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/files"
)

// targets are the files that a command line stands for.
type targets struct {
	found      files.Found
	exclusions *files.Exclusions
	// named are the folders among its paths.
	named []string
}

func findTargets(paths, excluded []string) (t targets, err error) {
	if t.exclusions, err = files.NewExclusions(excluded, paths); err != nil {
		return t, err
	}
	for _, path := range files.Expand(paths) {
		if files.IsFolder(path) && !t.exclusions.Fits(path) {
			t.named = append(t.named, path)
		}
	}
	wants := func(name string) bool { return files.IsYAML(name) || hasTemplateName(name) }
	t.found, err = files.Search{Wants: wants, Skips: t.exclusions.Skips}.Under(paths...)
	return t, err
}

var templateExtensions = []string{".j2", ".jinja", ".jinja2", ".tpl", ".tmpl", ".gotmpl", ".tftpl", ".template"}

// hasTemplateName is true of `policy.yaml.j2`.
func hasTemplateName(name string) bool {
	extension := filepath.Ext(name)
	return slices.Contains(templateExtensions, extension) && files.IsYAML(strings.TrimSuffix(name, extension))
}

// emptyFolders are those that were named, and of whose files there is nothing to tell.
func (t targets) emptyFolders(all []linted) (empty []leftOut) {
	for _, folder := range t.named {
		// Another path may have led to its files first.
		top := resolved(folder)
		tells := func(file linted) bool {
			return (file.hasPolicies() || file.whyLeftOut != "") && (isIn(folder, file.name) || isIn(top, resolved(file.name)))
		}
		if !slices.ContainsFunc(all, tells) {
			empty = append(empty, leftOut{folder, holdsNoPolicy})
		}
	}
	return empty
}
