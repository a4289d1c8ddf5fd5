// Command generate writes the table of facts about Kyverno's custom resources, from the CRDs in
// Kyverno's Go module, and about Kubernetes' own admission policy. Run it with `go generate ./engine/internal/base/schema`.
package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"sigs.k8s.io/yaml"
)

const module = "github.com/kyverno/kyverno@v1.19.1"

var crdFiles = []string{
	"config/crds/kyverno/kyverno.io_clusterpolicies.yaml",
	"config/crds/kyverno/kyverno.io_policies.yaml",
	"config/crds/kyverno/kyverno.io_policyexceptions.yaml",
	"config/crds/policies.kyverno.io/*.yaml",
}

// A CRD says nothing about metadata, which the API server decodes by itself.
//
//go:embed metadata.yaml
var metadataSchema []byte

//go:embed native.yaml
var nativeSchemas []byte

type definition struct {
	Spec struct {
		Group    string
		Scope    string
		Names    struct{ Kind string }
		Versions []struct {
			Name   string
			Served bool
			Schema struct{ OpenAPIV3Schema *openAPI }
		}
	}
}

func main() {
	if err := run("table.json"); err != nil {
		log.Fatal(err)
	}
}

func run(output string) error {
	dir, err := moduleDir()
	if err != nil {
		return err
	}
	t := newTable()
	for _, pattern := range crdFiles {
		paths, _ := filepath.Glob(filepath.Join(dir, pattern)) // the patterns are well formed
		if len(paths) == 0 {
			return fmt.Errorf("%s has no %s", module, pattern)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err == nil {
				err = t.addDefinition(text)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	if err := t.addNative(); err != nil {
		return err
	}
	return os.WriteFile(output, t.json(), 0o644)
}

// moduleDir asks from outside any module, so that Kyverno does not enter our go.sum.
func moduleDir() (string, error) {
	download := exec.Command("go", "mod", "download", "-json", module)
	download.Dir = os.TempDir()
	answer, err := download.Output()
	if err != nil {
		return "", fmt.Errorf("downloading %s: %w: %s", module, err, answer)
	}
	var found struct{ Dir string }
	err = json.Unmarshal(answer, &found)
	return found.Dir, err
}

func (t *table) addDefinition(text []byte) error {
	var crd definition
	if err := yaml.Unmarshal(text, &crd); err != nil {
		return err
	}
	for _, version := range crd.Spec.Versions {
		if !version.Served {
			continue
		}
		err := t.addKind(crd.Spec.Group+"/"+version.Name, crd.Spec.Names.Kind, crd.Spec.Scope == "Namespaced", version.Schema.OpenAPIV3Schema)
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *table) addNative() error {
	var native struct{ Kinds map[string]*openAPI }
	if err := yaml.Unmarshal(nativeSchemas, &native); err != nil {
		return err
	}
	for _, kind := range slices.Sorted(maps.Keys(native.Kinds)) {
		if err := t.addKind("admissionregistration.k8s.io/v1", kind, false, native.Kinds[kind]); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) addKind(apiVersion, kind string, namespaced bool, root *openAPI) error {
	var metadata *openAPI
	if err := yaml.Unmarshal(metadataSchema, &metadata); err != nil {
		return err
	}
	root.Properties["metadata"] = metadata
	t.kinds = append(t.kinds, fmt.Sprintf(`{"apiVersion":%q,"kind":%q,"namespaced":%t,"shape":%d}`, apiVersion, kind, namespaced, t.add(root)))
	return nil
}
