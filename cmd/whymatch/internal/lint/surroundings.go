package lint

import (
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"whymatch/cmd/whymatch/internal/files"
)

// surroundings are what the folders above a file say of it.
type surroundings struct {
	// chart is the folder of the nearest Chart.yaml. isTemplate is set if Helm would render the file.
	chart      string
	isTemplate bool
	// purpose is why the file is no policy to install, or "".
	purpose string
}

// folder is what other tools' files in one folder say.
type folder struct {
	isChart, isTop bool
	// purposes are by the path from here, which may be a glob.
	purposes []purpose
	// mentions are all other strings. A file that is in one may be installed after all.
	mentions []string
}

type purpose struct{ path, why string }

// folders reads each folder once.
type folders map[string]*folder

func (all folders) around(path string) (around surroundings) {
	whole := files.Absolute(path)
	for above := range upFrom(filepath.Dir(whole)) {
		f := all.read(above)
		below, _ := files.Within(above, whole)
		if f.isChart && around.chart == "" {
			around.chart = filepath.Join(path, strings.Repeat("../", strings.Count(filepath.ToSlash(below), "/")+1))
			around.isTemplate = strings.HasPrefix(filepath.ToSlash(below), "templates/")
		}
		if around.purpose == "" {
			around.purpose = f.purposeOf(below)
		}
		if f.isTop {
			break
		}
	}
	return around
}

func (f *folder) purposeOf(below string) string {
	for _, p := range f.purposes {
		fits, _ := filepath.Match(filepath.Clean(p.path), below)
		if fits && !slices.ContainsFunc(f.mentions, func(text string) bool { return mentions(text, below) }) {
			return p.why
		}
	}
	return ""
}

// mentions takes a path, a glob or a script.
func mentions(text, path string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		fits, _ := filepath.Match(filepath.Clean(strings.Trim(word, `"';`)), path)
		return fits && strings.Contains(word, ".")
	})
}

func (all folders) read(path string) *folder {
	if all[path] != nil {
		return all[path]
	}
	f := &folder{isChart: exists(filepath.Join(path, "Chart.yaml")), isTop: exists(filepath.Join(path, ".git"))}
	for _, name := range []string{"kustomization.yaml", "kustomization.yml", "Kustomization", "chainsaw-test.yaml", "chainsaw-test.yml"} {
		// A file that is absent or broken says nothing, and so all is linted.
		file, _ := files.Read(filepath.Join(path, name))
		decoder := yaml.NewDecoder(strings.NewReader(file.Text))
		for document := any(nil); decoder.Decode(&document) == nil; document = nil {
			f.add("", document)
		}
	}
	all[path] = f
	return f
}
