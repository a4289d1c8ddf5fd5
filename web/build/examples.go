package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"sigs.k8s.io/yaml"

	"whymatch/engine/report"
)

// exampleInfo is what the picker shows.
type exampleInfo struct {
	Name   string `json:"name"`
	Title  string `json:"title"`
	Lesson string `json:"lesson"`
	Group  string `json:"group"`
	Order  int    `json:"order"`
}

type example struct {
	exampleInfo
	report.Scenario
}

func readExamples() ([]example, error) {
	manifests, _ := filepath.Glob("examples/*/example.yaml")
	examples := make([]example, len(manifests))
	for i, manifest := range manifests {
		dir := filepath.Dir(manifest)
		folder, err := readFolder(dir)
		if err != nil {
			return nil, err
		}
		if err := yaml.Unmarshal(folder["example.yaml"], &examples[i].exampleInfo); err != nil {
			return nil, fmt.Errorf("%s: %w", manifest, err)
		}
		examples[i].Name = path.Base(filepath.ToSlash(dir))
		examples[i].Scenario = report.Scenario{
			Policy: string(folder["policy.yaml"]), Request: string(folder["request.yaml"]), Cluster: string(folder["cluster.yaml"]),
		}
	}
	slices.SortStableFunc(examples, func(a, b example) int { return cmp.Compare(a.Order, b.Order) })
	if len(examples) == 0 {
		return nil, errors.New("there is no example in examples/")
	}
	return examples, nil
}

func examplesJSON() ([]byte, error) {
	examples, err := readExamples()
	if err != nil {
		return nil, err
	}
	return json.Marshal(examples)
}
