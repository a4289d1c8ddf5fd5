package lint_test

import (
	"strings"
	"testing"

	"whymatch/engine/report"
)

// silent stands for a severity where there must be no problem.
const silent report.Severity = ""

func withSpec(policy, field string) string {
	return strings.Replace(policy, "background: false", field, 1)
}

func enforced(policy string) string {
	return withSpec(policy, "background: false\n  validationFailureAction: Enforce")
}

func annotated(policy, key, value string) string {
	return strings.Replace(policy, "{name: p}", "{name: p, annotations: {"+key+": '"+value+"'}}", 1)
}

func withControllers(policy, controllers string) string {
	return annotated(policy, "pod-policies.kyverno.io/autogen-controllers", controllers)
}

// weighed is a policy, and how gravely a lint must speak of it.
type weighed struct {
	severity     report.Severity
	policy, says string
}

func requireWeights(t *testing.T, code string, cases []weighed) {
	t.Helper()
	for _, c := range cases {
		problems := evaluate(report.Scenario{Policy: c.policy}).Problems
		found := withCode(problems, code)
		switch {
		case len(withCode(problems, "yaml-syntax")) > 0:
			t.Errorf("%s\nis not YAML: %v", c.policy, problems)
		case c.severity == silent && len(found) > 0:
			t.Errorf("%s\nwant no %s, got %v", c.policy, code, found)
		case c.severity != silent && (len(found) != 1 || found[0].Severity != c.severity || !strings.Contains(found[0].Message, c.says)):
			t.Errorf("%s\nwant one %s %s that says %q, got %v", c.policy, c.severity, code, c.says, found)
		}
	}
}

const (
	hasOwner   = "{metadata: {labels: {owner: '?*'}}}"
	setsPolicy = "{spec: {containers: [{(name): '*', imagePullPolicy: Always}]}}"
)

func TestImplicitOperationsSpeaksWhereTheyChangeSomething(t *testing.T) {
	requireWeights(t, "implicit-operations", []weighed{
		{info, enforced(on("Secret", deny)), "cannot be deleted"},
		{info, on("Secret", "validate: {failureAction: Enforce, deny: {}}"), "cannot be deleted"},
		{info, on("Secret", "validate: {failureActionOverrides: [{action: Enforce, namespaces: [a]}], deny: {}}"), "cannot be deleted"},
		{info, on("Pod", merging(setsPolicy)), "`imagePullPolicy`"},
		{info, on("Pod", patching("op: add, path: /spec/priorityClassName, value: a")), "`priorityClassName`"},

		{silent, on("Secret", deny), ""},
		{silent, enforced(on("Secret", "validate: {failureAction: Audit, deny: {}}")), ""},
		{silent, enforced(on("Secret", "validate: {message: Deleting it is not allowed, deny: {}}")), ""},
		{silent, annotated(enforced(on("Secret", deny)), "policies.kyverno.io/description", "No creates, updates or deletes"), ""},
		{silent, enforced(on("Node", deny)), ""},
		{silent, enforced(on("Pod", validating(hasOwner))), ""},
		{silent, enforced(on("Pod", "validate: {podSecurity: {level: baseline}}")), ""},
		{silent, enforced(on("Pod", looping("request.object.spec.containers", "{image: a}"))), ""},
		{silent, enforced(on("Pod", "verifyImages: [{imageReferences: ['*']}]")), ""},
		{silent, on("Pod", patch), ""},
		{silent, on("Pod", merging("{spec: {containers: [{(name): '*', image: a}], tolerations: [{key: a}]}}")), ""},
		{silent, on("Pod", merging("{metadata: {labels: {a: b}}, spec: {<(volumes): [{name: a}]}}")), ""},
		{silent, on("Pod", merging("{spec: {dnsPolicy: None, ephemeralContainers: [{(name): '*', stdin: true}]}}")), ""},
		{silent, on("Pod", merging("{spec: [{a: b}]}")), ""},
		{silent, on("Deployment", merging("{spec: {template: "+setsPolicy+"}}")), ""},
		{silent, on("Namespace", "generate: {apiVersion: v1, kind: ConfigMap, name: a, namespace: b, data: {}}"), ""},
	})
}

// The hint is there exactly when the deletion of an object that fails the rule is refused.
func TestImplicitOperationsAgreesWithTheDecision(t *testing.T) {
	const eachDenied = "validate: {foreach: [{list: request.object.spec.containers, deny: {}}]}"
	for _, body := range []string{deny, eachDenied, validating(hasOwner), looping("request.object.spec.containers", "{image: a}"), looping("images.containers.*", "{registry: a}"), patch} {
		for _, policy := range []string{on("Pod", body), enforced(on("Pod", body))} {
			answer := evaluate(report.Scenario{Policy: policy, Request: "{operation: DELETE, object: " + appPod + "}"})
			isDenied := answer.Admissions[0].Decision == report.DecisionDenied
			if found := withCode(answer.Problems, "implicit-operations"); (len(found) > 0) != isDenied {
				t.Errorf("%s\nthe deletion is %s, with %v", policy, answer.Admissions[0].Decision, found)
			}
		}
	}
}

func TestMissingSubresourceNeedsTheFieldAndTheSubresource(t *testing.T) {
	replicas := validating("{spec: {replicas: '>1'}}")
	requireWeights(t, "missing-subresource", []weighed{
		{warning, on("Deployment", replicas), "`Deployment/scale`"},
		{warning, on("StatefulSet", replicas), "`StatefulSet/scale`"},
		{warning, on("Deployment", merging("{spec: {replicas: 2}}")), "`Deployment/scale`"},
		{warning, on("Service", merging("{status: {loadBalancer: {ingress: [{ip: a}]}}}")), "`Service/status`"},
		{warning, withSpec(on("Deployment", replicas), "validationFailureAction: Enforce"), "`Deployment/scale`"},
		{info, on("Pod", validating("{status: {qosClass: Guaranteed}}")), "`Pod/status`"},

		{silent, withSpec(on("Deployment", replicas), "background: true"), ""},
		{silent, withSpec(on("Pod", validating("{status: {qosClass: Guaranteed}}")), "background: true"), ""},
		{silent, on("PodDisruptionBudget", "validate: {message: Leave room for two replicas, pattern: {spec: {minAvailable: 1}}}"), ""},
		{silent, on("Deployment", "validate: {message: Name the owner of these replicas, pattern: "+hasOwner+"}"), ""},
		{silent, on("Deployment", validating("{spec: {(replicas): '>1', minReadySeconds: 5}}")), ""},
		{silent, on("Deployment", merging("{spec: {+(replicas): 2}}")), ""},
		{silent, on("Deployment], operations: [CREATE", replicas), ""},
		{silent, on("Widget", replicas), ""},
		{silent, on("ConfigMap", validating("{data: {status: a, replicas: b}}")), ""},
		{silent, on("Secret", "mutate: {targets: [{apiVersion: apps/v1, kind: Deployment}], patchStrategicMerge: {spec: {replicas: 0}}}"), ""},
		{silent, policyOf(block("match", "any", "kinds: [Deployment]")+replicas, block("match", "any", "kinds: ['*/scale']")+replicas), ""},
	})
}

func TestPodsOfControllersNamesThoseLeftOut(t *testing.T) {
	rule := on("Pod", validating(hasOwner))
	probes := on("Pod", validating("{spec: {containers: [{livenessProbe: {periodSeconds: '>0'}}]}}"))
	requireWeights(t, "pods-of-controllers", []weighed{
		{warning, withControllers(probes, "DaemonSet,Deployment,StatefulSet"), "`CronJob` and `Job`"},
		{info, withControllers(probes, "CronJob,Deployment,Job,StatefulSet"), "`DaemonSet`"},
		{info, withControllers(rule, "DaemonSet,Deployment,StatefulSet"), "`CronJob` and `Job`"},
		{silent, rule, ""},
		{silent, withControllers(rule, "none"), ""},
		{silent, withControllers(rule, "CronJob,DaemonSet,Deployment,Job,ReplicaSet,StatefulSet"), ""},
		{silent, withControllers(on("Pod", patch), "Deployment"), ""},
		{silent, withControllers(when(equals("request.object.metadata.ownerReferences[0].kind || ''", "ReplicaSet")), "Deployment"), ""},
	})
}

func TestARuleThatWorksWithNoRequestIsOnlyAdvised(t *testing.T) {
	const label = "targets: [{apiVersion: v1, kind: ConfigMap}], patchStrategicMerge: " + hasOwner
	requireWeights(t, "never-delivered", []weighed{
		{info, withSpec(on("Node", validating(hasOwner)), "background: true"), "only in background scans"},
		{warning, withSpec(on("Node", validating(hasOwner)), "validationFailureAction: Enforce"), "only in background scans"},
		{info, on("ValidatingWebhookConfiguration", "mutate: {mutateExistingOnPolicyUpdate: true, "+label+"}"), "never set off"},
		{warning, on("ValidatingWebhookConfiguration", "mutate: {"+label+"}"), "never set off"},
	})
}

func TestAFilterAlsoStopsWhatNeedsNoRequest(t *testing.T) {
	requireWeights(t, "never-delivered", []weighed{
		{warning, on("Node", "mutate: {mutateExistingOnPolicyUpdate: true, targets: [{apiVersion: v1, kind: ConfigMap}], patchStrategicMerge: "+hasOwner+"}"), "never applies"},
		{warning, on("Node", "generate: {generateExisting: true, apiVersion: v1, kind: ConfigMap, name: a, namespace: b, data: {}}"), "never applies"},
	})
	scans := report.Scenario{
		Policy:  withSpec(on("Node", validating(hasOwner)), "background: true"),
		Cluster: "features: {backgroundScan: {skipResourceFilters: false}}",
	}
	found := withCode(evaluate(scans).Problems, "never-delivered")
	if len(found) != 1 || found[0].Severity != warning || !strings.Contains(found[0].Message, "never applies") {
		t.Errorf("with scans that heed the filters, got %v", found)
	}
}

func TestAnIdleExclusionOfTheSystemIsOnlyAdvised(t *testing.T) {
	requireWeights(t, "useless-exclude", []weighed{
		{info, excluding("kinds: [PersistentVolume]", "namespaces: [kube-system, kyverno]"), "cluster-scoped"},
		{warning, excluding("kinds: [PersistentVolume]", "namespaces: [kube-system, storage]"), "cluster-scoped"},
		{warning, excluding("kinds: [Secret]", "kinds: [Pod], namespaces: [kube-system]"), "excludes nothing"},
	})
}

func TestARoleIsAskedForOnlyWhereItStartsAScan(t *testing.T) {
	requireWeights(t, "scan-needs-permission", []weighed{
		{warning, withSpec(on("Secret", deny), "background: true"), "`secrets`"},
		{silent, withSpec(on("PodExecOptions", deny), "background: true"), ""},
	})
}

func TestPatchingOnlyPodsIsNoGap(t *testing.T) {
	labelled := block("match", "any", "kinds: [Pod], selector: {matchLabels: {a: b}}")
	requireWeights(t, "autogen-off", []weighed{
		{silent, policyOf(labelled + patch), ""},
		{silent, on("Pod", patching("op: add, path: /spec/priorityClassName, value: a")), ""},
		{info, policyOf(labelled + deny), "precondition"},
		{info, on("Pod, Deployment", patch), "as it is written"},
	})
}

func TestACustomKindIsNoSlip(t *testing.T) {
	requireWeights(t, "unknown-kind", []weighed{
		{info, matching("kinds: [CronTab]"), "not built in"},
		{info, matching("kinds: [Rule]"), "not built in"},
		{info, matching("kinds: [db.example.com/v1/ledger]"), "not built in"},
		{warning, matching("kinds: [ConfigMpa]"), "`ConfigMap`"},
		{warning, matching("kinds: [Deploymemt]"), "`Deployment`"},
	})
}

// Its fix would make the rule deny every object of the version that is served.
func TestABanOnARemovedVersionIsLeftAlone(t *testing.T) {
	for _, kind := range []string{"batch/v1beta1/CronJob", "extensions/v1beta1/Ingress", "policy/v1beta1/PodSecurityPolicy"} {
		policy := on(kind, "validate: {message: This version is deprecated, deny: {}}")
		found := withCode(evaluate(report.Scenario{Policy: policy}).Problems, "unknown-kind")
		if len(found) != 1 || found[0].Severity != info || len(found[0].Fixes) > 0 {
			t.Errorf("%s: want advice with no fix, got %v", kind, found)
		}
	}
}

func TestWhatIsPlainlyMeantIsNotRemarkedOn(t *testing.T) {
	requireWeights(t, "narrow-namespaces", []weighed{
		{silent, matching("kinds: [Pod], namespaces: [default]"), ""},
		{silent, policyOf(block("match", "any", "kinds: [Pod], namespaces: [shop]") + "validate: {message: Not in shop, deny: {}}"), ""},
	})
	requireWeights(t, "namespace-for-identity", []weighed{{silent, excluding("kinds: [Pod]", "namespaces: [monitoring, argocd]"), ""}})
	controllers := excluding("kinds: [Secret]", subject("kind: Group, name: system:serviceaccounts:kube-system"))
	requireWeights(t, "identity-for-namespace", []weighed{{silent, controllers, ""}})
	requireWeights(t, "standing-bypass", []weighed{
		{silent, controllers, ""},
		{silent, excluding("kinds: [Secret]", "{clusterRoles: [cluster-admin]}"), ""},
		{info, excluding("kinds: [Secret]", "{subjects: [{kind: Group, name: system:masters}, {kind: User, name: bob}]}"), "named ServiceAccounts"},
		{info, excluding("kinds: [Secret]", subject("kind: ServiceAccount, name: deployer, namespace: ci")), "can create a Pod"},
		{warning, excluding("kinds: [Secret]", "{clusterRoles: [cluster-admin, edit]}"), "`edit`"},
	})
	requireWeights(t, "ambiguous-kind", []weighed{{info, matching("kinds: [PolicyException]"), "`policies.kyverno.io`"}})
	requireWeights(t, "autogen-off", []weighed{{info, policyOf(block("match", "any", "kinds: [Pod]")+patch, block("match", "any", "kinds: [Secret], names: [a]")+patch), "whole policy"}})
}

func TestMissingKeySaysWhatTheErrorDoes(t *testing.T) {
	rule := when(equals("request.object.metadata.labels.team", "a"))
	requireWeights(t, "missing-key", []weighed{
		{warning, rule, "under `Audit`"},
		{warning, withSpec(rule, "validationFailureAction: enforce"), "blocks the request"},
		{warning, withSpec(rule, "validationFailureAction: Enforce\n  failurePolicy: Ignore"), "does not run"},
		{info, strings.Replace(rule, "[Pod]", "[Pod], names: [web]", 1), "under `Audit`"},
	})
}
