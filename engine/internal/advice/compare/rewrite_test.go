package compare_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestARewriteAgreesOnlyIfAllOfItWasTried(t *testing.T) {
	const (
		labelled = "object.metadata.?labels.team.orValue('') != ''"
		ofImages = `validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "reg.io/*"}]}}}`
		pulled   = "object.spec.containers.all(c, c.image.startsWith('reg.io/'))"
		rare     = "size(object.metadata.name.split('-')) == 930"
	)
	for name, c := range map[string]struct {
		body        string
		validations []string
		want        string
	}{
		"a faithful one":            {hasTeam, []string{labelled}, "^agrees$"},
		"one through variables":     {hasTeam, []string{"variables.hasLabels", labelled}, "^agrees$"},
		"an empty label":            {hasTeam, []string{"object.metadata.?labels.team.hasValue()"}, `(?s)team: "".* denied → passes.*differs$`},
		"a longest text":            {hasTeam, []string{labelled + " && size(object.metadata.labels.team) < 40"}, "(?s)a{40}.* passes → denied.*differs$"},
		"a prefix anywhere":         {ofImages, []string{strings.Replace(pulled, "startsWith", "contains", 1)}, "(?s)denied → passes.*differs$"},
		"a longest list":            {ofImages, []string{pulled + " && size(object.spec.containers) < 6"}, "(?s)passes → denied.*differs$"},
		"a validation never failed": {hasTeam, []string{labelled, "!(" + rare + ")"}, "^gap: .* fails this validation of the new `guard`.$"},
		"an expression never met":   {hasTeam, []string{labelled + " && !(" + rare + " && object.metadata.name.matches('^[0-9]{5}-q$'))"}, "^gap: .* regular expression of the new side.$"},
		"looked-up data": {
			"context: [{name: open, apiCall: {urlPath: /api/v1/namespaces/a/configmaps/b}}]\n      " +
				`validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ open.data.is }}", operator: NotEquals, value: open}]}}}`,
			[]string{"resource.Get('v1', 'configmaps', 'a', 'b').data.is == 'open'"}, "^gap: What the old .* cannot be told.*\ngap: What the new [^\n]*$",
		},
	} {
		t.Run(name, func(t *testing.T) {
			old := classic("match: {any: [{resources: {kinds: [Pod], names: ['*'], operations: [CREATE]}}]}", c.body)
			rewrite := validating("validationActions: [Deny]", strings.Replace(podsInCEL, ", UPDATE", "", 1),
				"autogen: {podControllers: {controllers: []}}", "evaluation: {background: {enabled: false}}",
				`variables: [{name: hasLabels, expression: "has(object.metadata.labels)"}]`,
				"validations:\n    - expression: \""+strings.Join(c.validations, "\"\n    - expression: \"")+`"`)
			found := compared(t, old, rewrite, "")
			found.Policies = nil
			got := told(found)
			for _, search := range found.Searches {
				got += map[bool]string{true: "\nagrees", false: "\ndiffers"}[search.Agrees]
			}
			if !regexp.MustCompile(c.want).MatchString(strings.TrimSpace(got)) {
				t.Errorf("want %q, got:\n%s", c.want, got)
			}
		})
	}
}
