package diff

import (
	"fmt"
	"slices"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/engine"
	"whymatch/engine/report"
)

// question is both sides, and what may be printed of them.
type question struct {
	real, printable [2]input.Input
	holdsSecrets    bool
	// batches have the given requests.
	batches []answer.Question
	options engine.Options
}

// pose looks for secrets in both sides at once, so that a value which has changed gets two placeholders.
func (o *options) pose(in given) question {
	sources := []report.Source{report.SourcePolicy, report.SourceCluster}
	textsOf := func(source report.Source) []string {
		return []string{in.sides[before].Scenario.Text(source), in.sides[after].Scenario.Text(source)}
	}
	both := in.sides[after]
	for _, source := range sources {
		both.Scenario = both.Scenario.WithText(source, answer.Join(textsOf(source)...))
	}
	posed := answer.NewAsker().Pose(both, o.Options)
	q := question{real: in.sides, printable: in.sides, holdsSecrets: posed.HoldsSecrets(), options: o.Options.Options}
	for _, source := range sources {
		for i, text := range answer.Split(posed.Printable.Scenario.Text(source), textsOf(source)...) {
			q.printable[i].Scenario = q.printable[i].Scenario.WithText(source, text)
		}
	}
	for i := range q.printable {
		q.printable[i].Scenario.Request = posed.Printable.Scenario.Request
	}
	if posed.Real.Scenario.Request != "" {
		posed.Real = q.real[after]
		posed.Printable = q.printable[after]
		q.batches = posed.Batches()
		q.options.Run = q.batches[0].Options.Run
	}
	if len(q.batches) == 1 {
		q.options.Run = answer.NewAsker().Engine.Survey(posed.Real.Scenario)
	}
	return q
}

func (q question) hasPlainSides() bool {
	isPlain := func(i int) bool {
		truth, told := q.real[i].Scenario, q.printable[i].Scenario
		return truth.Policy == told.Policy && truth.Cluster == told.Cluster
	}
	return isPlain(before) && isPlain(after)
}

// concealed gives what the real texts show in the words that the texts with placeholders get, where those show the same.
func concealed(truth, told report.Comparison) report.Comparison {
	for i, change := range truth.Policies {
		truth.Policies[i].Remark.Text = report.Code(change.Policy) + " is " + string(change.Event) + ". " + answer.RestsOnSecret
		for _, other := range told.Policies {
			if other.Event == change.Event && other.Policy == change.Policy && isSamePlace(other.Remark, change.Remark) {
				truth.Policies[i] = other
			}
		}
	}
	for i, gap := range truth.Gaps {
		truth.Gaps[i].Text = "Something here was not explored. " + answer.RestsOnSecret
		if found := slices.IndexFunc(told.Gaps, func(other report.Remark) bool { return isSamePlace(other, gap) }); found >= 0 {
			truth.Gaps[i] = told.Gaps[found]
			told.Gaps = slices.Delete(told.Gaps, found, found+1)
		}
	}
	for i, difference := range truth.Differences {
		truth.Differences[i] = verdictsOnly(difference)
		course := courseOf(difference)
		if found := slices.IndexFunc(told.Differences, func(other report.Difference) bool { return courseOf(other) == course }); found >= 0 {
			truth.Differences[i] = told.Differences[found]
			told.Differences = slices.Delete(told.Differences, found, found+1)
		}
	}
	return truth
}

func isSamePlace(a, b report.Remark) bool { return a.Side == b.Side && a.At.Line == b.At.Line }

// courseOf is equal for two differences that have the same verdicts, at the same lines.
func courseOf(d report.Difference) string {
	course := []any{d.Request.At.Line, d.Request.Operation, d.Request.Kind, d.Aspects, d.Old.Decision, d.New.Decision, len(d.Objects)}
	for _, r := range d.Rules {
		for _, a := range []report.RuleAnswer{r.Old, r.New} {
			course = append(course, a.Policy, a.Rule, a.Outcome, a.Status, a.Effect, a.At.Line)
		}
	}
	return fmt.Sprint(course)
}

// verdictsOnly names the fields one by one, so that a new one stays out until it is known to be safe.
func verdictsOnly(d report.Difference) report.Difference {
	request := d.Request
	brief := report.Difference{
		Request: report.RequestInfo{Title: request.Operation + " " + request.Kind, Operation: request.Operation, Kind: request.Kind, At: request.At},
		Aspects: d.Aspects, Old: report.Ending{Decision: d.Old.Decision}, New: report.Ending{Decision: d.New.Decision}, Rules: []report.RuleDifference{},
	}
	if d.Derived != nil {
		brief.Derived = &report.Derivation{Scope: []string{"Requests that rest on a secret"}}
	}
	answerOf := func(a report.RuleAnswer) report.RuleAnswer {
		return report.RuleAnswer{
			PolicyKind: a.PolicyKind, Policy: a.Policy, Rule: a.Rule, Outcome: a.Outcome, Status: a.Status, Action: a.Action, Effect: a.Effect,
			Reason: answer.RestsOnSecret, At: a.At,
		}
	}
	for _, r := range d.Rules {
		brief.Rules = append(brief.Rules, report.RuleDifference{Old: answerOf(r.Old), New: answerOf(r.New)})
	}
	if d.Objects != nil {
		brief.Objects = []report.ObjectDifference{{Title: "An object turns out differently, and is left out because it rests on a secret", Diff: []report.DiffLine{}}}
	}
	return brief
}
