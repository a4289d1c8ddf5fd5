package agreement

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/assist"
	"whymatch/engine/report"
	"whymatch/engine/verify/agreement/random"
)

// FuzzEvaluate changes bytes, and so mostly tries the reading of the texts.
func FuzzEvaluate(f *testing.F) {
	for _, theme := range random.Themes() {
		for seed := range 3 {
			s := random.Scenario(theme, seed)
			f.Add(s.Policy, s.Request, s.Cluster)
		}
	}
	used := NewEngine()
	f.Fuzz(func(t *testing.T, policy, request, cluster string) {
		checkPromises(t, used, report.Scenario{Policy: policy, Request: request, Cluster: cluster})
	})
}

// FuzzSpoiled changes fields and values, and so tries every later stage with the wrong shapes.
func FuzzSpoiled(f *testing.F) {
	themes := random.Themes()
	for seed := range 15 * len(themes) {
		f.Add(uint16(seed))
	}
	used := NewEngine()
	f.Fuzz(func(t *testing.T, n uint16) {
		seed := int(n)
		checkPromises(t, used, random.Spoil(random.Scenario(themes[seed%len(themes)], seed), seed, 1+seed%7))
	})
}

// FuzzAdvice asks everything else that the page asks of a scenario with the wrong shapes.
func FuzzAdvice(f *testing.F) {
	themes := random.Themes()
	for seed := range 2 * len(themes) {
		f.Add(uint16(seed))
	}
	used, judge := NewEngine(), NewEngine()
	f.Fuzz(func(t *testing.T, n uint16) {
		seed := int(n)
		s := random.Spoil(random.Scenario(themes[seed%len(themes)], seed), seed, seed%4)
		for _, source := range report.Sources {
			cursor := assist.Cursor{Source: source, Line: 1 + seed%(1+strings.Count(s.Text(source), "\n")), Column: 1 + seed%31}
			checkRanges(t, s, reflect.ValueOf([]assist.Suggestions{assist.Complete(s, cursor), assist.Describe(s, cursor)}))
		}
		before := used.Evaluate(s, engine.Options{})
		if len(before.Results) == 0 {
			return
		}
		index := seed % len(before.Results)
		flips, errFlips := used.Flips(s, index, engine.Options{})
		var errMap error
		if seed >= len(themes) { // a map costs more than all the rest, so each theme's first seed goes without
			_, errMap = used.Coverage(s, engine.Map{Rule: before.Results[index].RuleIndex}, engine.Options{})
		}
		_, errInstallation := used.Installation(s)
		if err := errors.Join(errFlips, errMap, errInstallation); err != nil {
			t.Fatal(err)
		}
		for _, flip := range flips {
			was := before.Results[index]
			if !slices.ContainsFunc(judge.Evaluate(flip.Scenario, engine.Options{}).Results, func(r report.Result) bool {
				return r.Request == was.Request && r.Rule == was.Rule && r.Outcome == flip.Outcome && r.Outcome != was.Outcome
			}) {
				t.Errorf("%q is wrong for %+v", flip.Title, s)
			}
		}
	})
}

// checkPromises checks what holds for the report of any three texts.
func checkPromises(t *testing.T, used *engine.Engine, s report.Scenario) {
	defer func() {
		if p := recover(); p != nil || t.Failed() {
			t.Logf("# policy\n%s# request\n%s# cluster\n%s", s.Policy, s.Request, s.Cluster)
			if p != nil {
				panic(p)
			}
		}
	}()
	traced, plain := used.Evaluate(s, engine.Options{Trace: true}), NewEngine().Evaluate(s, engine.Options{})
	if _, err := json.Marshal(traced); err != nil {
		t.Errorf("the report is not JSON: %v", err)
	}
	checkRanges(t, s, reflect.ValueOf(traced))
	for _, problem := range traced.Problems {
		if problem.Code == "" || problem.Message == "" || problem.Code == "internal-error" {
			t.Errorf("problem %+v", problem)
		}
	}
	if len(traced.Results) != len(plain.Results) {
		t.Fatalf("a used engine gives %d results with a trace, and a new one %d without", len(traced.Results), len(plain.Results))
	}
	for i, result := range traced.Results {
		if other := plain.Results[i]; result.Outcome != other.Outcome || result.Delivery != other.Delivery {
			t.Errorf("a used engine gives %+v with a trace, and a new one %+v without", result, other)
		}
		if result.Summary == "" || result.Outcome == "" || (result.Delivery == "") != (result.Outcome == report.OutcomeInvalidPolicy) {
			t.Errorf("incomplete result %+v", result)
		}
	}
}

// checkRanges finds every place in a report, and checks that it lies in its text and runs forwards.
func checkRanges(t *testing.T, s report.Scenario, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		checkRanges(t, s, v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			checkRanges(t, s, v.Index(i))
		}
	case reflect.Struct:
		if r, ok := reflect.TypeAssert[report.Range](v); ok && !r.IsZero() && !liesIn(s, r) {
			t.Errorf("%+v is not in the text", r)
		}
		for field, value := range v.Fields() {
			if field.IsExported() {
				checkRanges(t, s, value)
			}
		}
	}
}

func liesIn(s report.Scenario, r report.Range) bool {
	// YAML and the editors both take a lone carriage return for the end of a line.
	text := s.Text(r.Source)
	lines := strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n") + 1
	forwards := r.EndLine > r.Line || r.EndLine == r.Line && r.EndColumn >= r.Column
	return slices.Contains(report.Sources, r.Source) && r.Column >= 1 && r.EndColumn >= 1 && forwards && r.EndLine <= lines+1
}
