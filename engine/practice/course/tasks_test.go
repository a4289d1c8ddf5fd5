package course

import (
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/practice"
	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

func TestTasksRejectMutantsOfTheirSolutions(t *testing.T) {
	err := readFolder("lessons", func(topic string, file *lessonFile) {
		t.Run("lesson/"+topic, func(t *testing.T) {
			assertRejectsMutants(t, file.lesson(topic).Task.Solution, file.Task.Requests)
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	err = readFolder("challenges", func(id string, file *challengeFile) {
		t.Run("challenge/"+id, func(t *testing.T) {
			assertRejectsMutants(t, file.challenge(id).Task.Solution, file.Task.Requests)
		})
	})
	if err != nil {
		t.Fatal(err)
	}
}

// A mutant may pass only if it is equivalent: it treats every neighbour of the task's requests as
// the solution does.
func assertRejectsMutants(t *testing.T, solution report.Scenario, requests []sketch.Request) {
	t.Helper()
	asked, probes := cases(requests), cases(neighbours(requests))
	want := treatments(solution, probes)
	all := mutants(t, solution.Policy)
	assertMeets(t, solution.WithText(report.SourcePolicy, all[0].policy), asked)
	for _, m := range all[1:] {
		scenario := solution.WithText(report.SourcePolicy, m.policy)
		if slices.ContainsFunc(mark(scenario, asked), func(m practice.Mark) bool { return !m.Met }) {
			continue
		}
		got := treatments(scenario, probes)
		if slices.Equal(got, want) {
			t.Logf("equivalent: %s", m.change)
		}
		for i := range got {
			if got[i] != want[i] {
				t.Errorf("passes with %s\nThis would catch it, with want: %s. %s", m.change, want[i], probes[i].Title)
				break
			}
		}
	}
}

// treatments gives each case's outcome, and does not tell one way of being spared from another.
func treatments(scenario report.Scenario, probes []practice.Case) []string {
	outcomes := make([]string, len(probes))
	for i, m := range mark(scenario, probes) {
		if outcomes[i] = practice.Spared; !m.Met && m.Result != nil {
			outcomes[i] = string(m.Result.Outcome)
		}
	}
	return outcomes
}

// neighbours differ from one of the requests in one respect, which is taken from another of them
// or from a stranger. Each wants to be spared.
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
					seen[key], near.Want = true, practice.Spared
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
			r.Do = operation + " " + kind + " " + namespace + "/" + name
			if operation != "UPDATE" {
				r.OldLabels = yaml.Node{}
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
	return all
}

// doWords are the operation, the kind, the namespace and the name.
func doWords(request sketch.Request) [4]string {
	words := strings.Fields(request.Do)
	slash := strings.Index(words[2], "/")
	return [4]string{words[0], words[1], words[2][:max(slash, 0)], words[2][slash+1:]}
}
