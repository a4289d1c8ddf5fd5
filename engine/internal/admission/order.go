package admission

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

const (
	codeArbitraryOrder = "arbitrary-order"
	// With at most this many rivals, each gets its turn as the first and as the last.
	mostRotated = 6
	// A note names at most this many policies.
	mostNamed = 4
)

// noteArbitraryOrder takes the way again with the policies in other orders, which Kyverno may as
// well choose, and says what turns out differently.
func (w *way) noteArbitraryOrder(beforeMutations *request.Request, decided *report.Admission) {
	other, webhooks := w.mostDifferentOrder(beforeMutations)
	if other == nil {
		return
	}
	other.validate()
	decision := other.decide().Decision
	other.trigger(&report.Admission{})

	change := yamlnode.Compare(w.state.Request.Object, other.state.Request.Object)
	effect := "the object turns out differently"
	if decision != decided.Decision {
		effect = "the decision is " + report.Code(string(decision))
	} else if change == nil {
		effect = "the rules give other results, and the same object"
	}
	lead := "Kyverno runs mutating policies in an arbitrary order; here they run in the order of the text. With " + w.rivalsIn(other, webhooks, change) + ", "
	decided.Notes = append(decided.Notes, report.Note{Code: codeArbitraryOrder, Text: lead + effect + "."})
	for i := range w.results {
		if w.differsAt(other, i) {
			addNote(&w.results[i], codeArbitraryOrder, lead+"this rule gives "+report.Code(answerOf(&other.results[i]))+".")
		}
	}
}

// mostDifferentOrder returns the first way that ends in another object, or else one on which a
// mutation has another result, or nil.
func (w *way) mostDifferentOrder(beforeMutations *request.Request) (found *way, order []mutatingWebhook) {
	for _, webhooks := range w.otherOrders() {
		other := newWay(w.rules, beforeMutations, w.state.Evaluation)
		other.mutate(webhooks)
		other.finish()
		if yamlnode.Compare(w.state.Request.Object, other.state.Request.Object) != nil {
			return other, webhooks
		}
		for i, r := range w.rules {
			if found == nil && isMutation(r.Definition) && w.differsAt(other, i) {
				found = other
				order = webhooks
			}
		}
	}
	return found, order
}

// otherOrders are the opposite one, and those that start at another of a few rivals.
func (w *way) otherOrders() (orders [][]mutatingWebhook) {
	if w.isPastLimit {
		return nil
	}
	webhooks := w.mutatingWebhooks()
	add := func(position int, policies [][]int) {
		w.putNamespacedLast(policies)
		order := slices.Clone(webhooks)
		order[position].policies = policies
		orders = append(orders, order)
	}
	for position, webhook := range webhooks {
		if !w.hasRivals(webhook) {
			continue
		}
		opposite := slices.Clone(webhook.policies)
		slices.Reverse(opposite)
		add(position, opposite)
		var starts []int
		for i, policy := range webhook.policies {
			if slices.ContainsFunc(policy, func(rule int) bool { return w.isInReach[rule] }) {
				starts = append(starts, i)
			}
		}
		if len(starts) > 2 && len(starts) <= mostRotated {
			for _, start := range starts[1:] {
				add(position, slices.Concat(webhook.policies[start:], webhook.policies[:start]))
			}
		}
	}
	return orders
}

// hasRivals reports whether some policy takes up the object, in a webhook that runs another too.
// One that skips it counts, since it may not with the other type of numbers.
func (w *way) hasRivals(webhook mutatingWebhook) bool {
	return len(webhook.policies) > 1 && slices.ContainsFunc(slices.Concat(webhook.policies...), func(i int) bool {
		result := &w.results[i]
		return result.Outcome == report.OutcomeSkipped || slices.Contains([]report.Status{report.StatusPass, report.StatusError, report.StatusSkip}, result.Status)
	})
}

func (w *way) differsAt(other *way, position int) bool {
	return answerOf(&w.results[position]) != answerOf(&other.results[position])
}

func answerOf(result *report.Result) string {
	return cmp.Or(string(result.Status), string(result.Outcome))
}

// rivalsIn reads "`b` before `a`". It names, in the other order, the policies whose results differ
// and those that wrote a value which differs.
func (w *way) rivalsIn(other *way, webhooks []mutatingWebhook, change *yamlnode.Change) string {
	wrote := map[int]bool{}
	markWriters(change, wrote)
	var names []string
	for _, webhook := range webhooks {
		for _, i := range slices.Concat(webhook.policies...) {
			name := report.Code(w.rules[i].Info.Policy)
			if (wrote[w.rules[i].Index] || w.differsAt(other, i)) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	switch {
	case len(names) == 0:
		return "another order"
	case len(names) == 1:
		return names[0] + " in another place"
	case len(names) > mostNamed:
		return strings.Join(names[:mostNamed-1], " before ") + " before " + strconv.Itoa(len(names)-mostNamed+1) + " more"
	}
	return strings.Join(names, " before ")
}

func markWriters(change *yamlnode.Change, wrote map[int]bool) {
	if change == nil {
		return
	}
	for _, inner := range change.Inside {
		markWriters(inner, wrote)
	}
	if change.Inside != nil {
		return
	}
	mark := func(n *yamlnode.Node) {
		if origin := n.Origin(); origin != nil && origin.By.RuleIndex != nil {
			wrote[*origin.By.RuleIndex] = true
		}
	}
	change.Before.Walk(mark)
	change.After.Walk(mark)
}
