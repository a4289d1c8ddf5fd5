package assist

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// crowds each hold three requests. Only the text between « and » may change.
var crowds = map[string]string{
	"documents": `# first
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
---
operation: PATCH # not a request
---
# second
«apiVersion: v1
kind: ConfigMap # inside
metadata:
  name: b
  namespace: shop»
# after
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
`,
	"a List": `apiVersion: v1
kind: List
items:
# first
- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
- no request
# second
- «apiVersion: v1
  kind: ConfigMap # inside
  metadata:
    name: b
    namespace: shop»
# third
- {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
metadata: {resourceVersion: ""}
`,
	"a typed list": `apiVersion: v1
kind: ConfigMapList
items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
  - «apiVersion: v1
    kind: ConfigMap
    metadata: # inside
      name: b
      namespace: shop»
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
`,
	"a typed list from the API server": `apiVersion: v1
kind: ConfigMapList
items:
  - metadata: {name: a}
  - «metadata: # inside
      name: b
      namespace: shop»
  - metadata: {name: c}
`,
	"a typed JSON list": `{"apiVersion":"v1","kind":"ConfigMapList","items":[{"metadata":{"name":"a"}},` +
		`«{"metadata":{"name":"b","namespace":"shop"}}»,{"metadata":{"name":"c"}}]}`,
	"a JSON List": `{"kind":"List","items":[{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"}},` +
		`«{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"b","namespace":"shop"}}»,` +
		`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"c"}}]}`,
	"JSON lines with a review": `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"}}
«{"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview","request":` + reviewed + `}»
{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"c"}}
`,
}

const reviewed = `{"operation":"CREATE","name":"b","namespace":"shop","userInfo":{"username":"alice","groups":["system:authenticated"]},"object":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"b","namespace":"shop"}}}`

// describeRequest has all that a control can change.
func describeRequest(r *request.Request) string {
	return r.Title() + " by " + r.Username.Str() + " of " + strings.Join(r.Groups.Strings(), ", ")
}

func everyChange(index int) []Change {
	changes := []Change{
		{Control{FieldOperation, index}, "DELETE", ""},
		{Control{FieldOperation, index}, scan, ""},
		{Control{FieldRequester, index}, "bob", ""},
		{Control{FieldRequester, index}, "bob", "ops"},
		{Control{FieldNamespace, index}, "kube-system", ""},
	}
	for _, template := range templates().Fields() {
		changes = append(changes, Change{Control{FieldTemplate, index}, template.Name, ""})
	}
	return changes
}

// edited is changed for a text that has problems of its own.
func edited(t *testing.T, text string, change Change) (string, []*request.Request) {
	t.Helper()
	s := report.Scenario{Request: text}
	fix, err := Edit(s, change)
	if err != nil {
		t.Fatalf("%+v: %v\n%s", change, err, text)
	}
	s = s.Apply(fix.Edits)
	requests, _ := read(s)
	return s.Request, requests
}

func TestAChangeTouchesOnlyItsRequest(t *testing.T) {
	for name, marked := range crowds {
		before, rest, _ := strings.Cut(marked, "«")
		own, after, _ := strings.Cut(rest, "»")
		for _, change := range everyChange(1) {
			text, requests := edited(t, before+own+after, change)
			_, alone := edited(t, reviewed, Change{Control{change.Control.Field, 0}, change.Value, change.Group})
			othersStay := strings.HasPrefix(text, before) && strings.HasSuffix(text, after)
			comments := strings.Count(marked, "#")
			if change.Value == "kubectl exec" { // which has no metadata
				comments -= strings.Count(marked, "metadata: #")
			}
			commentsStay := strings.Count(text, "#") == comments
			if !othersStay || !commentsStay || len(requests) != 3 || describeRequest(requests[1]) != describeRequest(alone[0]) {
				t.Errorf("%s, %+v gave\n%s", name, change, text)
			}
		}
	}
}

func TestAJSONReviewStaysJSON(t *testing.T) {
	oneLine := `{"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview","request":` + reviewed + `}`
	for _, change := range everyChange(0) {
		compact, _ := edited(t, oneLine, change)
		pretty, _ := edited(t, prettyJSON(t, oneLine), change)
		if strings.Contains(compact, "\n") || pretty != prettyJSON(t, compact) {
			t.Errorf("%+v gave\n%s\nand\n%s", change, compact, pretty)
		}
	}
}

func prettyJSON(t *testing.T, text string) string {
	t.Helper()
	var pretty bytes.Buffer
	if err := json.Indent(&pretty, []byte(text), "", "  "); err != nil {
		t.Fatalf("%v:\n%s", err, text)
	}
	return pretty.String()
}

func TestATemplateJoinsATextThatHasNoRequest(t *testing.T) {
	for _, kept := range []string{"", "# a note", "operation: PATCH\n", "kind: List\nitems: []\n", `{"half": "done"}`} {
		text, requests := edited(t, kept, Change{Control: Control{Field: FieldTemplate}, Value: "A Pod"})
		if !strings.HasPrefix(text, kept) || len(requests) != 1 {
			t.Errorf("%q became\n%s", kept, text)
		}
	}
}

func TestAChangeThatWouldHarmOtherTextIsRefused(t *testing.T) {
	const shared = "kind: List\nitems:\n- {apiVersion: v1, kind: Pod, metadata: &same {name: a, namespace: shop}}\n- {apiVersion: v1, kind: Service, metadata: *same}\n"
	for text, change := range map[string]Change{
		shared:                     {Control: Control{Field: FieldNamespace}, Value: "dev"},
		deployment + "---\na: [\n": {Control: Control{Field: FieldTemplate}, Value: "A Pod"},
	} {
		if fix, err := Edit(report.Scenario{Request: text}, change); err == nil {
			t.Errorf("%+v of\n%s\ngave %+v", change, text, fix)
		}
	}
}

func TestANewRequesterKeepsTheCommentsOnWhatStays(t *testing.T) {
	const user = "userInfo:\n  # from the ticket\n  username: carol # on call\n  groups:\n    - ops # since May\n"
	text, requests := edited(t, user+"object: {apiVersion: v1, kind: Pod, metadata: {name: a}}\n", Change{Control: Control{Field: FieldRequester}, Value: "bob"})
	const want = "userInfo:\n  # from the ticket\n  username: bob # on call\nobject:"
	if !strings.HasPrefix(text, want) || slices.Contains(requests[0].Groups.Strings(), "ops") {
		t.Error(text)
	}
}

func TestATemplateTakesTheCommentsAmongASecretsDataAway(t *testing.T) {
	const secret = `# a note
apiVersion: v1
kind: Secret
metadata: {name: db}
data:
  url: bWFkZXVw
  # old: madeup
  b: YQ== # madeup
  # c: madeup
`
	for _, template := range templates().Fields() {
		text, _ := edited(t, secret, Change{Control: Control{Field: FieldTemplate}, Value: template.Name})
		if strings.Contains(text, "madeup") || !strings.Contains(text, "# a note") {
			t.Errorf("%s gave\n%s", template.Name, text)
		}
	}
}
