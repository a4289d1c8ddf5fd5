package admission

import (
	"cmp"
	"slices"
	"strconv"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// noteArbitraryOrder takes the way again with each webhook's policies in the opposite order, which
// Kyverno may as well choose, and says what turns out differently.
func (w *way) noteArbitraryOrder(beforeMutations *request.Request, decided *report.Admission) {
	webhooks := w.mutatingWebhooks()
	if !w.hasRivals(webhooks) {
		return
	}
	for _, webhook := range webhooks {
		slices.Reverse(webhook.policies)
		w.putNamespacedLast(webhook.policies)
	}
	other := newWay(w.rules, beforeMutations, w.state.Evaluation)
	other.mutate(webhooks)
	other.finish()
	isSameObject := yamlnode.Compare(w.state.Request.Object, other.state.Request.Object) == nil
	if isSameObject && !w.differsInMutations(other) {
		return
	}
	effect := "the object turns out differently"
	if isSameObject {
		effect = "the object is the same, and other rules make it so"
	}
	// Without traces no result takes a note, so the other rules need not run again.
	if w.state.Explain {
		other.validate()
		if decision := other.decide().Decision; decision != decided.Decision {
			effect = "the decision is " + report.Code(string(decision))
		}
		other.trigger()
	}
	lead := "Kyverno runs mutating policies in an arbitrary order; here they run in the order of the text. In the opposite order "
	rivals := report.Join(w.rivalsOf(other), "and")
	decided.Notes = append(decided.Notes, report.Note{Code: codeArbitraryOrder, Text: lead + "of " + rivals + ", " + effect + "."})
	for i := range w.results {
		if answer := answerOf(&other.results[i]); answer != answerOf(&w.results[i]) {
			addNote(&w.results[i], codeArbitraryOrder, lead+"this rule gives "+report.Code(answer)+".")
		}
	}
}

const codeArbitraryOrder = "arbitrary-order"

// hasRivals reports whether some policy takes up the object, in a webhook that runs another too.
// One that skips it counts, since it may not with the other type of numbers.
func (w *way) hasRivals(webhooks []mutatingWebhook) bool {
	return slices.ContainsFunc(webhooks, func(webhook mutatingWebhook) bool {
		return len(webhook.policies) > 1 && slices.ContainsFunc(slices.Concat(webhook.policies...), func(i int) bool {
			result := &w.results[i]
			return affectsObject(result) || result.Outcome == report.OutcomeSkipped || result.Status == report.StatusSkip
		})
	})
}

func affectsObject(mutation *report.Result) bool {
	return mutation.Status == report.StatusPass || mutation.Status == report.StatusError
}

func (w *way) differsInMutations(other *way) bool {
	for i, r := range w.rules {
		if isMutation(r.Definition) && answerOf(&w.results[i]) != answerOf(&other.results[i]) {
			return true
		}
	}
	return false
}

func answerOf(result *report.Result) string {
	return cmp.Or(string(result.Status), string(result.Outcome))
}

// A note names at most this many policies.
const mostRivals = 4

// rivalsOf names the policies that change the object in either order, or whose results differ.
func (w *way) rivalsOf(other *way) (names []string) {
	for i, r := range w.rules {
		takesPart := affectsObject(&w.results[i]) || answerOf(&w.results[i]) != answerOf(&other.results[i])
		if name := report.Code(r.Info.Policy); isMutation(r.Definition) && takesPart && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > mostRivals {
		return append(names[:mostRivals-1], strconv.Itoa(len(names)-mostRivals+1)+" more")
	}
	return names
}
