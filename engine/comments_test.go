package engine_test

import (
	"strings"
	"testing"

	"whymatch/engine/report"
)

func TestLettingKubeSystemThroughKeepsEveryComment(t *testing.T) {
	const values = `config:
  webhooks:
    # agreed with the platform team
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name # set by the API server
          operator: NotIn
          values:
            - kube-system # keeps the control plane up
            - monitoring # too noisy
`
	const excluding = `match: {any: [{resources: {kinds: [ConfigMap]}}]}
exclude:
  any:
    - resources:
        namespaces:
          - kube-system # the add-ons
          - monitoring
`
	for _, scenario := range []report.Scenario{
		{Policy: matching("kinds: [ConfigMap]"), Cluster: values},
		{Policy: matching("kinds: [ConfigMap]"), Cluster: strings.Replace(values, "- monitoring #", "#", 1)},
		{Policy: excluding},
	} {
		scenario.Request = configMap("kube-system")
		flips := flipsOf(t, scenario)
		repair := flips[len(flips)-1]
		if repair.Outcome != report.OutcomeApplies || repair.Scenario.Request != scenario.Request {
			t.Fatalf("the last flip is %+v", repair)
		}
		repaired := repair.Scenario.Policy + repair.Scenario.Cluster
		for line := range strings.Lines(scenario.Policy + scenario.Cluster) {
			if _, comment, found := strings.Cut(line, "#"); found && !strings.Contains(repaired, "#"+comment) {
				t.Errorf("#%sis gone from\n%s", comment, repaired)
			}
		}
	}
}
