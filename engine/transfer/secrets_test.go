package transfer

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine/internal/doc"
	"whymatch/engine/report"
)

const secret = "s3cr3tS3CR3Ts3cr3tS3"

func TestSecretsAreLeftOut(t *testing.T) {
	for name, text := range map[string]string{
		"data":              "kind: Secret\ndata:\n  a: @ # why\n",
		"stringData":        "kind: Secret\nstringData:\n  a: |\n    line\n    @\ntype: Opaque\n",
		"JSON":              `{"kind":"AdmissionReview","request":{"object":{"kind":"Secret","data":{"a":"@"}}}}`,
		"a list":            "kind: List\nitems:\n- {kind: Secret, data: {a: @}}",
		"last applied":      "kind: Secret\nmetadata:\n  annotations:\n    " + lastApplied + ": |\n      {\"data\":{\"a\":\"@\"}}\n",
		"an aliased map":    "object: &o {kind: Secret, data: {a: @}}\noldObject: *o",
		"an aliased scalar": "x: &p @\nkind: Secret\ndata: {a: *p, b: *p}",
		"env":               "env:\n- name: DB_PASSWORD\n  value: @\n",
		"env, last applied": "object:\n  metadata:\n    annotations:\n      " + lastApplied + `: '{"env":[{"name":"DB_PASSWORD","value":"@"}]}'`,
		"a SecretList":      "kind: SecretList\nitems:\n- data: {a: @}",
		"a named field":     "data:\r\n  apiKey: '@'\r\n",
		"a JWT":             "a: eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJ4eXoifQ.@",
		"a bearer token":    "# curl -H 'Authorization: Bearer @'\na: 1",
		"a GitHub token":    "args: [--auth=ghp_@]",
		"a URL":             "a: postgres://app:@" + "\x00" + "db/app",
		"a key":             "a: |\n  -----BEGIN EC PRIVATE KEY-----\n  @\n  @==\n  -----END EC PRIVATE KEY-----\nb: 1",
		"a key in JSON":     `{"a": "-----BEGIN PRIVATE KEY-----\n@\n-----END PRIVATE KEY-----\n"}`,
		"a key in base64":   "a: LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVktLS0tLQo@",
	} {
		t.Run(name, func(t *testing.T) {
			got := Redact(report.Scenario{Request: strings.NewReplacer("@", secret, "\x00", "@").Replace(text)})
			if strings.Contains(got.Scenario.Request, secret) || len(got.Found) == 0 || doc.Read(report.SourceRequest, got.Scenario.Request).Unreadable {
				t.Errorf("got %q", got)
			}
			if again := Redact(got.Scenario); len(again.Found) > 0 {
				t.Errorf("a second pass finds %q in %q", again.Found, got.Scenario.Request)
			}
		})
	}
}

func TestRedactingKeepsLayoutAndEquality(t *testing.T) {
	got := Redact(report.Scenario{
		Policy:  "generate:\n  kind: Secret\n  data: {type: Opaque, stringData: {a: new, b: '{{ x }}'}}\n",
		Request: "object: {kind: Secret, stringData: {a: new, b: \"same\"}} # c\noldObject: {kind: Secret, stringData: {a: 1234, b: same}}",
	})
	want := report.Scenario{
		Policy:  "generate:\n  kind: Secret\n  data: {type: Opaque, stringData: {a: REDACTED-1, b: '{{ x }}'}}\n",
		Request: "object: {kind: Secret, stringData: {a: REDACTED-1, b: \"REDACTED-2\"}} # c\noldObject: {kind: Secret, stringData: {a: REDACTED-3, b: REDACTED-2}}",
	}
	if got.Scenario != want || !slices.Equal(got.Found, []string{"a Secret’s data"}) {
		t.Errorf("got %q", got)
	}
}

func TestShortAndNumericPasswordsAreLeftOut(t *testing.T) {
	got := Redact(report.Scenario{Request: "a: {password: admin}\nb: {password: 12345678}"})
	if want := "a: {password: REDACTED-1}\nb: {password: REDACTED-2}"; got.Scenario.Request != want {
		t.Errorf("got %q", got)
	}
}

func TestOrdinaryTextIsNoSecret(t *testing.T) {
	s := report.Scenario{
		Policy:  "match: {resources: {kinds: [Secret]}}\npattern: {password: '?*-long', automountServiceAccountToken: 'false'}\nurl: https://a:{{ b }}@c",
		Request: "automountServiceAccountToken: false\nannotations: {" + lastApplied + ": '{}', mount-token: 'True'}\nsecretName: database\nimage: r.io:5000/a@sha256:1\nenv: [{name: TOKEN, valueFrom: {secretKeyRef: {name: api-token, key: token}}}]",
		Cluster: "kind: Secret\ndata: {a: ''}",
	}
	if got := Redact(s); got.Scenario != s || len(got.Found)+len(got.Unchecked) > 0 {
		t.Errorf("got %q", got)
	}
}

func TestABrokenTextWithASecretIsReported(t *testing.T) {
	got := Redact(report.Scenario{Policy: "[", Request: "env: [{name: DB_PASSWORD", Cluster: "kind: Secret\ndata: ["})
	if !slices.Equal(got.Unchecked, []report.Source{report.SourceRequest, report.SourceCluster}) {
		t.Errorf("got %q", got)
	}
}
