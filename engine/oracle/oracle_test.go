package main

import (
	"maps"
	"testing"
)

func TestTheEmbeddedDefaultsAreTheCharts(t *testing.T) {
	base, err := loadDefaults()
	if err != nil {
		t.Fatal(err)
	}
	rendered := map[string]string{}
	if err := applyHelmValues(nil, rendered); err != nil {
		t.Fatal(err)
	}
	if !maps.Equal(rendered, base.config) {
		t.Errorf("data/kyverno-config.yaml is out of date: the chart gives %v", rendered)
	}
}
