package engine_test

import (
	"strings"
	"testing"

	"whymatch/engine/report"
)

func TestVerifyImages(t *testing.T) {
	const (
		signed    = "attestors: [{entries: [{keys: {secret: {name: key, namespace: kyverno}}}]}]"
		noDigests = ", mutateDigest: false, verifyDigest: false"
		all       = `imageReferences: ["*"], `
		verified  = `annotations: {kyverno.io/verify-images-scoped: '{"version":1,"policies":{"/images":{"r1":{"docker.io/app:1":"pass"}}}}'}, name: web`
	)
	pinned := "app:1@sha256:" + strings.Repeat("a", 64)
	entry := func(fields string) string { return "verifyImages: [{failureAction: Enforce, " + fields + "}]" }
	podOf := func(image string) string { return podWithSpec(`containers: [{name: app, image: "` + image + `"}]`) }
	updateTo := func(image string) string {
		return "{operation: UPDATE, oldObject: " + strings.Replace(podOf("app:1"), "name: web", verified, 1) + ", object: " + podOf(image) + "}"
	}
	for _, c := range []struct {
		name, rule, request string
		status              report.Status
		says                string
	}{
		{"no image fits", entry(`imageReferences: ["ghcr.io/*"], ` + signed), podOf("app"), report.StatusNone,
			"the image `docker.io/app:latest` of the container `app` is not in `[ghcr.io/*]`"},
		{"the default registry", entry(`imageReferences: ["app*"], ` + signed), podOf("app"), report.StatusNone, "`app*` comes close"},
		{"no tag in the pattern", entry(`imageReferences: [ghcr.io/app], ` + signed), podOf("ghcr.io/app:1"), report.StatusNone, "comes close"},
		{"a tag beside a digest", entry(`imageReferences: ["*app:*"], ` + signed), podOf(pinned), report.StatusNone, "comes close"},
		{"a signature", entry(all + signed), podOf("app"), report.StatusUnknown, "only its registry can tell"},
		{"a signature, and then a digest", entry(all + "mutateDigest: false, " + signed), podOf("app"), report.StatusUnknown, "`verifyDigest` still refuses it"},
		{"the older form", entry(`image: "docker.io/*", key: text`), podOf("app"), report.StatusUnknown, "fits `docker.io/*`, and only its registry"},
		{"skipped", entry(all + `skipImageReferences: ["*/app:*"], ` + signed + noDigests), podOf("app"), report.StatusSkip, "but also `*/app:*`"},
		{"skipped by a variable", entry(all + `skipImageReferences: ["*/{{ request.namespace }}:*"], ` + signed + noDigests), podOf("shop"), report.StatusSkip, "`*/shop:*`"},
		{"a variable fails", entry(all + `skipImageReferences: ["{{ request.object.no }}"], ` + signed), podOf("app"), report.StatusError, "`no`"},
		{"skipped, and still given a digest", entry(all + `skipImageReferences: ["*"], ` + signed), podOf("app"), report.StatusUnknown, "still apply to it"},
		{"skipped, and still needs a digest", entry(all + `skipImageReferences: ["*"], mutateDigest: false, ` + signed), podOf("app"), report.StatusFail,
			"missing digest for docker.io/app:latest"},
		{"a digest is enough", entry(all + "required: false"), podOf(pinned), report.StatusPass, "without `attestors`"},
		{"required, with nothing to verify it", entry(all + "mutateDigest: false"), podOf(pinned), report.StatusFail, "unverified image docker.io/app@sha256:"},
		{"nothing to check", entry(all + "required: false" + noDigests), podOf("app"), report.StatusNone, "nothing left to check"},
		{"unchanged and verified", entry(all + signed + noDigests), updateTo("app:1"), report.StatusPass, "is unchanged"},
		{"changed", entry(all + signed + noDigests), updateTo("app:2"), report.StatusUnknown, "registry"},
		{"unchanged and never verified", entry(all + signed + noDigests), podUpdate(plainApp, plainApp), report.StatusUnknown, "registry"},
		{"an extractor replaces the usual ones", "imageExtractors: {Pod: [{path: /metadata/annotations/tool}]}, " + entry(`imageReferences: ["*/app*"], `+signed),
			strings.Replace(podOf("app"), "name: web", "name: web, annotations: {tool: curl}", 1), report.StatusNone, "the image `docker.io/curl:latest` is not in"},
		{"an audit event", entry(all + signed), unlogged, report.StatusUnknown, "`verifyImages`"},
	} {
		t.Run(c.name, func(t *testing.T) {
			requireStatus(t, lastResult(t, report.Scenario{Policy: podPolicy("images", c.rule), Request: c.request}), c.status, c.says)
		})
	}
	t.Run("a scan does not ask for a digest", func(t *testing.T) {
		policy := strings.Replace(podPolicy("images", entry(all+"mutateDigest: false, "+signed)), "background: false", "background: true", 1)
		requireStatus(t, lastResult(t, report.Scenario{Policy: policy, Request: "{background: true, object: " + podOf("app") + "}"}), report.StatusUnknown, "registry")
	})
}

func TestVerifyImagesInTheDecision(t *testing.T) {
	images := func(fields string) string { return "verifyImages: [{failureAction: Enforce, " + fields + "}]" }
	needsDigest := podPolicy("digests", enforce(`pattern: {spec: {containers: [{image: "*@*"}]}}`))
	failing := "preconditions: {all: [" + equals("request.object.no", "a") + "]}, "
	for _, c := range []struct {
		policy   string
		decision report.Decision
		prints   string
	}{
		{needsDigest + podPolicy("images", images(`imageReferences: ["*"]`)), report.DecisionUnknown, ""},
		{needsDigest + podPolicy("images", images(`imageReferences: ["ghcr.io/*"]`)), report.DecisionDenied, "digests"},
		{podPolicy("images", images(`imageReferences: ["*"], mutateDigest: false`)), report.DecisionDenied, "validate.kyverno.svc-fail"},
		{podPolicy("images", failing+images(`imageReferences: ["*"]`)), report.DecisionDenied, "mutate.kyverno.svc-fail"},
		{podPolicy("images", failing+images(`imageReferences: ["ghcr.io/*"]`)), report.DecisionAllowed, ""},
	} {
		got := evaluate(report.Scenario{Policy: c.policy, Request: goodPod}).Admissions[0]
		if got.Decision != c.decision || !strings.Contains(got.Message, c.prints) {
			t.Errorf("%s\nwant %s and %q, got %s and %q", c.policy, c.decision, c.prints, got.Decision, got.Message)
		}
	}
}

func TestASkippedImageDrawsAWarning(t *testing.T) {
	const (
		signed  = "attestors: [{entries: [{keys: {secret: {name: key, namespace: kyverno}}}]}], "
		skipped = "policy images.r1: skipping image reference image docker.io/app:1, policy images ruleName r1"
	)
	for _, c := range []struct {
		name, fields string
		decision     report.Decision
		warnings     string
	}{
		{"let in", signed + "verifyDigest: false", report.DecisionAllowed, skipped},
		{"denied by the later webhook", signed + "verifyDigest: true", report.DecisionDenied, skipped},
		{"no signature to skip", "verifyDigest: false, required: false", report.DecisionAllowed, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			entry := `{failureAction: Enforce, imageReferences: ["*"], skipImageReferences: ["*/app:*"], mutateDigest: false, ` + c.fields + "}"
			scenario := report.Scenario{Policy: podPolicy("images", "verifyImages: ["+entry+"]"), Request: podWithSpec(`containers: [{name: app, image: "app:1"}]`)}
			got := evaluate(scenario).Admissions[0]
			if got.Decision != c.decision || strings.Join(got.Warnings, "\n") != c.warnings {
				t.Errorf("want %s and %q, got %s and %q", c.decision, c.warnings, got.Decision, got.Warnings)
			}
		})
	}
}
