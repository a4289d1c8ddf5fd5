// Package generation runs the body of a GeneratingPolicy.
package generation

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/internal/celpolicy/validation"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const label = "generate"

// generator runs one policy for one trigger.
type generator struct {
	*rule.State
	policy *definition.Policy
	run    *expression.Run
	// at is the entry of `generate` that is running.
	at *yamlnode.Node

	// outputs has an item for each object that has been asked for, and refusal the last that could not be written.
	outputs []output
	refusal *report.Step
	// size counts the bytes of all that has been asked for.
	size int
}

// Run returns the objects that the policy would make. Those that come before an error are made all the same.
// Kyverno: Evaluate in pkg/cel/policies/gpol/compiler/policy.go.
func Run(s *rule.State, p *definition.Policy, in expression.Input) rule.Effect {
	g := &generator{State: s, policy: p}
	step := report.Step{Kind: report.StepGenerate, Verdict: report.Yes, Want: report.Value{At: p.Spec.Nearest("generate").HeadRange()}, Notes: g.upkeep()}
	switch {
	case s.Request.LacksObject:
		step.Verdict = report.Unknown
		step.Text = request.NotLogged("the policy")
		return rule.Effect{Status: report.StatusUnknown, Label: label, Step: step}
	case s.Request.Is(kube.Delete) && !g.lists(kube.Delete) && !s.AsCLI:
		step.Kind = report.StepNoResult
		step.Verdict = report.NotRun
		step.Text = "Kyverno generates on a DELETE only if `operations` has that very word"
		return rule.Effect{Status: report.StatusNone, Label: label, Step: step}
	}
	if denied := s.TriggerDenied(s.TriggerVerb(), step.Want.At); denied != nil {
		return g.conclude(step, denied)
	}
	in.Variables = true
	in.Outside = library.Beyond(s)
	in.Outside.By = cluster.Background
	in.Outside.Generate = g.generate
	g.run = expression.NewRun(in)
	lookups, failure := g.runEntries()
	step.Children = lookups
	return g.conclude(step, failure)
}

func (g *generator) runEntries() (lookups []report.Step, failure *report.Step) {
	entries := g.policy.Spec.Get("generate").Items()
	for i, entry := range entries {
		g.at = entry.Nearest("template", "value")
		if entry.Has("template") {
			failure = g.applyTemplate(definition.TemplateOf(entry))
		} else {
			g.at = entry.Get("expression")
			_, failure = g.run.Value(g.policy.Scope.Compile(expression.Written(g.at)))
		}
		lookups = append(lookups, g.run.Outside().TakeLookups(g.at.HeadRange(), failure)...)
		if g.refusal != nil && g.refusal.Verdict == report.Unknown && failure.Limit() == nil {
			return lookups, g.refusal
		}
		if failure == nil {
			g.refusal = nil // the expression has carried on past it
			continue
		}
		if g.refusal != nil && failure.Verdict == report.Failed {
			g.refusal.Message = failure.Message
			return lookups, g.refusal
		}
		if last := len(lookups) - 1; last >= 0 && lookups[last].Verdict == report.No && isBadArgument(failure) {
			failure = &report.Step{Verdict: report.Failed, Text: lookups[last].Text + ", which is no object", Want: lookups[last].Want, Message: failure.Message, Notes: lookups[last].Notes[1:]}
		}
		title := "entry " + strconv.Itoa(i+1) + " of `generate`"
		if len(entries) == 1 {
			title = "`generate`"
		}
		return lookups, new(expression.Titled(report.StepGenerate, title, "", *failure))
	}
	return lookups, validation.BrokenAnnotation(g.policy.Spec.Get("auditAnnotations"), g.policy.Scope, g.run)
}

func isBadArgument(failure *report.Step) bool {
	return strings.HasPrefix(failure.Message, "no such overload: Apply") || strings.HasPrefix(failure.Message, "invalid arg")
}

const mostShown = 12

func (g *generator) conclude(step report.Step, failure *report.Step) rule.Effect {
	effect := rule.Effect{Status: report.StatusPass, Label: label, Message: "policy evaluated successfully"}
	step.Group = true
	step.Text = "each entry of `generate` runs in turn"
	for i, o := range g.outputs {
		if o.Object != nil {
			effect.Generated = append(effect.Generated, o.Generated)
		}
		if i < mostShown {
			o.step.Decisive = failure == nil
			step.Children = append(step.Children, o.step)
		}
	}
	if more := len(g.outputs) - mostShown; more > 0 {
		step.Children = append(step.Children, report.NotShown("objects", more))
		step.Group = failure != nil
		step.Text = "it writes " + strconv.Itoa(len(effect.Generated)) + " of " + strconv.Itoa(len(g.outputs)) + " objects"
	}
	switch {
	case failure == nil && g.outputs == nil:
		step.Text = "it asks for no object, which Kyverno still records as `pass`"
	case failure == nil:
	case failure.Verdict == report.Unknown:
		effect.Status = report.StatusUnknown
		effect.Message = ""
	default:
		effect.Status = report.StatusError
		effect.Message = "failed to evaluate policy: " + failure.Cause()
	}
	if failure != nil {
		step.Verdict = failure.Verdict
		step.Children = append(step.Children, report.Decisive(*failure))
	}
	effect.Step = step
	return effect
}

// lists reports whether an entry of resourceRules names an operation.
func (g *generator) lists(operation string) bool {
	return slices.ContainsFunc(g.policy.Written().Resources.Items(), func(entry *yamlnode.Node) bool {
		return slices.Contains(entry.Get("operations").Strings(), operation)
	})
}

// upkeep says what happens beyond this request. Kyverno: Generate in pkg/webhooks/resource/gpol/handler.go.
func (g *generator) upkeep() []report.Note {
	p := g.policy
	named := func(name string) rule.Switch { return rule.Switch{Name: name, Value: p.Switch(name)} }
	at := p.Spec.Nearest("evaluation").HeadRange()
	notes := rule.Upkeep{
		Existing: named("generateExisting"), Synchronize: named("synchronize"), Orphan: named("orphanDownstreamOnPolicyDelete"),
		Follows: "the policy", At: at,
		// Kyverno: RemoveWatchersForPolicy in pkg/background/gpol/dynamic_watcher.go.
		Caveat: "A copy of an object from the cluster stays.",
	}.Notes()
	add := func(code, text string) {
		notes = append(notes, report.Note{Code: code, At: p.Written().Resources.HeadRange(), Text: text})
	}
	switch isSynchronized := p.Switch("synchronize").BoolOr(false); {
	case !isSynchronized && (g.lists(kube.Update) || g.lists("*")):
		add("generate-on-update", "An UPDATE of the trigger still runs the policy again, which overwrites the objects that it has made and brings back deleted ones.")
	case !isSynchronized:
		add("generate-on-update", "`operations` lacks UPDATE, so an update of the trigger generates nothing.")
	case g.lists(kube.Delete):
		add("generate-on-delete", "`operations` has DELETE, so deleting the trigger generates, and deletes nothing in spite of `synchronize`.")
	}
	return notes
}
