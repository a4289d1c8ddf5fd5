package main

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"sigs.k8s.io/yaml"
)

const kubernetes = "k8s.io/kubernetes@v1.34.3"

const rolesHead = `# Generated from the chart in github.com/kyverno/kyverno, by the Kyverno Authors, and from the default roles in
# ` + kubernetes + `, by the Kubernetes Authors, both under Apache-2.0. Do not edit.
# role, apiGroups, resources, verbs
`

type policyRule struct {
	APIGroups     []string `json:"apiGroups"`
	Resources     []string `json:"resources"`
	Verbs         []string `json:"verbs"`
	ResourceNames []string `json:"resourceNames,omitempty"`
}

type role struct {
	Kind     string
	Metadata struct {
		Name   string
		Labels map[string]any
	}
	Rules []policyRule
}

// writeRoles leaves out the end of the background controller's role, which a Helm value can replace.
func writeRoles(kyverno string, fromValues []policyRule) error {
	roles, err := readRoles(kyverno)
	if err != nil {
		return err
	}
	var table strings.Builder
	table.WriteString(rolesHead)
	for _, r := range roles {
		name := r.tableName()
		if name == "background-controller:core" {
			end := len(r.Rules) - len(fromValues)
			if !reflect.DeepEqual(r.Rules[end:], fromValues) {
				return errors.New("the background controller's role does not end in the chart's extraResources")
			}
			r.Rules = r.Rules[:end]
		}
		for _, rule := range r.Rules {
			// The rules for single names are about Kyverno's own leases and ConfigMaps.
			if name != "" && len(rule.Resources) > 0 && len(rule.ResourceNames) == 0 {
				cells := []string{name, strings.Join(rule.APIGroups, ","), strings.Join(rule.Resources, ","), strings.Join(rule.Verbs, ",")}
				table.WriteString(strings.Join(cells, "\t") + "\n")
			}
		}
	}
	return os.WriteFile("roles.tsv", []byte(table.String()), 0o644)
}

func readRoles(kyverno string) ([]role, error) {
	folder, err := folderOf(kubernetes)
	if err != nil {
		return nil, err
	}
	var builtIn struct{ Items []role }
	if err := read(filepath.Join(folder, "plugin/pkg/auth/authorizer/rbac/bootstrappolicy/testdata/cluster-roles.yaml"), &builtIn); err != nil {
		return nil, err
	}
	rendered, err := os.ReadFile(filepath.Join(kyverno, "config", "install-latest-testing.yaml"))
	if err != nil {
		return nil, err
	}
	roles := builtIn.Items
	for document := range strings.SplitSeq(string(rendered), "\n---\n") {
		var r role
		if err := yaml.Unmarshal([]byte(document), &r); err != nil {
			return nil, err
		}
		roles = append(roles, r)
	}
	return roles, nil
}

// tableName is empty for a role that the table leaves out. One that only adds to another has that one's name.
func (r role) tableName() string {
	for _, name := range []string{"view", "edit", "admin"} {
		if r.Metadata.Labels["rbac.authorization.k8s.io/aggregate-to-"+name] != nil {
			return name
		}
	}
	name, isKyvernos := strings.CutPrefix(r.Metadata.Name, "kyverno:")
	if name == "cluster-admin" || isKyvernos && !strings.HasPrefix(name, "cleanup") {
		return name
	}
	return ""
}
