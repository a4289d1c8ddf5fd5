// Command generate makes the engine's tables of a fresh installation from the oracle's recordings
// and from the chart in Kyverno's module. It runs in engine/internal/input/cluster.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

const oracle = "../../../verify/oracle"

type resource struct {
	Name, Kind, Group, Version string
	Namespaced                 bool
	Verbs                      []string
}

func main() {
	if err := errors.Join(writeResources(), writeChart()); err != nil {
		log.Fatal(err)
	}
}

func read(path string, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return yaml.Unmarshal(text, into)
}

func writeResources() error {
	var lists []struct {
		GroupVersion string
		Resources    []resource
	}
	if err := read(oracle+"/data/api-resources.json", &lists); err != nil {
		return err
	}
	table := []byte("# Generated from engine/verify/oracle/data by `go generate ./engine/internal/input/cluster`.\n" +
		"# apiVersion, kind, path, the object's apiVersion and kind, namespaced, watchable, operations\n")
	for _, list := range lists {
		for _, r := range list.Resources {
			plural, _, _ := strings.Cut(r.Name, "/")
			parent := list.Resources[slices.IndexFunc(list.Resources, func(p resource) bool { return p.Name == plural })]
			objectVersion := cmp.Or(strings.TrimPrefix(r.Group+"/"+r.Version, "/"), list.GroupVersion)
			table = fmt.Appendf(table, "%s\t%s\t%s\t%s\t%s\t%t\t%t\t%s\n", list.GroupVersion, parent.Kind, r.Name,
				objectVersion, r.Kind, r.Namespaced, slices.Contains(r.Verbs, "watch"), operations(r))
		}
	}
	return os.WriteFile("../../base/kube/resources.tsv", table, 0o644)
}

func operations(r resource) string {
	if strings.HasSuffix(r.Kind, "Options") {
		return "CONNECT"
	}
	var found []string
	for _, verb := range []string{"create", "update", "delete"} {
		if slices.Contains(r.Verbs, verb) {
			found = append(found, strings.ToUpper(verb))
		}
	}
	return strings.Join(found, " ")
}

// folderOf downloads a module, in the version that the oracle uses unless its name has one.
func folderOf(name string) (string, error) {
	found, err := exec.Command("go", "mod", "download", "-C", oracle, "-json", name).Output()
	if err != nil {
		return "", err
	}
	var module struct{ Dir string }
	err = json.Unmarshal(found, &module)
	return module.Dir, err
}

type controllerValues struct {
	RBAC struct {
		CoreClusterRole struct {
			ExtraResources []policyRule `json:"extraResources"`
		} `json:"coreClusterRole"`
	} `json:"rbac"`
}

func writeChart() error {
	kyverno, err := folderOf("github.com/kyverno/kyverno")
	if err != nil {
		return err
	}
	var values struct {
		Config     map[string]any   `json:"config"`
		Features   map[string]any   `json:"features"`
		Background controllerValues `json:"backgroundController"`
	}
	if err := read(filepath.Join(kyverno, "charts", "kyverno", "values.yaml"), &values); err != nil {
		return err
	}
	text, err := json.MarshalIndent(values, "", " ")
	if err != nil {
		return err
	}
	fromValues := values.Background.RBAC.CoreClusterRole.ExtraResources
	return errors.Join(os.WriteFile("chart.json", append(text, '\n'), 0o644), writeRoles(kyverno, fromValues))
}
