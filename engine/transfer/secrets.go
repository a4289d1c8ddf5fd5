package transfer

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"whymatch/engine/internal/doc"
	"whymatch/engine/report"
)

const (
	placeholder = "REDACTED-"
	lastApplied = "kubectl.kubernetes.io/last-applied-configuration"
)

// Redacted is a scenario without the secrets that were found in it.
type Redacted struct {
	Scenario report.Scenario `json:"scenario"`
	// Found names each kind of thing that was replaced: "a private key".
	Found []string `json:"found"`
	// Unchecked lists the texts that mention a Secret or a credential and are not YAML, so that it may remain.
	Unchecked []report.Source `json:"unchecked"`
}

// token is a kind of credential that is known by its shape. The pattern's group is the secret part.
type token struct {
	name    string
	pattern *regexp.Regexp
}

var tokens = sync.OnceValue(func() []token {
	return []token{
		{"a private key", regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY-----(?:\s|\\[nr])*((?s:.+?))(?:\s|\\[nr])*-----END`)},
		{"a private key", regexp.MustCompile(`(LS0tLS1CRUdJTiB(?:QUklWQVRF|SU0EgUFJJVkFU|FQyBQUklWQVRF|PUEVOU1NI)[\w+/=]+)`)}, // the same, in base64
		{"a token", regexp.MustCompile(`(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)`)},
		{"a token", regexp.MustCompile(`Bearer +([\w.~+/=-]{12,})`)},
		{"a token", regexp.MustCompile(`\b((?:gh[opsur]_|github_pat_|glpat-|xox[abprs]-|hvs\.|dckr_pat_)[\w-]{16,}|A[KS]IA[0-9A-Z]{16})`)},
		{"a password in a URL", regexp.MustCompile(`://[^\s/:@"']*:([^\s/@{}$"']+)@`)},
	}
})

const credentialWords = `(?i)(password|passwd|token|(api|access|private)[-_]?key|(client[-_]?|_)secret(_key)?)`

var (
	credentialName  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(credentialWords + `$`) })
	mentionOfSecret = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`Secret|` + credentialWords) })
)

// Redact replaces Secrets' data, and what looks like a credential, with numbered placeholders.
// Equal values get equal placeholders, so a rule that compares an old and a new object sees no change.
func Redact(s report.Scenario) Redacted {
	r := redactor{Redacted: Redacted{Scenario: s, Found: []string{}, Unchecked: []report.Source{}}, numbers: map[string]int{}}
	for _, source := range report.Sources {
		r.redactFields(source)
		r.redactTokens(source)
	}
	return r.Redacted
}

type redactor struct {
	Redacted
	numbers map[string]int
}

// standIn notes a secret and returns what takes its place.
func (r *redactor) standIn(secret, what string) string {
	if !slices.Contains(r.Found, what) {
		r.Found = append(r.Found, what)
	}
	if r.numbers[secret] == 0 {
		r.numbers[secret] = len(r.numbers) + 1
	}
	return placeholder + strconv.Itoa(r.numbers[secret])
}

func (r *redactor) redactFields(source report.Source) {
	text := r.Scenario.Text(source)
	read := doc.Read(source, text)
	if read.Unreadable && mentionOfSecret().MatchString(text) {
		r.Unchecked = append(r.Unchecked, source)
	}
	var edits []report.Edit
	replaced := map[report.Range]bool{} // an alias leads to one place twice
	for _, object := range read.Objects {
		findSecrets(object, source == report.SourcePolicy, func(n *doc.Node, what string, encoded bool) {
			if replaced[n.Range()] || !holdsValue(n) {
				return
			}
			replaced[n.Range()] = true
			standIn := r.standIn(doc.Inline(n), what)
			if encoded {
				standIn = base64.StdEncoding.EncodeToString([]byte(standIn))
			}
			if strings.HasPrefix(n.Written(), `"`) { // JSON stays JSON
				standIn = strconv.Quote(standIn)
			}
			edits = append(edits, report.Edit{Range: n.Range(), Text: standIn})
		})
	}
	r.Scenario = r.Scenario.Apply(edits)
}

// findSecrets visits the scalars that are secret because of where they are. In a policy, a field's
// name says nothing: there `password: "?*"` is a pattern.
func findSecrets(object *doc.Node, inPolicy bool, found func(n *doc.Node, what string, encoded bool)) {
	object.Walk(func(n *doc.Node) {
		if isSecret(n) {
			const what = "a Secret’s data"
			secret := n
			if inPolicy && !n.Has("metadata") {
				secret = n.Get("data") // a generate rule
			}
			for _, field := range secret.Get("data").Fields() {
				found(field.Value, what, true)
			}
			for _, field := range secret.Get("stringData").Fields() {
				found(field.Value, what, false)
			}
			found(secret.Get("metadata", "annotations", lastApplied), what, false)
		}
		if inPolicy {
			return
		}
		for _, field := range n.Fields() {
			switch name := field.Name; {
			case name == lastApplied:
				// It repeats the object as JSON, also a password that has since been moved out.
				for _, applied := range doc.Read(report.SourceRequest, field.Value.Str()).Objects {
					findSecrets(applied, false, func(inner *doc.Node, what string, _ bool) {
						if holdsValue(inner) {
							found(field.Value, what, false)
						}
					})
				}
			case name == "value" && isCredential(n.Get("name").Str(), field.Value), isCredential(name, field.Value):
				found(field.Value, "a password or a key", false)
			}
		}
	})
}

// isSecret is also true of a SecretList's items, which the API server sends without their kind.
func isSecret(n *doc.Node) bool {
	return n.Get("kind").Str() == "Secret" || n.Parent().Parent().Get("kind").Str() == "SecretList"
}

// isCredential is false for a switch such as `automountServiceAccountToken: "false"`.
func isCredential(name string, value *doc.Node) bool {
	return credentialName().MatchString(name) && !slices.Contains([]string{"true", "false"}, strings.ToLower(value.Str()))
}

// holdsValue is false for what is empty, a Kyverno variable, or redacted already.
func holdsValue(n *doc.Node) bool {
	value := n.Str()
	decoded, _ := base64.StdEncoding.DecodeString(value)
	isVariable := strings.HasPrefix(value, "{{") && strings.HasSuffix(value, "}}")
	return n.Kind() == doc.Number ||
		value != "" && !isVariable && !strings.HasPrefix(value, placeholder) && !strings.HasPrefix(string(decoded), placeholder)
}

func (r *redactor) redactTokens(source report.Source) {
	text := r.Scenario.Text(source)
	for _, kind := range tokens() {
		var out strings.Builder
		end := 0
		for _, at := range kind.pattern.FindAllStringSubmatchIndex(text, -1) {
			if secret := text[at[2]:at[3]]; !strings.HasPrefix(secret, placeholder) {
				out.WriteString(text[end:at[2]] + r.standIn(secret, kind.name))
				end = at[3]
			}
		}
		text = out.String() + text[end:]
	}
	r.Scenario = r.Scenario.WithText(source, text)
}
