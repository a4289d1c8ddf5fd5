package lint_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/internal/classic/lint"
	"whymatch/engine/report"
)

const (
	deny  = "validate: {deny: {}}\n"
	patch = "mutate: {patchStrategicMerge: {metadata: {labels: {a: b}}}}\n"
	pod   = "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: team-a}}"
)

// policyOf returns a ClusterPolicy with the given rules, named r0, r1 and so on.
func policyOf(rules ...string) string {
	text := "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: p}\nspec:\n  background: false\n  rules:\n"
	for i, rule := range rules {
		text += fmt.Sprintf("  - name: r%d\n    %s\n", i, strings.ReplaceAll(strings.TrimSpace(rule), "\n", "\n    "))
	}
	return text
}

// block writes match or exclude. Each entry is the inside of `resources`, or a whole filter in braces.
func block(name, list string, entries ...string) string {
	text := name + ":\n  " + list + ": # kept\n"
	for _, entry := range entries {
		if !strings.HasPrefix(entry, "{") {
			entry = "resources: {" + entry + "}"
		}
		text += "  - " + entry + "\n"
	}
	return text
}

func matching(entries ...string) string { return policyOf(block("match", "any", entries...) + deny) }
func matchingAll(entries ...string) string {
	return policyOf(block("match", "all", entries...) + deny)
}

func excluding(match string, entries ...string) string {
	return policyOf(block("match", "any", match) + block("exclude", "any", entries...) + deny)
}

func when(conditions ...string) string {
	return policyOf(block("match", "any", "kinds: [Pod]") + deny + "preconditions:\n  all:\n  - " + strings.Join(conditions, "\n  - "))
}

func equals(expression, value string) string {
	return fmt.Sprintf("{key: %q, operator: Equals, value: %s}", "{{ "+expression+" }}", value)
}

func exceptionFor(entries ...string) string {
	return "apiVersion: kyverno.io/v2\nkind: PolicyException\nmetadata: {name: e}\nspec:\n  exceptions: [{policyName: p, ruleNames: [r0]}]\n  " +
		strings.ReplaceAll(block("match", "all", entries...), "\n", "\n  ")
}

func podWith(fields string) string { return "{apiVersion: v1, kind: Pod, " + fields + "}" }

func subject(fields string) string { return "{subjects: [{" + fields + "}]}" }

func evaluate(scenario report.Scenario) report.Report {
	return engine.New().Evaluate(scenario, engine.Options{})
}

func withCode(problems []report.Problem, code string) []report.Problem {
	return slices.DeleteFunc(slices.Clone(problems), func(p report.Problem) bool { return p.Code != code })
}

// finding is one problem that a lint must give.
type finding struct {
	code     string
	severity report.Severity
	policy   string
	marks    string
	// If there is a request, the first fix changes its outcome from before to after.
	request       string
	before, after report.Outcome
}

const (
	warning, info                         = report.SeverityWarning, report.SeverityInfo
	applies, notMatched, excluded, failed = report.OutcomeApplies, report.OutcomeNotMatched, report.OutcomeExcluded, report.OutcomeError
	skipped                               = report.OutcomeSkipped

	deployment = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: team-a}, spec: {template: {metadata: {}}}}"
	scale      = "{operation: UPDATE, subResource: scale, resource: {group: apps, version: v1, resource: deployments}, object: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web}}}"
	exec       = "{operation: CONNECT, subResource: exec, name: web, resource: {version: v1, resource: pods}, object: {apiVersion: v1, kind: PodExecOptions}}"
	byDeployer = "{userInfo: {username: 'system:serviceaccount:ci:deployer'}, object: " + pod + "}"
	calico     = "{apiVersion: projectcalico.org/v3, kind: NetworkPolicy, metadata: {name: a, namespace: b}}"
)

var findings = []finding{
	{"never-matches", warning, matchingAll("kinds: [Secret]", "kinds: [Deployment]"), "kinds", deployment, notMatched, applies},
	{code: "never-matches", severity: warning, policy: matchingAll("kinds: [Secret], names: [a-*]", "kinds: [Secret], names: ['?b*']"), marks: "names"},
	{code: "never-matches", severity: warning, policy: matching("kinds: [Secret], selector: {matchLabels: {a: b}, matchExpressions: [{key: a, operator: DoesNotExist}]}"), marks: "{key: a, operator: DoesNotExist}"},
	{code: "never-matches", severity: warning, policy: matching("kinds: [Secret], namespaceSelector: {matchExpressions: [{key: a, operator: Is}]}"), marks: "{key: a, operator: Is}"},
	{code: "never-matches", severity: warning, policy: matching("kinds: [ClusterRole], namespaces: [a]"), marks: "namespaces"},
	{code: "never-matches", severity: warning, policy: matching("kinds: [Namespace], namespaceSelector: {matchLabels: {a: b}}"), marks: "namespaceSelector"},
	{code: "never-matches", severity: warning, policy: excluding("kinds: [Secret], namespaces: [team-a]", "namespaces: [team-*]"), marks: "resources: {namespaces: [team-*]}"},
	{code: "never-matches", severity: warning, policy: excluding("kinds: [Secret, Service]", "kinds: [Secret]", "kinds: [Service]"), marks: "resources: {kinds: [Secret]}"},
	{"useless-exclude", warning, excluding("kinds: [Pod], namespaces: [team-*]", "namespaces: [x*]", "namespaces: [team-b]"), "namespaces", pod, applies, applies},
	{code: "useless-exclude", severity: warning, policy: policyOf(block("match", "any", "kinds: [Secret]") + block("exclude", "all", "{}") + deny), marks: "all"},
	{"never-delivered", warning, excluding("kinds: [Pod]", "namespaces: [a]", "{}"), "{}", pod, report.OutcomeNotSent, applies},
	{code: "never-delivered", severity: warning, policy: matching("kinds: [Event, Node]"), marks: "kinds"},
	{code: "never-delivered", severity: warning, policy: matching("kinds: [Pod], namespaces: [kube-system, kube-public]"), marks: "namespaces"},
	{code: "never-delivered", severity: warning, policy: matching("{resources: {kinds: [Pod]}, subjects: [{kind: Group, name: 'system:nodes'}]}"), marks: "subjects"},
	{code: "namespace-not-delivered", severity: warning, policy: matching("kinds: [Pod], namespaces: [a, kube-system]"), marks: "kube-system"},
	{code: "never-delivered", severity: warning, policy: matching("kinds: ['*WebhookConfiguration', UpdateRequest]"), marks: "kinds"},
	{code: "kind-not-delivered", severity: info, policy: matching("kinds: [Deployment, ReplicaSet]"), marks: "ReplicaSet"},
	{code: "kind-not-delivered", severity: info, policy: matching("kinds: [Secret]", "kinds: [ValidatingAdmissionPolicy]"), marks: "ValidatingAdmissionPolicy"},
	{"literal-name", warning, matching("kinds: [Pod], namespaces: ['^team-.*$']"), "'^team-.*$'", pod, notMatched, applies},
	{"literal-name", warning, matching("kinds: [Pod], namespaces: ['a, team-a']"), "'a, team-a'", pod, notMatched, applies},
	{"literal-name", warning, excluding("kinds: [Pod]", "namespaces: [Team-*]"), "Team-*", pod, applies, excluded},
	{code: "literal-name", severity: warning, policy: matching("kinds: [Pod], namespaces: ['!a']"), marks: "'!a'"},
	{code: "literal-name", severity: warning, policy: matching("kinds: [Secret], names: [a/b]"), marks: "a/b"},
	{code: "literal-name", severity: warning, policy: excluding("kinds: [Pod]", "{clusterRoles: ['system:*']}"), marks: "'system:*'"},
	{"missing-braces", warning, when("{key: request.namespace, operator: Equals, value: team-a}"), "request.namespace", pod, skipped, applies},
	{"missing-braces", warning, when("{key: team-a, operator: Equals, value: '${request.namespace}'}"), "'${request.namespace}'", pod, skipped, applies},
	{"unknown-kind", warning, matching("kinds: ['Secret, Deployment']"), "'Secret, Deployment'", deployment, notMatched, applies},
	{"unknown-kind", warning, matching("kinds: [apps/*]"), "apps/*", deployment, notMatched, applies},
	{code: "unknown-kind", severity: warning, policy: matching("kinds: [Container]"), marks: "Container"},
	{"unknown-kind", warning, matching("kinds: [pods]"), "pods", pod, notMatched, applies},
	{"unknown-kind", warning, matching("kinds: [Deploymnet]"), "Deploymnet", deployment, notMatched, applies},
	{"unknown-kind", warning, matching("kinds: [apps/Deployment]"), "apps/Deployment", deployment, notMatched, applies},
	{"unknown-kind", warning, matching("kinds: [deployments.apps]"), "deployments.apps", deployment, notMatched, applies},
	{"unknown-kind", warning, matching("kinds: [apps/v1beta1/Deployment]"), "apps/v1beta1/Deployment", deployment, notMatched, applies},
	{"unknown-kind", warning, strings.Replace(matching("kinds: [Pods/exec]"), "background: false", "admission: true", 1), "Pods/exec", exec, notMatched, applies},
	{code: "unknown-kind", severity: info, policy: matching("kinds: [Rollout]"), marks: "Rollout"},
	{"ambiguous-kind", warning, matching("kinds: [NetworkPolicy]"), "NetworkPolicy", calico, applies, notMatched},
	{code: "ambiguous-kind", severity: info, policy: matching("kinds: [NetworkPolicy]"), marks: "NetworkPolicy"},
	{"shared-subresource", warning, matching("kinds: [Scale]"), "Scale", scale, notMatched, applies},
	{"shared-subresource", warning, matching("kinds: [PodExecOptions]"), "PodExecOptions", exec, notMatched, applies},
	{code: "match-everything", severity: info, policy: matching("kinds: ['*']"), marks: "'*'"},
	{code: "narrow-namespaces", severity: info, policy: matching("kinds: [Pod], namespaces: [a, b]"), marks: "namespaces"},
	{code: "standing-bypass", severity: info, policy: excluding("kinds: [Secret]", subject("kind: User, name: bob")), marks: "subjects"},
	{code: "standing-bypass", severity: warning, policy: excluding("kinds: [Secret]", subject("kind: Group, name: system:authenticated")), marks: "system:authenticated"},
	{code: "namespace-for-identity", severity: info, policy: excluding("kinds: [Pod]", "namespaces: [argocd]"), marks: "argocd"},
	{code: "identity-for-namespace", severity: info, policy: excluding("kinds: [Pod]", subject("kind: Group, name: system:serviceaccounts:ci")), marks: "{kind: Group, name: system:serviceaccounts:ci}"},
	{code: "identity-and-pods", severity: info, policy: excluding("kinds: [Pod]", subject("kind: User, name: bob")), marks: "subjects"},
	{code: "identities-anded", severity: info, policy: excluding("kinds: [Pod]", "{roles: ['a:b'], clusterRoles: [c]}"), marks: "clusterRoles"},
	{"subject-form", warning, excluding("kinds: [Pod]", subject("kind: User, name: deployer, namespace: ci")), "User", byDeployer, applies, excluded},
	{"subject-form", warning, excluding("kinds: [Pod]", subject("kind: User, name: system:serviceaccounts:ci")), "User", byDeployer, applies, excluded},
	{"subject-form", warning, excluding("kinds: [Pod]", subject("kind: Group, name: system:serviceaccount:ci")), "system:serviceaccount:ci", byDeployer, applies, excluded},
	{"subject-form", warning, excluding("kinds: [Pod]", subject("kind: Group, name: system:serviceaccount:ci:deployer")), "Group", byDeployer, applies, excluded},
	{"subject-form", warning, excluding("kinds: [Pod]", subject("kind: ServiceAccount, name: system:serviceaccount:ci:deployer, namespace: ci")), "system:serviceaccount:ci:deployer", byDeployer, applies, excluded},
	{"implicit-operations", info, enforced(matching("kinds: [Secret]", "kinds: [Pod]")), "resources", "{operation: DELETE, object: " + pod + "}", applies, notMatched},
	{"wrong-operation", warning, matching("kinds: [Pod/exec], operations: [CREATE]"), "operations", exec, notMatched, applies},
	{"wrong-operation", warning, matching("kinds: [Deployment/scale], operations: [CREATE]"), "operations", scale, notMatched, applies},
	{"wrong-operation", warning, when(equals("request.operation || 'BACKGROUND'", "create")), "create", pod, skipped, applies},
	{code: "wrong-operation", severity: warning, policy: matching("kinds: [Pod], operations: [CONNECT]"), marks: "operations"},
	{code: "wrong-operation", severity: warning, policy: strings.Replace(when(equals("request.operation", "DELETE")), "[Pod]", "[Pod], operations: [CREATE]", 1), marks: "DELETE"},
	{code: "wrong-operation", severity: warning, policy: policyOf(block("match", "any", "kinds: [Pod], operations: [DELETE]") + "validate: {pattern: {a: b}}"), marks: "DELETE"},
	{code: "wrong-operation", severity: info, policy: policyOf(block("match", "any", "kinds: [Pod], operations: [CREATE, DELETE]") + patch), marks: "DELETE"},
	{"subject-form", warning, excluding("kinds: [Pod]", subject("kind: User, name: system:serviceaccounts:ci:deployer")), "system:serviceaccounts:ci:deployer", byDeployer, applies, excluded},
	{code: "subresource-metadata", severity: warning, policy: matching("kinds: [Pod/exec], names: [web]"), marks: "names"},
	{code: "removable-label", severity: info, policy: matching("kinds: [Secret], operations: [UPDATE], selector: {matchLabels: {a: b}}"), marks: "selector"},
	{"deprecated-form", info, policyOf("match:\n  resources: # kept\n    kinds: [Pod]\n" + deny), "match", pod, applies, applies},
	{code: "autogen-off", severity: info, policy: matching("kinds: [Pod, Deployment]"), marks: "kinds"},
	{code: "autogen-off", severity: info, policy: matching("kinds: [Pod], names: [web]"), marks: "names"},
	{code: "autogen-off", severity: warning, policy: policyOf(block("match", "any", "kinds: [Pod]")+deny, block("match", "any", "kinds: [Secret], names: [a]")+deny), marks: "names"},
	{code: "pods-of-controllers", severity: info, policy: withControllers(matching("kinds: [Pod]"), "Job"), marks: "'Job'"},
	{code: "missing-subresource", severity: warning, policy: on("Deployment", validating("{spec: {replicas: 2}}")), marks: "replicas"},
	{"autogen-path", warning, when(equals("request.object.metadata.namespace", "team-a")), "request.object.metadata.namespace", deployment, failed, applies},
	{"missing-key", warning, when(equals("request.object.metadata.labels.team", "a")), "request.object.metadata.labels.team", pod, failed, skipped},
	{"missing-key", warning, when(equals("request.object.spec.hostNetwork", "false")), "request.object.spec.hostNetwork", podWith("spec: {}"), failed, applies},
	{code: "missing-key", severity: warning, policy: when(equals("length(request.object.spec.tolerations)", "2")), marks: "length(request.object.spec.tolerations)"},
	{code: "missing-key", severity: warning, policy: when(equals("length(request.object.spec.initContainers)", "1")), marks: "length(request.object.spec.initContainers)"},
	{"dotted-key", warning, when(equals("request.object.metadata.labels.a.io || ''", "b")), "request.object.metadata.labels.a.io || ''", podWith("metadata: {labels: {a.io: b}}"), skipped, applies},
	{"millicores-as-minutes", warning, when("{key: '{{ request.object.spec.cpu }}', operator: GreaterThan, value: 1}"), "1", podWith("spec: {cpu: 500m}"), applies, skipped},
	{"type-mismatch", warning, when(equals("request.object.spec.hostPID || `false`", "'true'")), "'true'", podWith("spec: {hostPID: true}"), skipped, applies},
	{"type-mismatch", warning, when(equals("request.object.metadata.labels.a || ''", "true")), "true", podWith("metadata: {labels: {a: 'true'}}"), skipped, applies},
	{"type-mismatch", warning, when(equals("request.object.spec.containers[*].image", "'*:latest'")), "Equals", podWith("spec: {containers: [{name: a, image: 'a:latest'}]}"), skipped, applies},
	{"type-mismatch", warning, when(equals("request.namespace", "[team-a, b]")), "Equals", pod, skipped, applies},
	{"type-mismatch", warning, when(equals("request.userInfo.groups", "system:serviceaccounts")), "Equals", byDeployer, skipped, applies},
	{code: "missing-key", severity: warning, policy: when(equals("request.name", "b"), equals("request.object.metadata.labels.a", "b")), marks: "request.object.metadata.labels.a"},
	{code: "never-matches", severity: warning, policy: exceptionFor("kinds: [Pod]", "kinds: [Deployment]"), marks: "kinds"},
	{code: "version-as-number", severity: warning, policy: when(equals("request.object.metadata.labels.version || ''", "'1.1'")), marks: "'1.1'"},
	{"wildcard-in-key", warning, when("{key: team-*, operator: Equals, value: '{{ request.namespace }}'}"), "team-*", pod, skipped, applies},
}

// outcome is that of the written or generated rule that concerns the request.
func outcome(r report.Report) report.Outcome {
	return r.Results[slices.IndexFunc(r.Results, func(result report.Result) bool { return !result.Secondary })].Outcome
}

func TestFindings(t *testing.T) {
	for _, f := range findings {
		t.Run(f.code, func(t *testing.T) {
			scenario := report.Scenario{Policy: f.policy, Request: f.request}
			answer := evaluate(scenario)
			found := withCode(answer.Problems, f.code)
			if len(found) != 1 {
				t.Fatalf("%s\nwant one problem, got %v", f.policy, answer.Problems)
			}
			problem := found[0]
			text := f.policy
			marked := text[report.Offset(text, problem.Line, problem.Column):report.Offset(text, problem.EndLine, problem.EndColumn)]
			if problem.Severity != f.severity || marked != f.marks || problem.Help != "lints.md#"+f.code {
				t.Errorf("%s\nwant %s at %q, got %v at %q", text, f.severity, f.marks, problem, marked)
			}
			if f.request != "" {
				checkFix(t, f, problem, outcome(answer))
			}
		})
	}
}

func checkFix(t *testing.T, f finding, problem report.Problem, before report.Outcome) {
	if len(problem.Fixes) == 0 {
		t.Fatalf("%s\nhas no fix: %v", f.policy, problem)
	}
	fixed := report.Scenario{Policy: f.policy, Request: f.request}.Apply(problem.Fixes[0].Edits)
	answer := evaluate(fixed)
	if len(withCode(answer.Problems, f.code)) > 0 || report.HasError(answer.Problems) {
		t.Fatalf("%s\nstill has %v", fixed.Policy, answer.Problems)
	}
	if after := outcome(answer); before != f.before || after != f.after {
		t.Errorf("%s\nwent from %s to %s, want %s to %s", fixed.Policy, before, after, f.before, f.after)
	}
	if strings.Count(fixed.Policy, "# kept") != strings.Count(f.policy, "# kept") {
		t.Errorf("%s\nlost a comment", fixed.Policy)
	}
}

func TestNoFalseAlarms(t *testing.T) {
	for _, c := range [][2]string{
		{"never-matches", matchingAll("kinds: [Secret], names: [a*]", "kinds: ['*'], names: ['*b']")},
		{"never-matches", matchingAll("kinds: [Pod]", "kinds: [Pod/ephemeralcontainers]")},
		{"never-matches", matchingAll("{resources: {kinds: [Pod]}, clusterRoles: [a]}", "{resources: {kinds: [Pod]}, clusterRoles: [b]}")},
		{"never-matches", matching("kinds: [Namespace], namespaces: [a]")},
		{"never-matches", excluding("kinds: [Secret], namespaces: [team-*]", "namespaces: ['team-?']")},
		{"useless-exclude", excluding("kinds: [Pod]", "kinds: [Pod], namespaces: [a]", "kinds: [Deployment]")},
		{"never-matches", excluding("kinds: [Pod]", "kinds: [Pod, Secret], namespace: a")},
		{"never-delivered", excluding("kinds: [Pod]", "{clusterroles: [a]}")},
		{"namespace-not-delivered", matching("kinds: [Pod], namespaces: [kube-system]")},
		{"never-delivered", matching("kinds: [Deployment, ReplicaSet]")},
		{"never-delivered", matching("kinds: [Pod], namespaces: [kube-*]")},
		{"unknown-kind", matching("kinds: [v1/Pod, Pod.status, '*/scale', apps/*/Deployment, 'Cluster*']")},
		{"ambiguous-kind", matching("kinds: [networking.k8s.io/v1/NetworkPolicy, HorizontalPodAutoscaler]")},
		{"narrow-namespaces", matching("kinds: [Pod], namespaces: [a]", "kinds: [Pod], namespaces: [team-*]")},
		{"implicit-operations", enforced(when(equals("request.operation", "CREATE")))},
		{"implicit-operations", enforced(matching("kinds: [Deployment/scale]"))},
		{"ambiguous-kind", matching("kinds: [Event]")},
		{"kind-not-delivered", matching("kinds: [Node, Event]")},
		{"kind-not-delivered", matching("kinds: [Pod, Secret], namespaces: [kube-system]", "kinds: [Service]")},
		{"never-matches", exceptionFor("operations: [CREATE]", "operations: [UPDATE]")},
		{"literal-name", matching("kinds: [ClusterRole], names: ['system:controller:*', 'a.*', Admin]", "kinds: [Pod], namespaces: ['team-?', '*']")},
		{"missing-braces", when("{key: '{{ request.name }}', operator: Equals, value: request.example.com}")},
		{"wrong-operation", when("{key: '{{ request.operation }}', operator: AnyNotIn, value: [CREATE, UPDATE]}")},
		{"type-mismatch", when(equals("request.userInfo.groups", "[a]"))},
		{"autogen-off", matching("kinds: [Pod/exec], names: [a]")},
		{"missing-key", when(equals("request.object.metadata.labels.team || ''", "a"))},
		{"missing-key", when(equals("request.object.spec.containers[0].name", "a"))},
		{"missing-key", strings.Replace(when(equals("length(request.object.spec.tolerations)", "2")), "[Pod]", "[Pod], names: [a]", 1)},
		{"missing-key", strings.Replace(when(equals("request.object.spec.strategy.rollingUpdate.maxUnavailable", "1")), "[Pod]", "[Deployment]", 1)},
		{"missing-key", strings.Replace(when(equals("length(request.object.metadata.labels)", "1")), "[Pod]", "[Namespace]", 1)},
		{"missing-key", when(equals("contains(keys(request.object.spec), 'hostPID')", "true"), equals("request.object.spec.hostPID", "true"))},
		{"missing-key", strings.Replace(when(equals("request.object.metadata.labels.team", "a")), "[Pod]", "[Pod], selector: {matchLabels: {team: '*'}}", 1)},
		{"millicores-as-minutes", when("{key: 500m, operator: GreaterThan, value: '1'}")},
	} {
		if found := withCode(evaluate(report.Scenario{Policy: c[1]}).Problems, c[0]); len(found) > 0 {
			t.Errorf("%s\ngot %v", c[1], found)
		}
	}
}

func TestRefusedPoliciesAreLinted(t *testing.T) {
	problems := evaluate(report.Scenario{Policy: matching("kinds: [pods], nmaes: [a]")}).Problems
	if len(withCode(problems, "unknown-field")) != 1 || len(withCode(problems, "unknown-kind")) != 1 {
		t.Errorf("got %v", problems)
	}
}

func TestNeverDeliveredNamesAllThatMustChange(t *testing.T) {
	for entry, says := range map[string]string{
		"kinds: [Pod], namespaces: [kube-system]": "`config.webhooks` and `config.resourceFilters`",
		"kinds: [Node]":                         "only in background scans",
		"kinds: [Event]":                        "never applies",
		"kinds: [MutatingWebhookConfiguration]": "No setting",
	} {
		policy := strings.Replace(matching(entry), "background: false", "background: true", 1)
		if found := withCode(evaluate(report.Scenario{Policy: policy}).Problems, "never-delivered"); len(found) != 1 || !strings.Contains(found[0].Message, says) {
			t.Errorf("%s: want %q, got %v", entry, says, found)
		}
	}
}

func TestTheClusterTextChangesTheProof(t *testing.T) {
	scenario := report.Scenario{Policy: matching("kinds: [Node]"), Cluster: "{apiVersion: v1, kind: ConfigMap, metadata: {name: kyverno, namespace: kyverno}, data: {resourceFilters: '[Event,*,*]'}}"}
	if found := withCode(evaluate(scenario).Problems, "never-delivered"); len(found) > 0 {
		t.Errorf("got %v", found)
	}
}

func TestEveryCodeIsTestedAndDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/lints.md")
	if err != nil {
		t.Fatal(err)
	}
	var codes []string
	for _, check := range lint.Checks {
		codes = append(codes, check.Code)
		if !slices.ContainsFunc(findings, func(f finding) bool { return f.code == check.Code }) &&
			!slices.ContainsFunc(bodyFindings, func(f bodyFinding) bool { return f.code == check.Code }) {
			t.Errorf("%s has no test", check.Code)
		}
	}
	for _, file := range []string{"../accept/problems.go", "../../base/schema/problems.go"} {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, constant := range regexp.MustCompile(`(?m)^\t[cC]ode\w+ += "(.+)"`).FindAllSubmatch(source, -1) {
			codes = append(codes, string(constant[1]))
		}
	}
	var headings []string
	for _, heading := range regexp.MustCompile(`(?m)^### (.+)`).FindAllSubmatch(manual, -1) {
		headings = append(headings, string(heading[1]))
	}
	slices.Sort(codes)
	slices.Sort(headings)
	if !slices.Equal(codes, headings) {
		t.Errorf("the codes are\n%v\nand the manual has\n%v", codes, headings)
	}
}

func TestARequestsMistakeMakesNoKindAmbiguous(t *testing.T) {
	answer := evaluate(report.Scenario{Policy: matching("kinds: [Deployment]"), Request: "{apiVersion: v1, kind: Deployment, metadata: {name: web}}"})
	if found := withCode(answer.Problems, "ambiguous-kind"); len(found) > 0 || len(withCode(answer.Problems, "unserved-kind")) != 1 {
		t.Errorf("%+v", answer.Problems)
	}
}
