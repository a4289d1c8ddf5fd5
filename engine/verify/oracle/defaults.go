package main

import (
	_ "embed"
	"encoding/json"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

//go:embed data/api-resources.json
var defaultResources []byte

// defaults is a fresh installation: what every scenario starts from.
type defaults struct {
	resources []*metav1.APIResourceList
}

func loadDefaults() (d *defaults, err error) {
	d = &defaults{}
	return d, json.Unmarshal(defaultResources, &d.resources)
}

func settingsIn(configMap string) (map[string]string, error) {
	docs, err := documents(configMap)
	if err != nil || len(docs) != 1 {
		return nil, errors.Join(errors.New("Kyverno's settings must be one ConfigMap"), err)
	}
	settings, _, err := unstructured.NestedStringMap(docs[0].Object, "data")
	return settings, err
}
