// Package exception decides whether a PolicyException covers a rule of a ClusterPolicy or a Policy.
// Kyverno: pkg/engine/utils/exceptions.go.
package exception

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/match"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Index finds exceptions by the name of a policy, without its namespace, so that it finds those
// that get the namespace wrong too.
type Index map[string][]*rule.Document

// Add lists an exception under each policy that it names.
func (index Index) Add(e *rule.Document) {
	for _, entry := range e.Exception.Spec.Get("exceptions").Items() {
		name := bareName(entry.Get("policyName").Str())
		if known := index[name]; len(known) == 0 || known[len(known)-1] != e {
			index[name] = append(known, e)
		}
	}
}

// Names reports whether any exception has the policy's name.
func (index Index) Names(p *policy.Policy) bool { return len(index[p.Name]) > 0 }

func bareName(key string) string { return key[strings.IndexByte(key, '/')+1:] }

// Question is one rule against one request.
type Question struct {
	*rule.State
	Policy  *policy.Policy
	Rule    *policy.Rule
	Checker *match.Checker
	Scope   *condition.Scope
}

// controllers are those that look at exceptions for the rule. A triggered rule passes two.
func (q Question) controllers() []cluster.Controller {
	switch {
	case q.Request.Background:
		return []cluster.Controller{cluster.Reports}
	case q.Rule.IsTriggered():
		return []cluster.Controller{cluster.Admission, cluster.Background}
	}
	return []cluster.Controller{cluster.Admission}
}

// Answer is what the exceptions make of a question.
type Answer struct {
	// Step is nil if no exception names the policy. Yes means that one covers the request.
	Step *report.Step
	// Pardoning are those that select the request and list controls of the rule's `podSecurity`.
	Pardoning []*policy.Exception
	// Doubt is the check of one more such exception, if that cannot be told.
	Doubt *report.Step
}

// Check holds each exception that names the policy against the request.
func (index Index) Check(q Question) (answer Answer) {
	var checks []report.Step
	for _, e := range index[q.Policy.Name] {
		check := q.check(e)
		if ignored := q.Gate.Ignores(e.Exception, q.controllers()...); ignored != nil {
			check = q.Gate.Overrule(check, e.Exception, ignored, q.Explain)
		}
		if e.Exception.Spec.Get("podSecurity").Len() > 0 && q.Rule.Node.Get("validate", "podSecurity").Len() > 0 {
			check = answer.takeControls(e.Exception, check)
		}
		checks = append(checks, check)
	}
	if len(checks) > 0 {
		answer.Step = anyOf(checks)
	}
	return answer
}

// takeControls leaves the rule running: an exception that lists controls has its say in the body.
func (answer *Answer) takeControls(e *policy.Exception, check report.Step) report.Step {
	switch check.Verdict {
	case report.Yes:
		answer.Pardoning = append(answer.Pardoning, e)
	case report.Unknown:
		answer.Doubt = &check
	default:
		return check
	}
	return report.Step{
		Kind: report.StepException, Verdict: report.No, Want: report.Value{At: e.Spec.Get("podSecurity").HeadRange()}, Children: check.Children,
		Text: "the exception " + report.Code(e.Key()) + " pardons only the controls that it lists, so the rule still runs",
	}
}

func anyOf(checks []report.Step) *report.Step {
	step := report.Any(report.StepExceptions, "one exception must cover it", report.Range{}, checks...)
	// Kyverno evaluates them all, so one that cannot be told decides even beside one that covers.
	for _, verdict := range []report.Verdict{report.Failed, report.Unknown} {
		if slices.ContainsFunc(checks, func(check report.Step) bool { return check.Verdict == verdict }) {
			step.Verdict = verdict
		}
	}
	for i := range step.Children {
		step.Children[i].Decisive = step.Children[i].Verdict == step.Verdict
	}
	return &step
}

func (q Question) check(e *rule.Document) report.Step {
	name := "the exception " + report.Code(e.Exception.Key())
	at := e.Root.Nearest("metadata", "name").Range()
	if e.Refused {
		text := name + " is refused when it is applied, so it covers nothing"
		return report.Step{Kind: report.StepException, Verdict: report.No, Text: text, Want: report.Value{At: at},
			Notes: []report.Note{{Code: "exception-refused", Text: report.Sentence(text), At: at}}}
	}
	checks := []report.Step{q.names(e), q.Checker.Exception(e.Exception)}
	selects := checks[1].Holds()
	if checks[0].Holds() && selects && e.Exception.Spec.Has("conditions") {
		checks = append(checks, q.Scope.CheckException(e.Exception.Spec.Get("conditions")))
	}
	step := report.All(report.StepException, name+" must name the rule and select the request", at, checks...)
	switch {
	case step.Holds():
		step.Group = false
		step.Text = name + " covers it"
		step.Want.At = checks[0].Want.At
	case step.Verdict == report.No && (checks[0].Holds() || selects):
		step.Notes = []report.Note{nearMiss(name, &step)}
	default:
		step.Children[0].Notes = nil // an exception for something else altogether needs no remedy
	}
	return step
}

func nearMiss(name string, step *report.Step) report.Note {
	reason := step.Reasons()[0]
	note := report.Note{Code: "exception-near-miss", At: reason.Want.At, Text: report.Sentence(name + " comes close, but " + reason.Text)}
	for _, remedy := range reason.Notes {
		note.Fixes = append(note.Fixes, remedy.Fixes...)
	}
	reason.Notes = nil
	return note
}

func (q Question) names(e *rule.Document) report.Step {
	ruleName := q.Rule.Name
	key := q.Policy.Key()
	step := report.Step{Kind: report.StepRuleNames, Verdict: report.No, Got: q.Rule.Node.Get("name").Located(ruleName)}
	remedy := func(verb, object string, edits []report.Edit) []report.Note {
		return []report.Note{{Code: "exception-near-miss", Text: report.Sentence(step.Text), Fixes: report.Fixes(verb, object, edits)}}
	}
	var lists []*yamlnode.Node
	for _, entry := range e.Exception.Spec.Get("exceptions").Items() {
		switch written := entry.Get("policyName"); {
		case written.Str() == key:
			lists = append(lists, entry.Get("ruleNames"))
		case bareName(written.Str()) == q.Policy.Name:
			step.Want = written.Located(written.Str())
			step.Text = "its `policyName` is " + report.Code(written.Str()) + ", and must be exactly " + report.Code(key)
			step.Notes = remedy("Write", key, edit.Replace(written, key))
		}
	}
	for _, list := range lists {
		step.Want = list.Located(report.List(list.Strings()))
		step.Notes = nil
		if i := kube.FirstMatch(list.Strings(), ruleName); i >= 0 {
			step.Verdict = report.Yes
			step.Want.At = list.Items()[i].Range()
			step.Text = "it names the rule " + report.Code(ruleName)
			return step
		}
		step.Text = "its `ruleNames` " + report.Code(step.Want.Text) + " do not have " + report.Code(ruleName)
		if origin := q.Rule.Origin; origin != nil && kube.FirstMatch(list.Strings(), origin.Name) >= 0 {
			step.Text = "it names " + report.Code(origin.Name) + " and not its generated rule " + report.Code(ruleName)
		}
		step.Notes = remedy("Add", ruleName+" to ruleNames", edit.Append(list, ruleName))
	}
	return step
}
