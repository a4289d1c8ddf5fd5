package answer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"whymatch/cmd/whymatch/internal/files"
	"whymatch/cmd/whymatch/internal/input"
)

const policies = `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: guard}
spec:
  background: false
  rules:
  - name: team
    match: {any: [{resources: {kinds: [Pod], namespaceSelector: {matchLabels: {tier: prod}}}}]}
    context: [{name: wanted, apiCall: {urlPath: /version, jmesPath: major}}]
    validate:
      failureAction: Enforce
      pattern: {metadata: {labels: {team: "{{ wanted }}"}}}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: widgets}
spec:
  background: false
  rules:
  - name: size
    match: {any: [{resources: {kinds: [Widget]}}]}
    validate: {pattern: {size: ">1"}}
---
apiVersion: cli.kyverno.io/v1alpha1
kind: Values
policies:
- name: guard
  resources: [{name: pod-57, values: {wanted: blue}}]
`

// dump has a custom kind, a Namespace, a name that Values use and the copy of a secret, each far from what it bears on.
func dump() (objects []map[string]any) {
	for n := range 60 {
		container := map[string]any{"name": "c", "image": "nginx"}
		switch n {
		case 3:
			container["args"] = []string{"hunter2-Xk29fj4a"}
		case 58:
			container["env"] = []map[string]string{{"name": "DB_PASSWORD", "value": "hunter2-Xk29fj4a"}}
		}
		metadata := map[string]any{"name": fmt.Sprint("pod-", n), "namespace": []string{"shop", "lab"}[n%2]}
		objects = append(objects, map[string]any{"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": map[string]any{"containers": []any{container}}})
	}
	return append(objects,
		map[string]any{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": map[string]any{"name": "w", "namespace": "shop"}, "size": 1},
		map[string]any{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": "lab", "labels": map[string]any{"tier": "prod"}}})
}

// told is all that an answer prints of its requests, with places in the files.
func told(a Answer, firstRequest int) (lines, problems []string) {
	for _, result := range a.Report.Results {
		admission, request := a.Report.Admissions[result.Request], a.Report.Requests[result.Request]
		result.Request += firstRequest
		lines = append(lines, string(a.JSON([]any{result, request, admission})))
	}
	for _, problem := range a.Report.Problems {
		problems = append(problems, string(a.JSON(problem)))
	}
	return lines, problems
}

func TestBatchesGetTheAnswersOfTheWhole(t *testing.T) {
	list := map[string]any{"apiVersion": "v1", "kind": "List", "items": dump()}
	indented, _ := json.MarshalIndent(list, "", "  ")
	for name, text := range map[string]string{"indented": string(indented), "on one line": string(input.Marshal(list))} {
		t.Run(name, func(t *testing.T) {
			in := input.SortByKind(files.File{Name: "policies.yaml", Text: policies}, files.File{Name: "dump.json", Text: text, AnySize: true})
			question := NewAsker().Pose(in, Options{})
			want, wantProblems := told(NewAsker().Answer(question), 0)

			var got []string
			requests := 0
			batches := question.Batches()
			for _, answer := range Each(batches, (*Asker).Answer) {
				lines, problems := told(answer, requests)
				if !slices.Equal(problems, wantProblems) {
					t.Errorf("after %d requests the problems are\n%s\nwant\n%s", requests, problems, wantProblems)
				}
				got = append(got, lines...)
				requests += len(answer.Report.Requests)
			}
			if len(batches) != 3 || requests != 61 || len(got) != len(want) {
				t.Fatalf("%d batches have %d requests and %d of %d results", len(batches), requests, len(got), len(want))
			}
			for i := range want {
				if got[i] != want[i] {
					t.Fatalf("got\n%s\nwant\n%s", got[i], want[i])
				}
			}
			all := strings.Join(got, "\n")
			if strings.Contains(all, "hunter2") || strings.Count(all, `"status":"fail"`) != 2 {
				t.Errorf("want no secret, and pod-57 and the Widget to fail:\n%s", all)
			}
		})
	}
}
