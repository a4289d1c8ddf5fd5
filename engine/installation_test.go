package engine_test

import (
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"whymatch/engine/report"
)

const (
	classicException = `---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {name: waiver, namespace: team-a}
spec:
  exceptions: [{policyName: guard, ruleNames: [check]}]
  match: {any: [{resources: {kinds: [ConfigMap]}}]}
`
	celWithException = `apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata: {name: guard}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
  validations: [{expression: "false"}]
---
apiVersion: policies.kyverno.io/v1
kind: PolicyException
metadata: {name: waiver, namespace: team-a}
spec:
  policyRefs: [{name: guard, kind: ValidatingPolicy}]
`
	generating = `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: guard}
spec:
  rules:
    - name: check
      match: {any: [{resources: {kinds: [ConfigMap]}}]}
      generate: {apiVersion: v1, kind: LimitRange, name: limits, namespace: team-a, data: {spec: {}}}
`
)

var (
	guarding = matching("kinds: [ConfigMap]")
	scanning = strings.Replace(guarding, "background: false", "background: true", 1)
)

func controller(name, args string) string {
	return "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: kyverno-" + name + "-controller, namespace: kyverno}\n" +
		"spec:\n  template:\n    spec:\n      containers:\n        - {name: proxy}\n        - name: kyverno\n          args: [" + args + "]\n"
}

func argo(helm string) string {
	return "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: kyverno}\nspec:\n  destination: {namespace: kyverno}\n" +
		"  source:\n    chart: kyverno\n    helm:\n" + helm
}

func flux(spec string) string {
	return "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: kyverno, namespace: kyverno}\nspec:\n  chart: {spec: {chart: kyverno}}\n" + spec
}

func shortForm(fields, namespace string) string {
	return fields + "\nobject: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: " + namespace + "}}\n"
}

func warningsOf(answer report.Report) (warnings []report.Problem) {
	return slices.DeleteFunc(slices.Clone(answer.Problems), func(p report.Problem) bool {
		return p.Severity == report.SeverityInfo || p.Source != report.SourceCluster
	})
}

func TestTheUsersInstallationIsJudged(t *testing.T) {
	excepting, teamA, scan := guarding+classicException, configMap("team-a"), shortForm("background: true", "team-a")
	byController := func(namespace, name string) string {
		return shortForm("userInfo: {username: 'system:serviceaccount:"+namespace+":"+name+"'}", "team-a")
	}
	failing := strings.Replace(guarding, "  rules:", "  webhookConfiguration: {matchConditions: [{name: a, expression: \"object.data.a == 'b'\"}]}\n  rules:", 1)
	const csr = "apiVersion: certificates.k8s.io/v1\nkind: CertificateSigningRequest\nmetadata: {name: a}\n"
	for _, c := range []struct{ name, policy, request, cluster, outcome, reason string }{
		{"exceptions are off", excepting, teamA, "", "applies", "would cover it, but this installation ignores it"},
		{"exceptions on", excepting, teamA, exceptionsOn, "excepted", ""},
		{"exceptions on, under a subchart", excepting, teamA, "kyverno:\n  " + exceptionsOn, "excepted", ""},
		{"exceptions on for another namespace", excepting, teamA, "features: {policyExceptions: {enabled: true, namespace: b}}", "applies", "ignores it"},
		{"the older kind needs a namespace", excepting, teamA, "features: {policyExceptions: {enabled: true}}", "applies", "ignores it"},
		{"the CEL kind does not", celWithException, teamA, "features: {policyExceptions: {enabled: true}}", "excepted", ""},
		{"the CEL kind is off too", celWithException, teamA, "", "applies", "ignores it"},
		{"but a scan reads the CEL kind", celWithException, scan, "", "excepted", ""},
		{"an override for one controller", excepting, teamA, exceptionsOn + "\nadmissionController: {featuresOverride: {policyExceptions: {enabled: false}}}", "applies", ""},
		{"leaves the others", scanning + classicException, scan, exceptionsOn + "\nadmissionController: {featuresOverride: {policyExceptions: {enabled: false}}}", "excepted", ""},
		{"extraArgs", excepting, teamA, "admissionController: {container: {extraArgs: {enablePolicyException: true, exceptionNamespace: team-a}}}", "excepted", ""},
		{"a Deployment", excepting, teamA, controller("admission", "--enablePolicyException, -exceptionNamespace, team-a"), "excepted", ""},
		{"a Deployment is what runs", excepting, teamA, exceptionsOn + "\n---\n" + controller("admission", "--v=2"), "applies", ""},
		{"one Deployment speaks for the others", scanning + classicException, scan, controller("admission", "--enablePolicyException=true, --exceptionNamespace=*"), "excepted", ""},
		{"Argo CD's block", excepting, teamA, argo("      values: |\n        " + exceptionsOn + "\n"), "excepted", ""},
		{"Argo CD's parameters win", excepting, teamA, argo("      values: |\n        " + exceptionsOn + "\n      parameters: [{name: features.policyExceptions.enabled, value: 'false'}]\n"), "applies", ""},
		{"values files add up", excepting, teamA, "config: {excludeUsernames: [alice]}\n---\n" + exceptionsOn, "filtered", "alice"},

		{"a scan skips the filters", scanning, shortForm("background: true", "kube-public"), "", "applies", ""},
		{"unless told not to", scanning, shortForm("background: true", "kube-public"), controller("reports", "--skipResourceFilters=false"), "filtered", "scans heed the filters"},
		{"scans off", scanning, scan, "features: {backgroundScan: {enabled: false}}", "not-sent", "scans are off"},
		{"no reports controller", scanning, scan, "reportsController: {enabled: false}", "not-sent", "no scans"},
		{"no background controller", generating, teamA, "backgroundController: {enabled: false}", "filtered", "nothing runs"},
		{"a failing webhook condition", failing, teamA, "", "not-sent", "fails"},
		{"is ignored by force", failing, teamA, "features: {forceFailurePolicyIgnore: {enabled: true}}", "not-sent", "Ignore"},
		{"bootstrap resources", matching("kinds: [CertificateSigningRequest]"), csr, "features: {excludeBootstrapResources: {enabled: true}}", "not-sent", "excludeBootstrapResources"},

		{"Flux's own namespace", guarding, configMap("kyverno"), strings.Replace(flux(""), "namespace: kyverno", "namespace: policy", 1), "applies", ""},
		{"a patch keeps the target", guarding, configMap("kyverno"), flux("  targetNamespace: policy\n") + "---\n" + flux("  values: {admissionController: {replicas: 3}}\n"), "applies", ""},
		{"what others label as a part of Kyverno", guarding, configMap("kube-system"),
			"kind: ConfigMap\nmetadata: {name: a, labels: {app.kubernetes.io/part-of: kyverno-policies}}\ndata: {defaultRegistry: a}", "not-sent", ""},
		{"Argo CD's destination", guarding, teamA, strings.Replace(argo(""), "namespace: kyverno", "namespace: team-a", 1), "not-sent", "team-a"},
		{"the controller moves with the release", generating, byController("kyverno", "kyverno-background-controller"), "namespaceOverride: policy", "applies", ""},
		{"and takes its name", generating, byController("kyverno", "guard-background-controller"), "nameOverride: guard", "filtered", "background controller"},
		{"the chart's own templates", guarding, teamA, "config:\n  resourceFilters: ['[ConfigMap,{{ include \"kyverno.namespace\" . }},*]']\n  excludeKyvernoNamespace: false\nnamespaceOverride: team-a", "filtered", "[ConfigMap,team-a,*]"},
		{"a ConfigMap of one's own is complete", guarding, configMap("kube-system"), "config: {create: false, name: mine}\n---\nkind: ConfigMap\nmetadata: {name: mine, namespace: kyverno}\ndata: {}", "applies", ""},
	} {
		answer := evaluate(report.Scenario{Policy: c.policy, Request: c.request, Cluster: c.cluster})
		if outcomesOf(answer) != c.outcome || !strings.Contains(answer.Results[0].Summary, c.reason) || len(warningsOf(answer)) > 0 {
			t.Errorf("%s: %+v %+v", c.name, answer.Results, warningsOf(answer))
		}
	}
}

func TestOneClickTurnsExceptionsOn(t *testing.T) {
	const comment = "# keep me"
	for name, cluster := range map[string]string{
		"nothing":             "",
		"a Namespace":         comment + "\nkind: Namespace\nmetadata: {name: team-a}\n",
		"Kyverno's ConfigMap": readFile(t, "testdata/kubectl/get-kyverno-configmap.yaml"),
		"other values":        "config:\n  excludeGroups: [robots] " + comment + "\n",
		"off in values":       "features:\n  policyExceptions:\n    enabled: false " + comment + "\n",
		"another namespace":   "features:\n  policyExceptions:\n    enabled: true\n    namespace: b " + comment + "\n",
		"an override":         exceptionsOn + "\nadmissionController:\n  featuresOverride:\n    policyExceptions: {enabled: false}\n",
		"extraArgs":           "admissionController:\n  container:\n    extraArgs:\n      v: 4 " + comment + "\n      exceptionNamespace: b\n",
		"a Deployment":        controller("admission", "--v=2, --exceptionNamespace, b, --enablePolicyException=false"),
		"Flux without values": flux(""),
		"Argo CD's block":     argo("      values: |\n        " + comment + "\n        config:\n          excludeGroups: [robots]\n      releaseName: kyverno\n"),
		"Argo CD's string":    argo(`      values: "config: {excludeGroups: [robots]} ` + comment + `\n"` + "\n"),
		"Argo CD's parameter": argo("      parameters:\n        - {name: features.policyExceptions.enabled, value: 'false'}\n"),
		"Argo CD's comment":   argo("      values: |\n        " + comment + "\n"),
		"Argo CD alone":       argo("      releaseName: kyverno\n"),
	} {
		for _, policy := range []string{guarding + classicException, celWithException} {
			scenario := report.Scenario{Policy: policy, Request: configMap("team-a"), Cluster: cluster}
			notes := evaluate(scenario).Results[0].Trace.Notes
			i := slices.IndexFunc(notes, func(note report.Note) bool { return note.Code == "exception-ignored" && len(note.Fixes) == 1 })
			if i < 0 {
				t.Fatalf("%s: no fix among %+v", name, notes)
			}
			fixed := scenario.Apply(notes[i].Fixes[0].Edits)
			if answer := evaluate(fixed); outcomesOf(answer) != "excepted" || strings.Contains(cluster, comment) != strings.Contains(fixed.Cluster, comment) {
				t.Errorf("%s: %q after\n%s", name, outcomesOf(answer), fixed.Cluster)
			}
		}
	}
}

func TestAKeyThatDoesNothingIsNamedAtItsPlace(t *testing.T) {
	const values = "apiVersion: cli.kyverno.io/v1alpha1\nkind: Values\n"
	for _, c := range []struct {
		cluster string
		line    int
		words   string
		// fixed is the outcome after the fix, if there is to be one.
		fixed string
	}{
		{"config: {}\nwebhooks:\n  objectSelector: {matchLabels: {a: b}}\n", 2, "The value is `config.webhooks`", "not-sent"},
		{"webhooks:\n  objectSelector: {matchLabels: {a: b}}\n", 1, "The value is `config.webhooks`", "not-sent"},
		{"config:\n  resourceFiltersExcludeNamespaces: [team-a]\n", 2, "list it under `resourceFiltersIncludeNamespaces`", "filtered"},
		{"config:\n  resourceFiltersExclude: ['[ConfigMap,*,*]']\n", 2, "list it under `resourceFiltersInclude`", "filtered"},
		{"config:\n  excludeUserNames: [alice]\n", 2, "Did you mean `excludeUsernames`?", "filtered"},
		{"configs:\n  excludeUsernames: [alice]\n", 1, "", ""},
		{"config:\n  policyExceptions: {enabled: true}\n", 2, "`features.policyExceptions`", "applies"},
		{"config:\n  webhooks:\n    namespaceSelectors: {}\n", 3, "Did you mean `namespaceSelector`?", "applies"},
		{"features:\n  policyExceptions:\n    enable: true\n", 3, "Did you mean `enabled`?", "applies"},
		{"features:\n  policyExceptions: true\n", 2, "must be a map", ""},
		{"features:\n  policyExceptions:\n    namespace: a\n", 3, "alone leaves PolicyExceptions off", ""},
		{"features:\n  policyExceptions:\n    enabled: true\n    namespace: a,b\n", 4, "one namespace", ""},
		{"features:\n  deferredLoading:\n    enabled: false\n", 3, "not modelled", ""},
		{"admissionController:\n  extraArgs: {enablePolicyException: true}\n", 2, "`admissionController.container.extraArgs`", "applies"},
		{"reportsController:\n  extraArgs:\n    skipResourceFilters: false\n", 3, "leaves a `false` out", ""},
		{controller("admission", "--enablePolicyExceptions=true"), 10, "Did you mean `--enablePolicyException`?", ""},
		{controller("admission", "--enablePolicyException=maybe"), 10, "does not start", ""},
		{flux("  valuesFrom: [{kind: ConfigMap, name: a}]\n"), 6, "is not read here", ""},
		{argo("      values: |\n        config: {}\n        excludeUsernames: [alice]\n"), 11, "`config.excludeUsernames`", "filtered"},
		{argo("      valueFiles: [values.yaml]\n"), 9, "is not read here", ""},
		{strings.Replace(flux("  values: {podSecurityStandard: baseline}\n"), "chart: kyverno", "chart: kyverno-policies", 1), 2, "does not install the chart", ""},
		{strings.Replace(flux("  values: {config: {webhooks: {url: a}}}\n"), "chart: kyverno", "chart: alerter", 1), 2, "does not install the chart", ""},
		{"kind: Application\nspec: {source: {path: policies/kyverno}, destination: {namespace: team-a}}\n", 1, "does not install the chart", ""},
		{flux("") + "---\n" + strings.Replace(flux(""), "name: kyverno", "name: second", 1), 9, "installs Kyverno too", ""},
		{"kyverno:\n  config: {excludeGroups: []}\n" + exceptionsOn, 3, "The value is `kyverno.features`", ""},
		{"kyverno:\n  config: {excludeGroups: []}\nwebhooks: {}\n", 3, "The value is `kyverno.config.webhooks`", ""},
		{"config:\n  resourceFiltersIncludeNamespaces: team-a\n", 2, "must be a list", ""},
		{"config:\n  webhooks:\n    objectSelector:\n      matchLabel: {a: b}\n", 4, "Did you mean `matchLabels`?", "not-sent"},
		{"admissionController:\n  container:\n    args: [a]\n", 3, "`admissionController.container.extraArgs`", ""},
		{"admissionController:\n  container:\n    extraEnvVars: [{name: FLAG_FORCE_FAILURE_POLICY_IGNORE}]\n", 3, "wins over this variable", ""},
		{values + "globalValues: [a]\n", 3, "must be a map", ""},
		{values + "policies:\n- name: guard\n  resources:\n  - name: setings\n", 6, "a request for `settings`", ""},
		{"kind: ConfigMap\nmetadata: {name: kyverno, namespace: kyverno}\ndata:\n  enablePolicyException: 'true'\n", 4, "`features.policyExceptions.enabled`", ""},
		{"config:\n  excludeGroups: [a]\n---\nkind: ConfigMap\nmetadata: {name: kyverno, namespace: kyverno}\ndata: {excludeGroups: b}\n", 2, "this value is not used", ""},
		{values + "namespaceSelectors: []\n", 3, "Did you mean `namespaceSelector`?", "applies"},
		{values + "policies:\n- name: other\n", 4, "no policy `other`", ""},
		{values + "policies:\n- name: guard\n  rules:\n  - name: other\n", 6, "no rule `other`", ""},
		{values + "globalValues:\n  team: a\n", 4, "`team` is no part of the request", ""},
		{"apiVersion: cli.kyverno.io/v1alpha1\nkind: UserInfo\ngroups: [a]\n", 3, "no field `groups`", ""},
	} {
		scenario := report.Scenario{Policy: guarding, Request: configMap("team-a"), Cluster: c.cluster}
		warnings := warningsOf(evaluate(scenario))
		if len(warnings) != 1 || warnings[0].Line != c.line || !strings.Contains(warnings[0].Message, c.words) {
			t.Errorf("%s\ngave %+v", c.cluster, warnings)
			continue
		}
		if c.fixed == "" {
			continue
		}
		if len(warnings[0].Fixes) == 0 {
			t.Errorf("%s\nhas no fix", c.cluster)
			continue
		}
		fixed := scenario.Apply(warnings[0].Fixes[0].Edits)
		if answer := evaluate(fixed); outcomesOf(answer) != c.fixed || len(warningsOf(answer)) > 0 {
			t.Errorf("%s\nwas fixed to\n%s\nwhich gives %q and %+v", c.cluster, fixed.Cluster, outcomesOf(answer), warningsOf(answer))
		}
	}
}

func TestValuesThatAreNotYAMLGiveNoAnswer(t *testing.T) {
	answer := evaluate(report.Scenario{Policy: guarding, Request: configMap("team-a"), Cluster: argo("      values: |\n        config:\n          a: [\n")})
	if problem := requireProblem(t, answer, "yaml-syntax"); len(answer.Results) > 0 || problem.Line != 11 {
		t.Errorf("%+v, and %d results", problem, len(answer.Results))
	}
}

func TestTheDefaultsAreThoseOfAnInstalledChart(t *testing.T) {
	var recorded struct{ Data map[string]string }
	if err := yaml.Unmarshal([]byte(readFile(t, "testdata/kubectl/get-kyverno-configmap.yaml")), &recorded); err != nil {
		t.Fatal(err)
	}
	installation, err := newEngine().Installation(report.Scenario{})
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range installation.Settings {
		if setting.Key != "webhooks" && !strings.HasPrefix(setting.Key, "--") && setting.Value != recorded.Data[setting.Key] {
			t.Errorf("%s is %s", setting.Key, setting.Value)
		}
	}
	both := "config: {excludeGroups: ['system:nodes'], webhooks: {}}\n---\n" + readFile(t, "testdata/kubectl/get-kyverno-configmap.yaml")
	if warnings := warningsOf(evaluate(report.Scenario{Cluster: both})); len(warnings) > 0 {
		t.Errorf("the chart's ConfigMap contradicts its values: %+v", warnings)
	}
}

func TestTheFilesOfKyvernosCLIAreRead(t *testing.T) {
	const (
		values   = "apiVersion: cli.kyverno.io/v1alpha1\nkind: Values\n"
		userInfo = "apiVersion: cli.kyverno.io/v1alpha1\nkind: UserInfo\nclusterRoles: [auditor]\nuserInfo: {username: bo}\n"
		scale    = "apiVersion: autoscaling/v1\nkind: Scale\nmetadata: {name: web, namespace: team-a}\n"
	)
	teamA, inProd := configMap("team-a"), matching("kinds: [ConfigMap], namespaceSelector: {matchLabels: {env: prod}}")
	onUpdate := matching("kinds: [ConfigMap], operations: [UPDATE]")
	forAuditors := policyFor("match: {any: [{resources: {kinds: [ConfigMap]}, clusterRoles: [auditor]}]}")
	requiring := func(more, variable, value string) string {
		return policyFor("match: {any: [{resources: {kinds: [ConfigMap]}}]}, " + more + "preconditions: {all: [{key: '{{ " + variable + " }}', operator: Equals, value: " + value + "}]}")
	}
	ofResource := func(policy, given string) string {
		return values + "policies: [{name: " + policy + ", resources: [{name: settings, values: {" + given + "}}]}]"
	}
	for _, c := range []struct{ name, policy, request, cluster, outcome string }{
		{"namespaceSelector", inProd, teamA, values + "namespaceSelector: [{name: team-a, labels: {env: prod}}]", "applies"},
		{"spelt Value", inProd, teamA, "apiVersion: cli.kyverno.io/v1alpha1\nkind: Value\nnamespaceSelector: [{name: team-a, labels: {env: prod}}]", "applies"},
		{"with no kind", inProd, teamA, "namespaceSelector: [{name: team-a, labels: {env: prod}}]", "applies"},
		{"namespaces win", inProd, teamA, values + "namespaceSelector: [{name: team-a, labels: {env: prod}}]\nnamespaces: [{metadata: {name: team-a}}]", "not-matched"},
		{"beside a Namespace", inProd, teamA, values + "namespaces: [{metadata: {name: team-a, labels: {a: b}}}]\n---\nkind: Namespace\nmetadata: {name: team-a, labels: {env: prod}}", "applies"},
		{"a global operation", onUpdate, teamA, values + "globalValues: {request.operation: UPDATE}", "applies"},
		{"the request's own wins", onUpdate, shortForm("operation: CREATE", "team-a"), values + "globalValues: {request.operation: UPDATE}", "not-matched"},
		{"also as a variable", requiring("", "request.operation", "CREATE"), shortForm("operation: CREATE", "team-a"), values + "globalValues: {request.operation: UPDATE}", "applies"},
		{"a resource's operation", onUpdate, teamA + "---\n" + strings.Replace(teamA, "settings", "other", 1), ofResource("guard", "request.operation: UPDATE"), "applies not-matched"},
		{"but not another policy's", onUpdate, teamA, ofResource("other", "request.operation: UPDATE"), "not-matched"},
		{"a part of the object", matching("kinds: [ConfigMap], selector: {matchLabels: {a: b}}"), teamA, ofResource("guard", "request.object.metadata.labels.a: b"), "applies"},
		{"a variable of the request", requiring("", "request.namespace", "b"), teamA, ofResource("guard", "request.namespace: b"), "applies"},
		{"a ServiceAccount's name", requiring("", "serviceAccountName", "b"), teamA, ofResource("guard", "serviceAccountName: b"), "applies"},
		{"a rule's variable", requiring("", "request.mode", "b"), teamA, values + "policies: [{name: guard, rules: [{name: check, values: {request: {mode: b}}}]}]", "applies"},
		{"subresources", matching("kinds: [Deployment/scale]"), scale, values + "subresources:\n- subresource: {name: deployments/scale, kind: Scale, group: autoscaling, version: v1}\n" +
			"  parentResource: {name: deployments, kind: Deployment, group: apps, version: v1}", "applies"},
		{"UserInfo", forAuditors, teamA, userInfo, "applies"},
		{"is not for another user", forAuditors, shortForm("userInfo: {username: cy}", "team-a"), userInfo, "not-matched"},
		{"a Context's ConfigMap", requiring("context: [{name: m, configMap: {name: m, namespace: n1}}], ", "m.data.a", "b"), teamA,
			"apiVersion: cli.kyverno.io/v1alpha1\nkind: Context\nspec:\n  resources: [{kind: ConfigMap, metadata: {name: m, namespace: n1}, data: {a: b}}]", "applies"},
	} {
		if answer := evaluate(report.Scenario{Policy: c.policy, Request: c.request, Cluster: c.cluster}); outcomesOf(answer) != c.outcome {
			t.Errorf("%s: %q, with %+v", c.name, outcomesOf(answer), answer.Problems)
		}
	}
}
