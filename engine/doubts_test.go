package engine_test

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"whymatch/engine/report"
)

const setsUnknownTier = `context: [{name: tier, apiCall: {service: {url: "https://tiers.example"}}}], mutate: {patchStrategicMerge: {metadata: {labels: {tier: "{{ tier }}"}}}}`

func admissionHasNote(answer report.Report, code string) bool {
	return slices.ContainsFunc(answer.Admissions[0].Notes, func(note report.Note) bool { return note.Code == code })
}

func generatingFrom(expressions ...string) string {
	return "{apiVersion: policies.kyverno.io/v1, kind: GeneratingPolicy, metadata: {name: later}, spec: {matchConstraints: {resourceRules: [" + configMapRule +
		`]}, generate: [{expression: "` + strings.Join(expressions, `"}, {expression: "`) + `"}]}}`
}

func applying(apiVersion, kind, name string) string {
	return "generator.Apply('team-a', [{'apiVersion': dyn('" + apiVersion + "'), 'kind': dyn('" + kind + "'), 'metadata': dyn({'name': '" + name + "'})}])"
}

func storedMaps(count int, data string) string {
	var maps []string
	for i := range count {
		maps = append(maps, "{apiVersion: v1, kind: ConfigMap, metadata: {name: c"+strconv.Itoa(i)+", namespace: team-a}, data: {text: '"+data+"'}}")
	}
	return stored(maps...)
}

func TestAnUnknownMutationCanReachABinding(t *testing.T) {
	const wantsTier = "objectSelector: {matchLabels: {tier: prod}}"
	for bindings, want := range map[string]report.Decision{
		nativeBinding("a", "Deny", "matchResources: {"+wantsTier+"}"):                                            report.DecisionUnknown,
		nativeBinding("a", "Deny", "matchResources: {"+wantsTier+"}") + nativeBinding("b", "Warn", ""):           report.DecisionUnknown,
		nativeBinding("a", "Warn", "matchResources: {"+wantsTier+"}"):                                            report.DecisionAllowed,
		nativeBinding("a", "Deny", "matchResources: {"+wantsTier+", namespaceSelector: {matchLabels: {a: b}}}"):  report.DecisionAllowed,
		nativeBinding("a", "Deny", "matchResources: {"+wantsTier+", excludeResourceRules: ["+configMapRule+"]}"): report.DecisionAllowed,
	} {
		policy := policyOf("tiers", "failurePolicy: Ignore", setsUnknownTier) + nativePolicy(alwaysFalse) + bindings
		if got := evaluate(report.Scenario{Policy: policy, Request: configMap("team-a")}).Admissions[0]; got.Decision != want {
			t.Errorf("%s: %s", bindings, got.Summary)
		}
	}
}

func TestNotesDoubtWhatIsWrittenAfterwards(t *testing.T) {
	const generates = "generate: {apiVersion: v1, kind: LimitRange, name: limits, namespace: team-a, data: {}}"
	changes := func(key string) string {
		return "mutate: {targets: [{apiVersion: v1, kind: ConfigMap, name: old, namespace: team-a}], patchStrategicMerge: {data: {" + key + ": x}}}"
	}
	for code, policy := range map[string]string{
		"unknown-generation": policyOf("tiers", "failurePolicy: Ignore", setsUnknownTier) + policyOf("later", "", generates),
		"written-twice":      policyOf("later", "", changes("one"), changes("two")),
	} {
		if answer := evaluate(report.Scenario{Policy: policy, Request: configMap("team-a"), Cluster: storedMap}); !admissionHasNote(answer, code) {
			t.Errorf("no note %s: %s", code, outcomesOf(answer))
		}
	}
}

func TestTheClusterTextSettlesAWrite(t *testing.T) {
	const (
		rbac       = "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, "
		aggregated = "labels: {rbac.kyverno.io/aggregate-to-background-controller: 'true'}}, "
		readsRoles = rbac + "metadata: {name: reads, " + aggregated + "rules: [{apiGroups: ['*'], resources: [rolebindings], verbs: [get]}]}"
		emptyRole  = rbac + "metadata: {name: mine}}"
		gathers    = rbac + "metadata: {name: teams, " + aggregated + "aggregationRule: {clusterRoleSelectors: [{matchExpressions: [{key: team, operator: Exists}]}]}}"
		ofTeam     = rbac + "metadata: {name: secrets, labels: {team: a}}, rules: [{apiGroups: [''], resources: [secrets], verbs: ['*']}]}"
		oldScaler  = "{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: web, namespace: team-a}}"
	)
	binds := triggeredBy("ConfigMap", "generate: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, name: a, namespace: team-a, data: {roleRef: {kind: ClusterRole, name: mine}}}")
	listsNamespaces := generatingFrom("dyn(resource.List('v1', 'namespaces', '')).items.size() > 0")
	for name, c := range map[string]struct {
		policy, cluster string
		want            report.Status
	}{
		"a role that is not known":     {binds, readsRoles, report.StatusUnknown},
		"a role in the text":           {binds, stored(readsRoles, emptyRole), report.StatusPass},
		"any role may be bound":        {binds, backgroundAdmin, report.StatusPass},
		"aggregated by an expression":  {generatingFrom(applying("v1", "Secret", "a")), stored(gathers, ofTeam), report.StatusPass},
		"there in another version":     {generatingFrom(applying("autoscaling/v2", "HorizontalPodAutoscaler", "web")), stored(backgroundAdmin, oldScaler), report.StatusUnknown},
		"not there in another version": {generatingFrom(applying("autoscaling/v2", "HorizontalPodAutoscaler", "api")), stored(backgroundAdmin, oldScaler), report.StatusPass},
		"without its own namespace":    {listsNamespaces, "{apiVersion: v1, kind: Namespace, metadata: {name: other}}", report.StatusUnknown},
		"with its own namespace":       {listsNamespaces, "{apiVersion: v1, kind: Namespace, metadata: {name: team-a}}", report.StatusPass},
		"what it has just written": {generatingFrom(applying("v1", "ConfigMap", "new"), "resource.Get('v1', 'configmaps', 'team-a', 'new').metadata.name == 'new'",
			"dyn(resource.List('v1', 'configmaps', 'team-a')).items.filter(i, i.metadata.name == 'new')[0].kind == ''"), storedMap, report.StatusPass},
	} {
		if got := evaluate(report.Scenario{Policy: c.policy, Request: configMap("team-a"), Cluster: c.cluster}).Results[0]; got.Status != c.want {
			t.Errorf("%s: %s %s", name, got.Summary, got.StatusSummary)
		}
	}
}

func TestALoopDoesNotRefillTheBudget(t *testing.T) {
	list := `list: "split('` + strings.Repeat("a,", 400) + `a', ',')"`
	for _, body := range []string{
		"generate: {foreach: [{" + list + ", apiVersion: v1, kind: ConfigMap, name: 'c{{ elementIndex }}', namespace: team-b, clone: {namespace: team-a, name: c0}}]}",
		"validate: {foreach: [{" + list + ", context: [{name: kind, apiCall: {urlPath: /api/v1/namespaces/team-a/configmaps/c0, jmesPath: kind}}], " +
			"deny: {conditions: {any: [{key: '{{ kind }}', operator: Equals, value: Pod}]}}}]}",
	} {
		scenario := report.Scenario{Policy: triggeredBy("ConfigMap", body), Request: configMap("team-a"), Cluster: storedMaps(1, strings.Repeat("x", 100_000))}
		if got := evaluate(scenario).Results[0]; !got.PastLimit {
			t.Errorf("%.8s: %s %s", body, got.Summary, got.StatusSummary)
		}
	}
}

func TestManyParametersGiveAShortReport(t *testing.T) {
	policy := nativePolicy(`paramKind: {apiVersion: v1, kind: ConfigMap}, validations: [{expression: "false", messageExpression: "string(params.metadata.name)"}]`) +
		nativeBinding("all", "Warn", "paramRef: {selector: {}, parameterNotFoundAction: Deny}")
	answer := evaluate(report.Scenario{Policy: policy, Request: configMap("team-a"), Cluster: storedMaps(120, "")})
	if count := len(answer.Admissions[0].Warnings); count != 100 || !admissionHasNote(answer, "more-warnings") {
		t.Errorf("%d warnings, and the notes %v", count, answer.Admissions[0].Notes)
	}
	if trace, _ := json.Marshal(answer.Results[0].Trace); !strings.Contains(string(trace), "more runs are not shown: 108") {
		t.Error("the trace does not say that it leaves out 108 runs")
	}
}
