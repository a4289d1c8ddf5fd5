package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
)

const (
	kyvernoModule     = "github.com/kyverno/kyverno"
	configMapTemplate = "templates/config/configmap.yaml"
)

func deploymentTemplate(controller string) string {
	return "templates/" + controller + "-controller/deployment.yaml"
}

var (
	settingTemplates = []string{configMapTemplate, deploymentTemplate(admissionController), deploymentTemplate(backgroundController), deploymentTemplate(reportsController)}
	roleTemplates    = []string{"templates/*-controller/*role*.yaml", "templates/rbac/*.yaml"}
)

// kyvernosChart is the Helm chart in the Go module that this program was built with.
var kyvernosChart = sync.OnceValues(func() (*chart.Chart, error) {
	cache, err := exec.Command("go", "env", "GOMODCACHE").Output()
	if err != nil {
		return nil, err
	}
	build, _ := debug.ReadBuildInfo()
	module := build.Deps[slices.IndexFunc(build.Deps, func(m *debug.Module) bool { return m.Path == kyvernoModule })]
	dir := filepath.Join(strings.TrimSpace(string(cache)), module.Path+"@"+module.Version, "charts", "kyverno")

	c := &chart.Chart{}
	c.Metadata, err = chartutil.LoadChartfile(filepath.Join(dir, "Chart.yaml"))
	if err != nil {
		return nil, err
	}
	c.Values, err = chartutil.ReadValuesFile(filepath.Join(dir, "values.yaml"))
	if err != nil {
		return nil, err
	}
	files := os.DirFS(dir)
	return c, fs.WalkDir(files, "templates", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		c.Templates = append(c.Templates, &chart.File{Name: name, Data: data})
		return err
	})
})

// renderChart is `helm template kyverno --namespace kyverno`, for the templates that fit some patterns. It returns each one's text.
func renderChart(values map[string]any, patterns []string) (map[string]string, error) {
	whole, err := kyvernosChart()
	if err != nil {
		return nil, fmt.Errorf("reading Kyverno's chart: %w", err)
	}
	c := &chart.Chart{Metadata: whole.Metadata, Values: whole.Values}
	for _, template := range whole.Templates {
		fits := func(pattern string) bool { matches, _ := path.Match(pattern, template.Name); return matches }
		if path.Ext(template.Name) == ".tpl" || slices.ContainsFunc(patterns, fits) {
			c.Templates = append(c.Templates, template)
		}
	}
	release := chartutil.ReleaseOptions{Name: "kyverno", Namespace: "kyverno", IsInstall: true}
	scope, err := chartutil.ToRenderValues(c, values, release, nil)
	if err != nil {
		return nil, err
	}
	rendered, err := engine.Render(c, scope)
	texts := map[string]string{}
	for name, text := range rendered {
		texts[strings.TrimPrefix(name, c.Name()+"/")] = text
	}
	return texts, err
}
