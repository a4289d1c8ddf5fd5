package condition

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Each row is a key, a value, and every operator that holds for them in Kyverno, aliases left out.
var comparisons = [][3]string{
	{`"web"`, `"w*"`, "Equals AnyIn AllIn In"},
	{`"w*"`, `"web"`, "NotEquals AnyNotIn AllNotIn"},
	{`"10"`, `"1*"`, "NotEquals AnyIn AllIn In"},
	{`"2"`, `2`, "NotEquals GreaterThanOrEquals LessThanOrEquals"},
	{`2`, `"2"`, "Equals AnyIn AllIn GreaterThanOrEquals LessThanOrEquals In"},
	{`true`, `"true"`, "NotEquals AnyIn AllIn In"},
	{`null`, `"a"`, ""},
	{`"a"`, `null`, "NotEquals"},
	{`"1h"`, `3600`, "Equals GreaterThanOrEquals LessThanOrEquals DurationGreaterThanOrEquals DurationLessThanOrEquals"},
	{`"1m"`, `"60s"`, "Equals AnyNotIn AllNotIn GreaterThanOrEquals LessThanOrEquals DurationGreaterThanOrEquals DurationLessThanOrEquals"},
	{`"500m"`, `1`, "NotEquals GreaterThan GreaterThanOrEquals DurationGreaterThan DurationGreaterThanOrEquals"},
	{`"500m"`, `"1"`, "NotEquals LessThan LessThanOrEquals"},
	{`"1Gi"`, `"1024Mi"`, "Equals AnyNotIn AllNotIn GreaterThanOrEquals LessThanOrEquals"},
	{`"1.10"`, `"1.9"`, "NotEquals LessThan LessThanOrEquals"},
	{`"1.10.0"`, `"1.9.0"`, "NotEquals AnyNotIn AllNotIn GreaterThan GreaterThanOrEquals"},
	{`"v1.10.0"`, `"v1.9.0"`, "NotEquals AnyNotIn AllNotIn"},
	{`"NaN"`, `1`, "NotEquals"},
	{`["a", "b"]`, `["b", "a"]`, "NotEquals AnyIn AllIn In"},
	{`["a", "b"]`, `["a"]`, "NotEquals AnyIn AnyNotIn NotIn"},
	{`[]`, `["a"]`, "NotEquals AllIn AllNotIn In"},
	{`["a"]`, `"a"`, "NotEquals AnyIn AllIn In NotIn"},
	{`["w*"]`, `["web"]`, "NotEquals AnyIn AllIn NotIn"},
	{`"web"`, `"[\"w*\"]"`, "NotEquals AnyNotIn AllNotIn NotIn"},
	{`["web"]`, `"[\"w*\"]"`, "NotEquals AnyIn AllIn NotIn"},
	{`["5"]`, `5`, "NotEquals AnyIn"},
	{`5`, `"1-10"`, "NotEquals AnyIn AllIn"},
	{`[5, 20]`, `"1-10"`, "NotEquals AnyIn AnyNotIn"},
	{`["a"]`, `"1-10"`, "NotEquals AllNotIn"},
	{`[0]`, `"-5-5"`, "NotEquals AnyIn AllIn AnyNotIn"},
	{`"90m"`, `"1h-2h"`, "NotEquals AnyIn AllIn"},
	{`5`, `"1!-10"`, "NotEquals AnyNotIn AllNotIn"},
	{`1000000`, `[1000000]`, "NotEquals AnyNotIn AllNotIn NotIn"},
	{`{"a": 1}`, `{"a": 1}`, "Equals"},
}

func TestOperators(t *testing.T) {
	for _, row := range comparisons {
		sides := yamlnode.Read(report.SourcePolicy, "["+row[0]+", "+row[1]+"]").Objects[0].Items()
		var holding []string
		for _, operator := range Operators() {
			if !strings.HasSuffix(operator.Name, "Equal") && Holds(operator.Name, sides[0].Value(), sides[1].Value()) {
				holding = append(holding, operator.Name)
			}
		}
		if !slices.Equal(holding, strings.Fields(row[2])) {
			t.Errorf("%s and %s: %v hold, want %s", row[0], row[1], holding, row[2])
		}
	}
}

func TestOperatorNames(t *testing.T) {
	for operator, want := range map[string]report.Verdict{
		"Equal": report.Yes, "NotEqual": report.No, "equals": report.Yes, "lessthanorequals": report.No, "Is": report.Failed,
	} {
		scenario{Policy: when("1", operator, "1")}.expect(t, operator, want)
	}
}

func TestInPanicsOnAListOfNumbers(t *testing.T) {
	scenario{Policy: when("[1]", "In", "[1]")}.expect(t, "In", report.Failed)
}
