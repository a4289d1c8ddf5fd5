package main

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"
)

const credit = "Generated from the CRDs of " + module + ", by the Kyverno Authors, under Apache-2.0. Do not edit."

// celRules gives each of the CRDs' CEL validation rules as the fields of which exactly one must be set.
var celRules = map[string][]string{
	"(has(self.expression) && !has(self.template)) || (!has(self.expression) && has(self.template))": {"expression", "template"},
}

// row is a shape whose children are row numbers, counted from 1.
type row struct {
	limits
	Fields      map[string]int `json:"fields,omitempty"`
	Items       int            `json:"items,omitempty"`
	Values      int            `json:"values,omitempty"`
	Open        bool           `json:"open,omitempty"`
	ExactlyOne  []string       `json:"exactlyOne,omitempty"`
	NotTogether []string       `json:"notTogether,omitempty"`
	Unique      bool           `json:"unique,omitempty"`
	Keys        []string       `json:"keys,omitempty"`
}

// table stores equal subtrees once. A row comes after the rows of its children.
type table struct {
	kinds, rows []string
	numbers     map[string]int
}

func newTable() *table { return &table{numbers: map[string]int{}} }

func (t *table) add(o *openAPI) int {
	if o == nil {
		return 0
	}
	r := row{
		limits: o.limits, Fields: map[string]int{}, Items: t.add(o.Items), Values: t.add(o.AdditionalProperties),
		Open: o.PreserveUnknown, ExactlyOne: exactlyOne(o), NotTogether: o.Not.Required,
		Unique: o.ListType == "set" || o.ListType == "map", Keys: o.ListMapKeys,
	}
	for _, name := range slices.Sorted(maps.Keys(o.Properties)) {
		r.Fields[name] = t.add(o.Properties[name])
	}
	text, _ := json.Marshal(r) // it came from JSON
	if t.numbers[string(text)] == 0 {
		t.rows = append(t.rows, string(text))
		t.numbers[string(text)] = len(t.rows)
	}
	return t.numbers[string(text)]
}

func exactlyOne(o *openAPI) []string {
	var fields []string
	for _, choice := range o.OneOf {
		fields = append(fields, choice.Required...)
	}
	for _, validation := range o.Validations {
		if celRules[validation.Rule] == nil {
			log.Fatalf("a CRD has a new CEL rule, which needs a check of its own: %s", validation.Rule)
		}
		fields = append(fields, celRules[validation.Rule]...)
	}
	return fields
}

// json writes one row a line, so that a new release gives a readable diff.
func (t *table) json() []byte {
	return fmt.Appendf(nil, "{\"credit\":%q,\n\"kinds\":[\n%s\n],\n\"shapes\":[\n%s\n]}\n",
		credit, strings.Join(t.kinds, ",\n"), strings.Join(t.rows, ",\n"))
}
