package engine_test

import (
	"strings"
	"testing"

	"whymatch/engine/report"
)

func TestSettingsDecideWhatArrives(t *testing.T) {
	const renamed = `kind: ConfigMap
apiVersion: v1
metadata: {name: platform-kyverno, namespace: policy, labels: {helm.sh/chart: kyverno-3.9.1}}
data: {resourceFilters: "[ConfigMap,team-a,*]"}
`
	for _, c := range []struct{ name, cluster, namespace, outcome, reason string }{
		{"defaults", "", "team-a", "applies", ""},
		{"default selector", "", "kube-system", "not-sent", "kube-system"},
		{"default filter", "", "kube-public", "filtered", "[*/*,kube-public,*]"},
		{"a release of another name", renamed, "team-a", "filtered", "[ConfigMap,team-a,*]"},
		{"with the chart's labels it is complete", renamed, "kube-public", "applies", ""},
		{"an included namespace", "config: {resourceFiltersIncludeNamespaces: [team-a]}", "team-a", "filtered", "[*/*,team-a,*]"},
		{"a removed namespace", "config: {resourceFiltersExcludeNamespaces: [kube-public]}", "kube-public", "applies", ""},
		{"a subchart", "kyverno: {config: {excludeUsernames: [alice]}}", "team-a", "filtered", "alice"},
		{"a selector", "config: {webhooks: {objectSelector: {matchLabels: {watched: 'yes'}}}}", "team-a", "not-sent", "watched"},
		{"another home", "namespaceOverride: policy\nconfig: {excludeKyvernoNamespace: true}", "policy", "not-sent", "policy"},
	} {
		answer := evaluate(report.Scenario{Policy: matching("kinds: [ConfigMap]"), Request: configMap(c.namespace), Cluster: c.cluster})
		if outcomesOf(answer) != c.outcome || !strings.Contains(answer.Results[0].Summary, c.reason) {
			t.Errorf("%s: %s: %s", c.name, outcomesOf(answer), answer.Results[0].Summary)
		}
	}
}

func TestTheInstallationSaysWhichSettingsWereUsed(t *testing.T) {
	scenario := report.Scenario{
		Policy: matching("kinds: [ConfigMap]"), Request: configMap("team-a"),
		Cluster: "config:\n  resourceFiltersInclude: ['[Secret,{{ .Chart.Name }},*]']\n",
	}
	if problem := requireProblem(t, evaluate(scenario), "templated-setting"); !strings.Contains(problem.Message, "[Secret,{{ .Chart.Name }},*]") {
		t.Error(problem.Message)
	}
	installation, err := newEngine().Installation(scenario)
	if err != nil {
		t.Fatal(err)
	}
	from := map[string]string{}
	for _, setting := range installation.Settings {
		from[setting.Key] = setting.From
	}
	if from["resourceFilters"] != "your Helm values" || !strings.Contains(installation.Webhooks, "configmaps") {
		t.Errorf("%v\n%s", from, installation.Webhooks)
	}
}
