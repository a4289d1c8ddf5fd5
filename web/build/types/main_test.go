package main

import (
	"reflect"
	"strings"
	"testing"

	"whymatch/engine/report"
	"whymatch/wasm/bridge"
)

type Sample struct {
	report.Range
	// Children hold their own type.
	Children []Sample       `json:"children,omitempty"`
	Optional *bool          `json:"optional,omitempty"`
	Nullable *string        `json:"nullable"`
	Counts   map[string]int `json:"counts"`
	Hidden   string         `json:"-"`
}

func TestTypesFollowTheJSONEncoding(t *testing.T) {
	methods := map[string]bridge.Method{"sample": {Params: reflect.TypeFor[[]int](), Answer: reflect.TypeFor[Sample]()}}
	got := generate(methods, readSources("../../.."))
	for _, want := range []string{
		`sample: { params: number[]; answer: TypesSample }`,
		`export interface TypesSample {
  "source": Source
  "line": number
  "column": number
  "endLine": number
  "endColumn": number
  /** Children hold their own type. */
  "children"?: TypesSample[]
  "optional"?: boolean
  "nullable": (string | null)
  "counts": Record<string, number>
}`,
		`export type Source = "policy" | "request" | "cluster"`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in:\n%s", want, got)
		}
	}
}
