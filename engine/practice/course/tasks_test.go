package course

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/practice"
	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

func TestTasksRejectMutantsOfTheirSolutions(t *testing.T) {
	err := readFolder("lessons", func(topic string, file *lessonFile) {
		t.Run("lesson/"+topic, func(t *testing.T) {
			lesson := file.lesson(topic)
			assertRejectsMutants(t, lesson.Exhibit.Scenario, &lesson.Task, file.Task.Requests)
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	err = readFolder("challenges", func(id string, file *challengeFile) {
		t.Run("challenge/"+id, func(t *testing.T) {
			challenge := file.challenge(id)
			assertRejectsMutants(t, challenge.Start, &challenge.Task, file.Task.Requests)
		})
	})
	if err != nil {
		t.Fatal(err)
	}
}

// A mutant may pass only if it is equivalent: it treats every neighbour of the task's requests as
// the solution does.
func assertRejectsMutants(t *testing.T, start report.Scenario, task *Task, requests []sketch.Request) {
	t.Helper()
	probes := practice.Cases(neighbours(requests))
	want := sync.OnceValue(func() []string { return treatments(task.Solution, probes, task.Cases) })
	all := mutants(t, start.Policy, task)
	assertMeets(t, task.Solution.WithText(report.SourcePolicy, all[0].policy), task.Cases)
	for _, m := range all[1:] {
		scenario := task.Solution.WithText(report.SourcePolicy, m.policy)
		if slices.ContainsFunc(mark(scenario, task.Cases), func(m practice.Mark) bool { return !m.Met }) {
			continue
		}
		got := treatments(scenario, probes, task.Cases)
		if slices.Equal(got, want()) {
			t.Logf("equivalent: %s", m.change)
		}
		for i := range got {
			if got[i] != want()[i] {
				t.Errorf("passes with %s\nThis would catch it: %s\nIt gets %s, and should get %s", m.change, probes[i].Title, got[i], want()[i])
				break
			}
		}
	}
}

// treatments says what becomes of each probe, in those respects that the task asks about.
func treatments(scenario report.Scenario, probes, asked []practice.Case) []string {
	asksForReports := slices.ContainsFunc(asked, func(c practice.Case) bool { return c.Want.Reported != "" })
	answer, _ := judge(practice.WithCases(scenario, probes), asksForReports) // this judge never fails
	all := make([]string, len(probes))
	for i := range probes {
		fate, found := practice.FateOf(&answer, i, probes[i].Want.Of)
		respects := map[string]any{}
		for j := range asked {
			if found {
				addRespects(respects, fate, &asked[j].Want)
			}
		}
		all[i] = fmt.Sprint(respects)
	}
	return all
}

// addRespects does not tell one way of being spared from another.
func addRespects(respects map[string]any, fate practice.Fate, want *practice.Want) {
	if want.Outcome != "" {
		if respects["outcome"] = fate.Result.Outcome; fate.IsSpared() {
			respects["outcome"] = practice.Spared
		}
	}
	if want.Decision != "" {
		respects["decision"] = fate.Admission.Decision
	}
	if want.Status != "" {
		respects["status"] = fate.Status()
	}
	if want.Reported != "" {
		respects["reported"] = fate.Reported()
	}
	if want.Warned != nil {
		respects["warned"] = len(fate.Admission.Warnings) > 0
	}
	for _, value := range want.Has {
		respects[value.Path] = practice.ValueAt(fate.Admission.Object, value.Path)
	}
	if want.Makes != nil {
		respects["makes"] = fate.Made()
	}
}

// neighbours differ from one of the requests in one respect, which is taken from another of them
// or from a stranger.
func neighbours(requests []sketch.Request) []sketch.Request {
	donors := append(slices.Clone(requests),
		sketch.Request{Do: "CREATE Role elsewhere/other", By: "stranger", Replicas: "0", CPU: "1"},
		sketch.Request{Do: "UPDATE Pod elsewhere/other", By: "elsewhere/stranger", Replicas: "100"},
		sketch.Request{Do: "DELETE DaemonSet elsewhere/other"},
		sketch.Request{Do: "CONNECT Pod/portforward elsewhere/other"},
	)
	var all []sketch.Request
	seen := map[string]bool{}
	for _, request := range requests {
		for _, donor := range donors {
			for _, near := range crossings(request, donor) {
				if key := near.Text() + near.Of; !seen[key] {
					seen[key] = true
					all = append(all, near)
				}
			}
		}
	}
	return all
}

func crossings(request, donor sketch.Request) []sketch.Request {
	var all []sketch.Request
	vary := func(change func(*sketch.Request)) {
		near := request
		change(&near)
		all = append(all, near)
	}
	do := func(operation, kind, namespace, name string) {
		vary(func(r *sketch.Request) {
			if kind != doWords(request)[1] {
				r.Content, r.OldContent = yaml.Node{}, yaml.Node{}
			}
			r.Do = operation + " " + kind + " " + namespace + "/" + name
			if operation != "UPDATE" {
				r.OldLabels, r.OldPod, r.OldContent = yaml.Node{}, yaml.Node{}, yaml.Node{}
			}
		})
	}
	own, other := doWords(request), doWords(donor)
	// A subresource comes with its operation.
	if strings.Contains(own[1]+other[1], "/") {
		do(other[0], other[1], own[2], own[3])
	} else {
		do(other[0], own[1], own[2], own[3])
		do(own[0], other[1], own[2], own[3])
	}
	do(own[0], own[1], other[2], own[3])
	do(own[0], own[1], own[2], other[3])
	vary(func(r *sketch.Request) {
		r.By, r.Groups, r.Roles, r.ClusterRoles = donor.By, donor.Groups, donor.Roles, donor.ClusterRoles
	})
	vary(func(r *sketch.Request) { r.Labels, r.Annotations = donor.Labels, donor.Annotations })
	vary(func(r *sketch.Request) { r.NamespaceLabels = donor.NamespaceLabels })
	vary(func(r *sketch.Request) { r.Replicas, r.CPU, r.Type = donor.Replicas, donor.CPU, donor.Type })
	vary(func(r *sketch.Request) { r.Image, r.Pod = donor.Image, donor.Pod })
	return all
}

// doWords are the operation, the kind, the namespace and the name.
func doWords(request sketch.Request) [4]string {
	words := strings.Fields(request.Do)
	slash := strings.Index(words[2], "/")
	return [4]string{words[0], words[1], words[2][:max(slash, 0)], words[2][slash+1:]}
}
