package redact

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// madeUp stands for each § of a test's text. It is a plain word, so only its place can give it away.
const madeUp = "madeupvalue"

func redact(s report.Scenario) Redaction { return new(Redactor).Redact(s) }

func inFile(content string) string {
	return "kind: ConfigMap\ndata:\n  file: |\n    " + strings.ReplaceAll(content, "\n", "\n    ") + "\n  mode: fast\n"
}

var textsWithSecrets = map[string]string{
	"data":                      "kind: Secret\ndata:\n  a: §\n",
	"stringData":                "kind: Secret\nstringData:\n  a: |\n    line\n    §\ntype: Opaque\n",
	"a folded value":            "kind: Secret\nstringData: {a: \"one\n  §\", b: '§''§'}\n",
	"a review":                  `{"kind":"AdmissionReview","request":{"object":{"kind":"Secret","data":{"a":"§"}}}}`,
	"a list":                    "kind: List\nitems:\n- {kind: Secret, data: {a: §}}",
	"a typed list":              "kind: SecretList\nitems:\n- data: {a: §}",
	"an oldObject with no kind": "object: {kind: Secret}\noldObject: {data: {a: §}}",
	"a review of secrets":       `{"request":{"resource":{"resource":"secrets"},"oldObject":{"data":{"a":"§"}}}}`,
	"a review of a kind":        "kind: {kind: Secret}\nobject: {data: {a: §}}",
	"an audit event":            `{"kind":"Event","objectRef":{"resource":"secrets"},"requestObject":{"data":{"a":"§"}}}`,
	"an audited patch":          `{"objectRef":{"resource":"secrets"},"requestObject":[{"op":"add","path":"/data/a","value":"§"}]}`,
	"a rule's JSON patch":       "match: {resources: {kinds: [Secret]}}\nmutate:\n  patchesJson6902: |\n    - {op: add, path: /stringData/a, value: §}\n",
	"a rule's merge":            "match: {any: [{resources: {kinds: [v1/Secret]}}]}\nmutate: {patchStrategicMerge: {data: {a: §}}}",
	"a kind being typed":        "data: {a: §}\nkind: Sec",
	"a kind not yet typed":      "apiVersion: v1\ndata: {a: §}",
	"a misspelt kind":           "kind: Secert\ndata: {a: §}",
	"a missing separator":       "kind: Secret\ndata: {a: §}\nkind: Pod\nspec: {}",
	"last applied":              "kind: Secret\nmetadata:\n  annotations:\n    " + lastApplied + ": |\n      {\"data\":{\"a\":\"§\"}}\n",
	"env, last applied":         "metadata:\n  annotations:\n    " + lastApplied + `: '{"env":[{"name":"DB_PASS","value":"§"}]}'`,
	"JSON in JSON":              `{"a":"{\"b\":\"\u00e9 \ud83d\ude00\",\n\"token\":\"§\\\"§\",\"pin\":1234}"}`,
	"an aliased map":            "x: &o {a: §}\nobject: {kind: Secret, data: *o}",
	"an aliased scalar":         "x: &p §\nenv: [{name: TOKEN, value: *p}]",
	"a merged map":              "x: &m {a: §}\nkind: Secret\ndata: {<<: *m}",
	"a here-document":           "kubectl apply --token § -f - <<EOF\nkind: Pod\n---\nkind: Secret\ndata: {a: §}\nEOF\n",
	"a later document":          "kind: Pod # é 😀\r\n---\r\nkind: Secret\r\ndata: {😀: §}\r\n",

	"a commented-out value":    "kind: Secret\nstringData:\n  # old: § and §\n  a: b\n  # name: §\n",
	"commented-out data":       "kind: Secret\nmetadata: {name: a}\n# data:\n#   name: §\n#   b: |\n#     §\n",
	"a commented-out Secret":   "kind: Pod\n---\n# kind: Secret\n# data:\n#   a: §\n",
	"a decoded value beside":   "kind: Secret\ndata:\n  a: \"eA==\" # §\n  b: eA== # was §\n",
	"a commented-out variable": "env:\n# - name: API_TOKEN\n#   value: §\n- name: A # old password: §\n",
	"a value commented out":    "env:\n- name: API_TOKEN\n  # value: §\n  valueFrom: {}\n",
	"a command in a comment":   "# kubectl create secret generic a --from-literal=b=§\nkind: Pod",
	"a repeated key":           "kind: Secret\nstringData:\n  a: § §\n  b: |\n    §\n    x: §\n  a: c\n  b: d\n",
	"repeated stringData":      "kind: Secret\nstringData:\n  name: §\nstringData:\n  b: c\n",
	"a repeated key in braces": "kind: Secret\nstringData: {a: § §, a: c}",
	"a repeated key in JSON":   `{"kind":"Secret","data":{"a":"§","b":"c","a":"d"},"data":{}}`,
	"a repeated password":      "password: §\npassword: ''",
	"a repeated value":         "env:\n- name: TOKEN\n  value: §\n  value: ''",

	"a lone oldObject with no kind":       "operation: DELETE\noldObject: {metadata: {name: db}, data: {url: §}}",
	"an item with no kind":                "kind: List\nitems:\n- data: {a: §}",
	"data left behind":                    "kind: Pod\n# data:\n#   a: §\n",
	"a kind typed over":                   "apiVersion: v1\nkind: C\ndata: {a: §}",
	"misspelt stringData":                 "kind: Secret\nstringDat:\n  a: §\nstringDate:\n  a: §\nstr: {a: §}\ndat: {a: §}",
	"two slips":                           "kind: Secr\nstringDat:\n  a: §\n---\nkind: Scrt-\nstringDate: {a: §}\n---\nkind:\nstringData:\na: §",
	"lost indentation":                    "kind: Secret\nstringData:\ndatabase: § # §\n",
	"lost indentation in a request":       "object:\n  kind: Secret\n  stringData:\n  a: §\nb: §\n",
	"too much indentation":                "kind: Secret\nmetadata:\n  name: a\n  data:\n    a: §\n",
	"values without quotes":               "kind: Secret\nstringData:\n  b: !§\n  c: &§3\n  d: {§}\n  e: [§]\n  f: #§\n",
	"a password without quotes":           "password: !§\nenv:\n- name: TOKEN\n  value: &§\ntoken: {§}",
	"a commented-out flag":                "args:\n- -v\n# - --token\n# - §\n",
	"a flag's old value":                  "args:\n- --token\n# - §\n- $(TOKEN)\n",
	"a value whose flag is commented out": "args:\n# - --token\n- §\n",
	"a commented-out value first":         "env:\n# - value: §\n#   name: API_TOKEN\n- name: A\n",
	"a commented-out name":                "env:\n- name: A\n# - name: API_TOKEN\n  value: §\n- value: §\n  # name: API_TOKEN\n",
	"a misspelt value or name":            "env:\n- name: API_TOKEN\n  valu: §\n- {nam: API_TOKEN, value: §}",
	"a value in the next item":            "env:\n- name: API_TOKEN\n- value: §\n",
	"a value outside its item":            "env:\n- name: API_TOKEN\nvalu: §\n",

	"keytool":                     "args: [-storepass, §]",
	"a user with a password":      `args: [--user, "admin:§"]`,
	"standard input":              inFile("echo § | docker login --password-stdin\nhelm registry login --password-stdin r.io <<< '§'"),
	"XML with a name and a value": inFile("<property><name>db.password</name><value>§</value></property>"),
	"CDATA":                       inFile("<password><![CDATA[§]]></password>"),
	"PHP":                         inFile("define('DB_PASSWORD', '§');"),
	"nginx":                       inFile(`proxy_set_header X-Api-Key "§";`),
	"Fluent Bit":                  inFile("[OUTPUT]\n    Splunk_Token §"),
	"Oracle":                      inFile("url=jdbc:oracle:thin:scott/§@host"),
	"a continued line":            inFile("db.password=abc\\\n  §\nb=c"),
	"an audited exec":             "requestURI: /api/v1/namespaces/a/pods/b/exec?command=--password%3D§",
	"an audited exec's flag":      "requestURI: /exec?command=app&command=--token&command=§&stdin=true",
	"a label that is no word":     "labels: {secret: §1}",

	"a flag with its value": "args: [--password=§, '--db-pass=§ §', -Dapp.api.key=§]",
	"a flag and its value":  "args:\n- --token\n- §\n- --token §\n",
	"a shell string":        "command: [sh, -c, 'PGPASSWORD=§ psql -h db && run --token \"§ §\" --api-key §; done']",
	"a folded command":      "args:\n- >-\n  run --token\n  §\n",
	"short flags":           inFile("mysql -u root -p§\ncurl -u me:§ x\nredis-cli -a §\ndocker login -u a -p '§'"),
	"short flags in a list": "command: [redis-cli]\nargs: [-h, db, -a, §]",
	"properties":            inFile("db.user=app\ndb.password=§ §\nsmtp.pass = §;§"),
	"TOML":                  inFile("tokens = [\"§\", \"§\"]\npassword = {noop}§"),
	"a URL with a slash":    "a: amqp://app:§/§@mq",
	"dotenv":                inFile("export GITHUB_PAT=\"§\"\nSECRET_KEY=§"),
	"properties in quotes":  `data: {app.properties: "a=b\ndb.password=§\nc=d"}`,
	"YAML in a file":        inFile("db:\n  password: >\n    §\n  # token: §"),
	"broken YAML in a file": inFile("{{ if x }}\npassword: §\nenv:\n- name: TOKEN\n  value: §"),
	"JSON in a file":        inFile(`{"a": 1, "clientSecret": "§"}`),
	"XML":                   inFile(`<password>§</password><p name="db.password" value="§"/>`),
	"directives":            inFile("port 6379\nrequirepass §\nmachine a login b password §"),
	"SQL":                   inFile("CREATE USER a IDENTIFIED BY '§';"),
	"a Secret in a file":    inFile("kind: Secret\ndata:\n  a: §"),
	"a connection string":   "a: Server=db;Password=§;Timeout=5",
	"a query":               "a: https://example.org/?a=b&access_token=§&c=d",
	"a URL":                 "a: postgres://app:§@§@db/app",
	"a header":              "httpHeaders: [{name: Authorization, value: Basic §}]",
	"a header in a command": "# curl -H 'Authorization: Bearer §' -H \"X-Api-Key: §\"\na: 1",
	"Helm values":           "auth: {rootPassword: §}\ncredentials: {a: §}\napiKeys: [§]\ntoken: {value: §}",
	"Argo CD's values":      "helm:\n  values: |\n    db:\n      password: §\n  parameters: [{name: db.password, value: §}]",
	"Values":                "kind: Values\nglobalValues: {request.object.data.token: §, dbSecret.data.a: §, secret: {data: {a: §}}}",
	"a JWT":                 "a: eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJ4eXoifQ.§",
	"a GitHub token":        "args: [--x=ghp_§§]\nghp_§§: {password: §}",
	"a private key":         "a: |\n  -----BEGIN EC PRIVATE KEY-----\n  §\n  §==\n  -----END EC PRIVATE KEY-----\nb: 1",
	"a private key in JSON": `{"a": "-----BEGIN PRIVATE KEY-----\n§\n-----END PRIVATE KEY-----\n"}`,
	"a cut private key":     "a: |\n  -----BEGIN PRIVATE KEY-----\n  §\n",
	"a key in base64":       "a: LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVktLS0tLQo§",
	"a copy":                "password: §-1\nother: [x=§-1]",
}

func TestSecretsAreReplaced(t *testing.T) {
	for name, text := range textsWithSecrets {
		t.Run(name, func(t *testing.T) {
			text = strings.ReplaceAll(text, "§", madeUp)
			got := redact(report.Scenario{Request: text})
			all, _ := json.Marshal(got)
			redacted := got.Scenario.Request
			switch {
			case strings.Contains(string(all), madeUp), len(got.Replaced) == 0, yamlnode.Read(report.SourceRequest, redacted).Unreadable:
				t.Errorf("got %s", all)
			case json.Valid([]byte(text)) && !json.Valid([]byte(redacted)):
				t.Errorf("no longer JSON: %s", redacted)
			case strings.Count(redacted, "\n") != strings.Count(text, "\n"):
				t.Errorf("lines have moved: %q", redacted)
			}
			if again := redact(got.Scenario); again.Scenario != got.Scenario {
				t.Errorf("a second pass makes %q of %q", again.Scenario.Request, redacted)
			}
		})
	}
}

func TestNamesOfCredentials(t *testing.T) {
	for name := range strings.FieldsSeq(`API_TOKEN SECRET_KEY jwtSecret DB_PASS GITHUB_PAT TOKEN_VALUE ENCRYPTION_KEY CREDENTIALS
		PGPASSWORD MYSQL_PWD DB_PASSWORD_2 AWS_SECRET_ACCESS_KEY SECRET_KEY_BASE STRIPE_KEY APIToken apikey x-api-key tls.key
		client-key-data spring.datasource.password passphrase example.org/api-token .dockerconfigjson KEYSTORE_PASSWORD_PROD
		REGISTRY_PULL_TOKEN MAIL_FROM_PASSWORD REDIS_AUTH SMTPPASS ADMINPASS STOREPASS KEYPASS SECRETKEYBASE AUTH_HEADER
		AUTHORIZATION_HEADER PAGERDUTY_ROUTING_KEY MAX_MIND_LICENSE_KEY MIN_IO_SECRET AUTH_SECRET PROXY_PASS`) {
		for _, text := range []string{name + ": §", "env: [{name: " + name + ", value: §}]", "args: [--" + name + "=§]", inFile(name + "=§")} {
			got := redact(report.Scenario{Cluster: strings.ReplaceAll(text, "§", madeUp)})
			if want := strings.ReplaceAll(text, "§", "REDACTED-1"); got.Scenario.Cluster != want {
				t.Errorf("got %q, want %q", got.Scenario.Cluster, want)
			}
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	texts := []string{
		"automountServiceAccountToken: false\nannotations: {" + lastApplied + ": '{}', mount-token: 'True'}",
		"image: r.io:5000/token:1.2@sha256:1\nimagePullSecrets: [{name: registry}]\nsecrets: [{name: a}, b]",
		"env: [{name: TOKEN, valueFrom: {secretKeyRef: {name: api-token, key: token}}}, {name: PASSWORD, value: $(OTHER)}]",
		"envFrom: [{secretRef: {name: a}}]\nvolumes: [{secret: {secretName: a, defaultMode: 420, items: [{key: a, path: b}]}}]",
		"serviceAccountToken: {audience: vault, expirationSeconds: 3600, path: token}",
		"tolerations: [{key: dedicated, value: gpu}]\nmatchExpressions: [{key: app, values: [a]}]\nmatchLabelKeys: [app]",
		"args: [--token-file=/run/token, --password-stdin, registry, --use-token, --verbose, --tls-key=/tls/tls.key, -p, '80']",
		"labels: {secret-scan: strict, auth: gateway}\nauth: {database: shop}\nDB_AUTH: ldap\njwt: {expiresIn: 3600}",
		"username: system:serviceaccount:secrets:token-reader",
		"kind: Secret\n# The database's login.\nmetadata: {name: a}\ntype: Opaque\ndata: {a: ''}",
		"resource: {resource: configmaps}\nobject: {data: {a: b}}",
		"kind: ExternalSecret\nspec: {data: [{secretKey: a, remoteRef: {key: b}}]}",
		inFile("# Rotate the token every day.\nproxy_pass http://a;\npassword=${DB_PASSWORD}\nrun --token \"$TOKEN\" --token=${A} -key a.pem"),
		inFile("proxy_pass http://backend:8080;\nfastcgi_pass php-fpm:9000;\ndocker run --user 1000:1000 a\nkubectl --user=system:admin"),
		"annotations: {nginx.ingress.kubernetes.io/auth-secret: basic-auth}\nlabels: {secret: high, needs-secret: db}",
		inFile("SECRETS_REGION=eu-west-1\nTOKEN_REFRESH=30s\nS3_KEY=reports/a.csv\nGOOGLE_APPLICATION_CREDENTIALS=/var/Secrets/key\nMAX_TOKENS=4096"),
		"operation: CREATE\nuserInfo: {username: a}\nobject: {kind: Secret, metadata: {name: a, labels: &l {b: c}, annotations: *l}}",
		"- any:\n  - key: a\n    value: b\n- name: check-secrets",
		"certificateRefs: [{kind: Secret, group: core, name: a}]",
		"object: {kind: ConfigMap}\noldObject: {data: {a: b}}",
		"env:\n- value: $(A)\n  name: TOKEN\n- value: fast\n  name: MODE",
		"summary: {pass: 2, fail: 0}\nproperties: {password: {type: string, description: For logging in.}}",
	}
	for name := range strings.FieldsSeq(`secretName credentialHelpers tokenExpirationSeconds topologyKey key PASSWORD_FILE TOKEN_PATH TOKEN_URL
		existingSecret existingSecretPasswordKey imagePullSecret tlsSecret publicKey BYPASS compass keyId ROUTING_KEY authMode
		external-secrets.io/owner argocd.argoproj.io/secret-type checksum/secret ssl-passthrough`) {
		texts = append(texts, name+": some-value", "env: [{name: "+name+", value: some-value}]")
	}
	for _, text := range texts {
		if got := redact(report.Scenario{Request: text}); got.Scenario.Request != text {
			t.Errorf("%q became %q", text, got.Scenario.Request)
		}
	}
}

func TestAPolicyKeepsItsPatternsAndVariables(t *testing.T) {
	const kept = `match: {resources: {kinds: [Secret]}}
pattern: {password: '?*-long', token: '!a', stringData: {a: '?*'}}
url: https://a:{{ b }}@c
expression: object.data.password == variables.token
headers: [{key: Authorization, value: 'Bearer {{ token }}'}]
`
	const written = `env: [{name: API_TOKEN, value: §}]
conditions: [{key: '{{ request.object.data.password }}', value: §}]
generate: {kind: Secret, data: {type: Opaque, metadata: {labels: {a: b}}, stringData: {a: §, b: '{{ x }}'}}}
`
	got := redact(report.Scenario{Policy: kept + strings.ReplaceAll(written, "§", madeUp)})
	if want := kept + strings.ReplaceAll(written, "§", "REDACTED-1"); got.Scenario.Policy != want {
		t.Errorf("got %s", got.Scenario.Policy)
	}
}

func TestTheExamplesStay(t *testing.T) {
	files, _ := filepath.Glob("../../examples/*/*.yaml")
	if len(files) == 0 {
		t.Fatal("there are no examples")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		s := report.Scenario{Policy: string(text), Request: string(text)}
		if got := redact(s); got.Scenario != s {
			t.Errorf("%s: %v %v", file, got.Replaced, got.Withheld)
		}
	}
}

func TestEqualValuesStayEqual(t *testing.T) {
	got := redact(report.Scenario{
		Policy:  "expression: a == 'made-up-1' || b == '" + encode("made-up-1") + "'",
		Request: "object: {kind: Secret, data: {token: " + encode("made-up-1") + "}}\noldObject: {stringData: {a: 1234, b: \"made-up-1\"}}",
		Cluster: "password: REDACTED-1",
	})
	want := report.Scenario{
		Policy:  "expression: a == 'REDACTED-2' || b == '" + encode("REDACTED-2") + "'",
		Request: "object: {kind: Secret, data: {token: " + encode("REDACTED-2") + "}}\noldObject: {stringData: {a: REDACTED-3, b: \"REDACTED-2\"}}",
		Cluster: "password: REDACTED-1",
	}
	if got.Scenario != want {
		t.Errorf("got %q", got.Scenario)
	}
}

func TestANameThatIsAlsoAPasswordStays(t *testing.T) {
	got := redact(report.Scenario{Request: "name: shop-db\nuser: postgres\na: {password: shop-db}\nb: {password: postgres}"})
	if want := "name: shop-db\nuser: postgres\na: {password: REDACTED-1}\nb: {password: REDACTED-2}"; got.Scenario.Request != want {
		t.Errorf("got %q", got.Scenario.Request)
	}
}

func TestSecretsInBase64AreReplaced(t *testing.T) {
	for _, text := range []string{"auths: {r.io: {auth: " + encode("me:"+madeUp) + "}}", "userData: " + encode("a=b\npassword="+madeUp)} {
		if got := redact(report.Scenario{Request: text}); len(got.Replaced) != 1 {
			t.Errorf("got %q", got.Scenario.Request)
		}
	}
}

func TestReplacementsAreListedWithPathAndLine(t *testing.T) {
	got := redact(report.Scenario{Cluster: "kind: Pod\n---\nspec:\n  env:\n  - name: TOKEN\n    value: a\n# password: b\n"})
	want := []Replacement{{report.SourceCluster, 6, "spec.env[0].value"}, {report.SourceCluster, 7, ""}}
	if !slices.Equal(got.Replaced, want) {
		t.Errorf("got %v", got.Replaced)
	}
}

func TestWhatCannotBeParsedIsWithheldIfItMayHoldASecret(t *testing.T) {
	for _, text := range []string{
		"env: [{name: DB_PASS, value: a", "kind: Secret\ndata: [", "data:\n  a: b\n c", "a: [postgres://a:b@c",
		"kind: Secert\ndata: {a: *b}", "kind:\ndata: {a: *b}", "kind: C\nstringDat: {a: *b}",
		`INF admission request dump admission.request={"kind":{"kind":"Secret"},"object":{"data":{"a":"b"}}}`,
	} {
		got := redact(report.Scenario{Policy: "secretName: [", Request: text})
		if want := (report.Scenario{Policy: "secretName: [", Request: withheldText}); got.Scenario != want {
			t.Errorf("got %q", got.Scenario)
		}
		if !slices.Equal(got.Withheld, []report.Source{report.SourceRequest}) {
			t.Errorf("got %v for %q", got.Withheld, text)
		}
	}
}

func TestARedactorGivesTheSameAfterOtherTexts(t *testing.T) {
	var r Redactor
	r.Redact(report.Scenario{Policy: "token: a*\n", Request: "password: a\n"})
	s := report.Scenario{Request: "kind: Pod\n---\npassword: a\n", Cluster: "token: a*\n"}
	if got, want := r.Redact(s), redact(s); got.Scenario != want.Scenario || !slices.Equal(got.Replaced, want.Replaced) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzRedact(f *testing.F) {
	for _, text := range textsWithSecrets {
		f.Add(strings.ReplaceAll(text, "§", madeUp))
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := redact(report.Scenario{Request: text})
		redacted := got.Scenario.Request
		if redacted != text && yamlnode.Read(report.SourceRequest, redacted).Unreadable {
			t.Errorf("redacting broke the text: %q", redacted)
		}
		if redacted != text && len(got.Replaced)+len(got.Withheld) == 0 {
			t.Errorf("a change is not reported: %q", redacted)
		}
	})
}

func TestOneLongDocumentIsSearched(t *testing.T) {
	long := "kind: Secret\nstringData: {password: madeupvalue}\n" + strings.Repeat(strings.Repeat(" ", 1023)+"\n", yamlnode.MaxTextBytes>>10)
	got := (&Redactor{AnySize: true}).Redact(report.Scenario{Cluster: long})
	if len(got.Replaced) != 1 || len(got.Withheld) > 0 {
		t.Errorf("it replaces %v and withholds %v", got.Replaced, got.Withheld)
	}
}
