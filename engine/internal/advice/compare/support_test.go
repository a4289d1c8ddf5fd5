package compare_test

import (
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/report"
)

const (
	pods      = "match: {any: [{resources: {kinds: [Pod]}}]}"
	hasTeam   = `validate: {failureAction: Enforce, pattern: {metadata: {labels: {team: "?*"}}}}`
	podsInCEL = "matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], resources: [pods], operations: [CREATE, UPDATE]}]}"
)

// classic is a ClusterPolicy with one rule, which has each of some fields on a line of its own.
func classic(fields ...string) string {
	return "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: guard}\nspec:\n  background: false\n  rules:\n    - name: check\n      " +
		strings.Join(fields, "\n      ") + "\n"
}

func validating(fields ...string) string {
	return "apiVersion: policies.kyverno.io/v1\nkind: ValidatingPolicy\nmetadata: {name: guard}\nspec:\n  " + strings.Join(fields, "\n  ") + "\n"
}

func compared(t *testing.T, old, now, requests string) report.Comparison {
	t.Helper()
	c, err := full.New().Compare(engine.Version{Policy: old}, engine.Version{Policy: now}, requests, engine.Options{})
	if err != nil {
		t.Fatalf("%v:\n%s\n---\n%s", err, old, now)
	}
	return c
}

// told has a line for each difference, event and gap.
func told(c report.Comparison) string {
	var lines []string
	for _, change := range c.Policies {
		lines = append(lines, change.Remark.Text)
	}
	for _, d := range c.Differences {
		line := d.Request.Title
		if d.Derived != nil {
			line = strings.Join(d.Derived.Scope, "; ") + " | " + d.Derived.With
		}
		for _, r := range d.Rules {
			line += " | " + r.Old.Effect + " → " + r.New.Effect
		}
		lines = append(lines, line)
	}
	for _, gap := range c.Gaps {
		lines = append(lines, "gap: "+gap.Text)
	}
	return strings.Join(lines, "\n")
}
