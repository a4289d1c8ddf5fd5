package condition

import (
	"cmp"
	"strings"
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

const pod = `apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: team-a
  labels: {app: web, replicas: "2"}
spec:
  priority: 1000000
  hostNetwork: false
  ports: [80]
  containers:
  - {name: b, image: "ghcr.io/acme/app:1.2", cpu: 500m}
  - {name: a, image: nginx}
`

// scenario has one rule as its policy, and by default pod as its request. In the rule, ´ stands for
// a backtick, and a `generate` or a `conditions` field makes it triggered or gives it an exception.
type scenario report.Scenario

func (s scenario) texts() report.Scenario {
	return report.Scenario{Policy: strings.ReplaceAll(s.Policy, "´", "`"), Request: cmp.Or(s.Request, pod), Cluster: s.Cluster}
}

func (s scenario) prepare(t testing.TB) (*yamlnode.Node, *request.Request, *cluster.Cluster) {
	t.Helper()
	read := yamlnode.Read(report.SourcePolicy, s.texts().Policy)
	c, _ := cluster.Parse(s.Cluster)
	requests, c, problems := request.Parse(s.texts().Request, c)
	if len(read.Objects) != 1 || len(requests) != 1 {
		t.Fatalf("cannot read %.200v: %v %v", s, read.Problems, problems)
	}
	return read.Objects[0], requests[0], c
}

func checkRule(env *Environment, rule *yamlnode.Node, r *request.Request) report.Step {
	scope := env.Variables(r, r.Object).Scope(Rule{
		Policy: "policy", Namespace: rule.Get("namespace").Str(), Name: "rule",
		Context: rule.Get("context"), ImageExtractors: rule.Get("imageExtractors"), Triggered: rule.Has("generate"),
	})
	if !rule.Has("conditions") {
		return scope.Check(rule.Get("preconditions"))
	}
	if !rule.Has("generate") {
		scope.Check(nil)
	}
	return scope.CheckException(rule.Get("conditions"))
}

func (s scenario) check(t testing.TB) report.Step {
	t.Helper()
	rule, r, c := s.prepare(t)
	return checkRule(environmentOf(c), rule, r)
}

func (s scenario) expect(t *testing.T, name string, want report.Verdict) report.Step {
	t.Helper()
	step := s.check(t)
	if step.Verdict != want {
		t.Errorf("%s: got %s, want %s: %s", name, step.Verdict, want, step.Reasons()[0].Text)
	}
	return step
}

// when writes preconditions that have one condition.
func when(key, operator, value string) string {
	return "preconditions: [" + is(key, operator, value) + "]\n"
}

func is(key, operator, value string) string {
	return "{key: " + key + ", operator: " + operator + ", value: " + value + "}"
}

func notesOf(step report.Step) (notes []report.Note) {
	step.WalkDecisive(func(s *report.Step) { notes = append(notes, s.Notes...) })
	return notes
}

// textAt returns what a range within one line covers.
func (s scenario) textAt(at report.Range) string {
	if at.IsZero() {
		return ""
	}
	return string([]rune(strings.Split(s.texts().Text(at.Source), "\n")[at.Line-1])[at.Column-1 : at.EndColumn-1])
}
