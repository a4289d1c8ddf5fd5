package assist

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

const naming = `exclude:
  any:
  - resources: {namespaces: [prod-*]}
    subjects: [{kind: Group, name: ops}, {kind: User, name: bob}, {kind: ServiceAccount, namespace: cd, name: argo}]
`

// changed makes a change, and returns the requests that result. They must have no problem.
func changed(t *testing.T, s report.Scenario, change Change) (report.Scenario, []*request.Request) {
	t.Helper()
	fix, err := Edit(s, change)
	if err != nil {
		t.Fatal(err)
	}
	s = s.Apply(fix.Edits)
	c, _ := cluster.Parse("")
	requests, _, problems := request.Parse(s.Request, c)
	if len(requests) == 0 || slices.ContainsFunc(problems, func(p report.Problem) bool { return p.Severity != report.SeverityInfo }) {
		t.Fatalf("%+v gave\n%s\n%+v", change, s.Request, problems)
	}
	return s, requests
}

func TestEveryChoiceTakesEffectOnEveryTemplate(t *testing.T) {
	for _, template := range templates().Fields() {
		start, _ := changed(t, report.Scenario{Policy: naming}, Change{Control: Control{Field: FieldTemplate}, Value: template.Name})
		for _, field := range []Field{FieldOperation, FieldRequester, FieldNamespace} {
			control := Control{Field: field}
			if field == FieldRequester && control.request(start).Background {
				continue
			}
			menu, _ := Choices(start, control)
			for _, chosen := range menu.Choices {
				s, requests := changed(t, start, Change{control, chosen.Value, chosen.Group})
				after, _ := Choices(s, control)
				isCurrent := slices.ContainsFunc(after.Choices, func(c Choice) bool { return c.Current && c.Value == chosen.Value })
				if !isCurrent || (chosen.Group != "" && !slices.Contains(requests[0].Groups.Strings(), chosen.Group)) {
					t.Errorf("%s, %+v gave\n%s", template.Name, chosen, s.Request)
				}
			}
		}
	}
}

func TestMenusStartWithWhatThePolicyNames(t *testing.T) {
	for field, want := range map[Field][]string{FieldRequester: {"A member of ops", "bob", "cd/argo"}, FieldNamespace: {"prod-x"}} {
		menu, _ := Choices(report.Scenario{Policy: naming, Request: deployment}, Control{Field: field})
		if !slices.EqualFunc(menu.Choices[:len(want)], want, func(c Choice, label string) bool { return c.Label == label }) {
			t.Errorf("%s: got %+v, want %v first", field, menu.Choices, want)
		}
	}
}

func TestATemplateReplacesOnlyItsRequest(t *testing.T) {
	s := report.Scenario{Request: deployment + "---\n# mine\n" + strings.ReplaceAll(deployment, "team-a", `"123"`) + "---\n" + deployment}
	s, requests := changed(t, s, Change{Control: Control{FieldTemplate, 1}, Value: "kubectl exec"})
	if len(requests) != 3 || requests[1].Title() != "CONNECT Pod/exec 123/web" || !strings.Contains(s.Request, "# mine") {
		t.Errorf("got\n%s", s.Request)
	}
}

func TestAControlNeedsARequest(t *testing.T) {
	s := report.Scenario{Request: "a: ["}
	control := Control{Field: FieldNamespace}
	if _, err := Edit(s, Change{Control: control, Value: "a"}); err == nil {
		t.Error("Edit gave no error")
	}
	if _, err := Choices(s, control); err == nil {
		t.Error("Choices gave no error")
	}
}

func TestANamespaceOfTheClusterTextBringsItsOwnLabels(t *testing.T) {
	s := report.Scenario{
		Request: "namespaceLabels: {env: prod}\nobject: {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}}\n",
		Cluster: "{kind: Namespace, metadata: {name: dev, labels: {env: dev}}}",
	}
	for namespace, want := range map[string]string{"dev": "dev", "unheard-of": "prod"} {
		after, _ := changed(t, s, Change{Control: Control{Field: FieldNamespace}, Value: namespace})
		if requests, _ := read(after); requests[0].NamespaceLabels().Get("env").Str() != want {
			t.Errorf("in %s:\n%s", namespace, after.Request)
		}
	}
}
