package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

const (
	privilegedApp = `containers: [{name: app, image: "app:1", securityContext: {privileged: true}}]`
	plainApp      = `containers: [{name: app, image: "app:1"}]`
	hardened      = "allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}"
)

func podWithSpec(spec string) string {
	return "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {" + spec + "}}"
}

func podUpdate(oldSpec, spec string) string {
	return "{operation: UPDATE, oldObject: " + podWithSpec(oldSpec) + ", object: " + podWithSpec(spec) + "}"
}

func podSecurityPolicy(fields string) string {
	return podPolicy("pss", enforce("podSecurity: {"+fields+"}"))
}

func podSecurityException(fields string) string {
	return "{apiVersion: kyverno.io/v2, kind: PolicyException, metadata: {name: mesh, namespace: shop}, spec: {" +
		"exceptions: [{policyName: pss, ruleNames: [r1]}], match: {any: [{resources: {kinds: [Pod]}}]}, " + fields + "}}\n---\n"
}

func TestPodSecurity(t *testing.T) {
	baseline := podSecurityPolicy("level: baseline")
	excluding := func(level, entries string) string {
		return podSecurityPolicy("level: " + level + ", exclude: [" + entries + "]")
	}
	const pardon = `podSecurity: [{controlName: Privileged Containers, images: ["app:*"]}]`
	const ports = `containers: [{name: app, image: app, ports: [{containerPort: 1, hostPort: 80}, {containerPort: 2, hostPort: 443}]}]`
	const twoHardened = "containers: [{name: a, image: a, securityContext: {" + hardened + "}}, {name: b, image: b, securityContext: {" + hardened + "}}]"
	for _, c := range []struct {
		name, policy, request string
		status                report.Status
		// says is in the summary, the message or a note.
		says string
	}{
		{"nothing at fault", baseline, podWithSpec(plainApp), report.StatusPass, "meets every control of the level `baseline`"},
		{"a violation", baseline, podWithSpec(privilegedApp), report.StatusFail,
			`Validation rule 'r1' failed. It violates PodSecurity "baseline:": (Forbidden reason: privileged, field error list: ` +
				`[spec.containers[0].securityContext.privileged is forbidden, forbidden values found: true])`},
		{"an ephemeral container", baseline, podWithSpec(plainApp + ", ephemeralContainers: [{name: debug, image: x, securityContext: {privileged: true}}]"),
			report.StatusFail, "of the ephemeral container `debug` is `true`"},
		{"privileged is restricted", podSecurityPolicy("level: privileged"), podWithSpec(plainApp), report.StatusFail, "runs all the checks of `restricted`"},
		{"a sysctl that was not yet safe", podSecurityPolicy("level: baseline, version: v1.26"),
			podWithSpec(plainApp + `, securityContext: {sysctls: [{name: net.ipv4.tcp_fin_timeout, value: "1"}]}`), report.StatusFail, "`Sysctls`"},
		{"and is now", baseline, podWithSpec(plainApp + `, securityContext: {sysctls: [{name: net.ipv4.tcp_fin_timeout, value: "1"}]}`), report.StatusPass, "every control"},
		{"an exclusion", excluding("baseline", `{controlName: Privileged Containers, images: ["app:*"]}`), podWithSpec(privilegedApp),
			report.StatusPass, "entry 1 of `exclude` pardons"},
		{"an image is taken as written", excluding("baseline", `{controlName: Privileged Containers, images: ["docker.io/*"]}`), podWithSpec(privilegedApp),
			report.StatusFail, "the image `app:1`, taken as it is written"},
		{"a Pod's field and images", excluding("baseline", `{controlName: SELinux, images: ["*"]}`),
			podWithSpec(plainApp + ", securityContext: {seLinuxOptions: {user: root}}"), report.StatusFail, "needs an entry without `images`"},
		{"no images pardons one container", excluding("restricted", "{controlName: Running as Non-root}"), podWithSpec(twoHardened),
			report.StatusFail, "[spec.containers[1].securityContext.runAsNonRoot: Required value]"},
		{"two entries for one field", excluding("restricted", "{controlName: Running as Non-root}, {controlName: Running as Non-root, images: [b]}"),
			podWithSpec(strings.Replace(twoHardened, hardened, "runAsNonRoot: false, "+hardened, 1)), report.StatusPass, "entry 2 of `exclude` pardons"},
		{"an index in restrictedField", excluding("baseline", `{controlName: Host Ports, images: ["*"], restrictedField: "spec.containers[0].ports[*].hostPort", values: ["*"]}`),
			podWithSpec(ports), report.StatusFail, "exactly `spec.containers[*].ports[*].hostPort`"},
		{"Kyverno strikes the wrong port", excluding("baseline", `{controlName: Host Ports, images: ["*"], restrictedField: "spec.containers[*].ports[*].hostPort", values: ["443"]}`),
			podWithSpec(ports), report.StatusFail, "[spec.containers[0].ports[1].hostPort is forbidden, forbidden values found: 443]"},
		{"an exception pardons all", podSecurityException(pardon) + baseline, podWithSpec(privilegedApp), report.StatusSkip, "entry 1 of the exception `shop/mesh` pardons"},
		{"an exception pardons a part", podSecurityException(pardon) + baseline, podWithSpec(privilegedApp + ", hostIPC: true"), report.StatusFail, "`spec.hostIPC` is `true`"},
		{"an exception is not needed", podSecurityException(pardon) + baseline, podWithSpec(plainApp), report.StatusPass, "every control"},
		{"an old violation, even another", baseline, podUpdate(plainApp+", hostPID: true", privilegedApp), report.StatusSkip, "existing violation"},
		{"a new violation", baseline, podUpdate(plainApp, privilegedApp), report.StatusFail, "`Privileged Containers`"},
		{"a pardoned old violation is none", podSecurityException(pardon) + baseline, podUpdate(privilegedApp, privilegedApp+", hostPID: true"), report.StatusFail, "hostPID"},
		{"a deletion", baseline, deletion, report.StatusNone, "no new object"},
		{"an audit event", baseline, unlogged, report.StatusUnknown, "`podSecurity`"},
		{"another kind", strings.Replace(baseline, "[Pod]", "[ConfigMap]", 1), configMap("shop"), report.StatusError, "the object's kind is `ConfigMap`"},
		{"a CronJob's annotations", strings.Replace(baseline, "[Pod]", "[CronJob]", 1),
			"{apiVersion: batch/v1, kind: CronJob, metadata: {name: web}, spec: {jobTemplate: {metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined}}}}}",
			report.StatusFail, "is `unconfined`, where `AppArmor` needs `runtime/default`"},
		{"a wrong type", baseline, podWithSpec(plainApp + ", hostPID: maybe"), report.StatusError, "cannot read the Pod"},
		{"a quantity is not parsed", baseline, podWithSpec(`containers: [{name: a, image: a, resources: {limits: {cpu: "1e-1000000000"}}}]`), report.StatusPass, "every control"},
	} {
		t.Run(c.name, func(t *testing.T) {
			requireStatus(t, lastResult(t, report.Scenario{Policy: c.policy, Request: c.request, Cluster: exceptionsOn}), c.status, c.says)
		})
	}
}

func requireStatus(t *testing.T, result report.Result, status report.Status, says string) {
	t.Helper()
	said := fmt.Sprint(result.Summary, result.StatusSummary, result.Message, result.Trace.Notes)
	if result.Status != status || !strings.Contains(said, says) {
		t.Errorf("want %s and %q, got %s: %s", status, says, result.Status, said)
	}
}

func TestPodSecurityExceptionNeedsTheSetting(t *testing.T) {
	policy := podSecurityException(`podSecurity: [{controlName: Privileged Containers, images: ["*"]}]`) + podSecurityPolicy("level: baseline")
	requireStatus(t, lastResult(t, report.Scenario{Policy: policy, Request: podWithSpec(privilegedApp)}), report.StatusFail, "this installation ignores it")
}

func TestPodSecurityIsUnderTheBudget(t *testing.T) {
	policy := podSecurityPolicy("level: restricted, exclude: [" + strings.Repeat("{controlName: Seccomp, images: [other]}, ", 2000) + "]")
	request := podWithSpec("containers: [" + strings.Repeat("{name: app, image: app}, ", 500) + "]")
	answer := newEngine().Evaluate(report.Scenario{Policy: policy, Request: request}, engine.Options{AsWritten: true})
	requireProblem(t, answer, "limit-exceeded")
}
