package main

import (
	"encoding/json"
	"strconv"
	"strings"
	"sync"

	"github.com/kyverno/kyverno/pkg/toggle"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	admissionController  = "admission"
	backgroundController = "background"
	reportsController    = "reports"
)

// installation is what the chart makes of some values.
type installation struct {
	settings map[string]string
	// flags has each controller's, by name. A controller that is switched off has no entry.
	flags      map[string]map[string]string
	chartRoles func() ([]*rbacObject, error)
}

// installations are kept by their values, because rendering the chart is slow.
var installations = map[string]*installation{}

func installationOf(values map[string]any) (*installation, error) {
	key, err := json.Marshal(values)
	if known := installations[string(key)]; known != nil || err != nil {
		return known, err
	}
	texts, err := renderChart(values, settingTemplates)
	if err != nil {
		return nil, err
	}
	in := &installation{flags: map[string]map[string]string{}}
	in.chartRoles = sync.OnceValues(func() ([]*rbacObject, error) { return chartRoles(values) })
	in.settings, err = settingsIn(texts[configMapTemplate])
	if err != nil {
		return nil, err
	}
	for _, controller := range []string{admissionController, backgroundController, reportsController} {
		docs, err := documents(texts[deploymentTemplate(controller)])
		if err != nil {
			return nil, err
		}
		for _, deployment := range docs {
			in.flags[controller] = flagsOf(deployment)
		}
	}
	installations[string(key)] = in
	return in, nil
}

func flagsOf(deployment *unstructured.Unstructured) map[string]string {
	containers, _, _ := unstructured.NestedSlice(deployment.Object, "spec", "template", "spec", "containers")
	args, _, _ := unstructured.NestedStringSlice(containers[0].(map[string]any), "args")
	flags := map[string]string{}
	for _, arg := range args {
		name, value, _ := strings.Cut(strings.TrimPrefix(arg, "--"), "=")
		flags[name] = value
	}
	return flags
}

func (in *installation) isOn(controller, flag string) bool {
	return in.flags[controller][flag] == "true"
}

// runAs sets the switch that Kyverno keeps for the whole process.
func (in *installation) runAs(controller string) {
	_ = toggle.ForceFailurePolicyIgnore.Parse(strconv.FormatBool(in.isOn(controller, "forceFailurePolicyIgnore"))) // it is a boolean
}

func (in *installation) backgroundUser() string {
	return in.flags[admissionController]["backgroundServiceAccountName"]
}

// reads reports whether a controller gives its engine an exception. Kyverno decides that in its
// main packages, which cannot be imported.
func (in *installation) reads(controller, namespace string, isCEL bool) bool {
	only := in.flags[controller]["exceptionNamespace"]
	isOn := in.isOn(controller, "enablePolicyException") || isCEL && controller == reportsController
	return isOn && (only == "*" || only == namespace || isCEL && only == "")
}

// mergeValues lays one values file over another, as several --values do.
func mergeValues(base, over map[string]any) {
	for key, value := range over {
		inner, isMap := value.(map[string]any)
		if under, isAlsoMap := base[key].(map[string]any); isMap && isAlsoMap {
			mergeValues(under, inner)
		} else {
			base[key] = value
		}
	}
}
