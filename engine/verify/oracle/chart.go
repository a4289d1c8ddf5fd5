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

var renderedTemplates = []string{configMapTemplate, deploymentTemplate(admissionController), deploymentTemplate(backgroundController), deploymentTemplate(reportsController)}

// configChart is Kyverno's Helm chart, from the Go module that this program was built with, cut
// down to its ConfigMap, its Deployments and the helpers.
var configChart = sync.OnceValues(func() (*chart.Chart, error) {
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
	return c, fs.WalkDir(files, "templates", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains(renderedTemplates, name) && path.Ext(name) != ".tpl" {
			return err
		}
		data, err := fs.ReadFile(files, name)
		c.Templates = append(c.Templates, &chart.File{Name: name, Data: data})
		return err
	})
})

// renderChart is `helm template kyverno --namespace kyverno`. It returns each template's text.
func renderChart(values map[string]any) (map[string]string, error) {
	c, err := configChart()
	if err != nil {
		return nil, fmt.Errorf("reading Kyverno's chart: %w", err)
	}
	release := chartutil.ReleaseOptions{Name: "kyverno", Namespace: "kyverno", IsInstall: true}
	scope, err := chartutil.ToRenderValues(c, values, release, nil)
	if err != nil {
		return nil, err
	}
	rendered, err := engine.Render(c, scope)
	texts := map[string]string{}
	for _, name := range renderedTemplates {
		texts[name] = rendered[path.Join(c.Name(), name)]
	}
	return texts, err
}
