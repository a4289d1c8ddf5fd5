package body

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// The messages of violations, as Kyverno prints them.

func (v *validation) written() *yamlnode.Node { return v.Rule.Node.Get("validate", "message") }

// resolveMessage returns nil if a variable fails. One that needs outside data stays as it is written.
func (v *validation) resolveMessage(message *yamlnode.Node) *yamlnode.Node {
	resolved := v.Scope.Resolve(message)
	if resolved.Failure != nil && resolved.Failure.Verdict == report.Unknown {
		return message
	}
	return resolved.Node
}

func (v *validation) denyMessage(ofConditions string) string {
	parts := slices.DeleteFunc([]string{v.written().Str(), ofConditions}, func(part string) bool { return part == "" })
	if len(parts) == 0 {
		return "validation error: rule " + v.Rule.Name + " failed"
	}
	switch message := v.resolveMessage(v.written().Derive(strings.Join(parts, "; "))); {
	case message == nil:
		return ofConditions
	case message.Kind() == yamlnode.String:
		return message.Str()
	}
	return "the produced message didn't resolve to a string, check your policy definition."
}

func (v *validation) withPatternMessage(effect rule.Effect, result *pattern.Result) rule.Effect {
	if path := result.Path(); path != "" {
		return v.withMessage(effect, "rule "+v.Rule.Name+" failed at path "+path, result.Message)
	}
	return v.withMessage(effect, "rule "+v.Rule.Name+" execution error: "+result.Message(), result.Message)
}

func (v *validation) withAnyPatternMessage(effect rule.Effect, failures string) rule.Effect {
	return v.withMessage(effect, failures, func() string { return failures })
}

// withMessage puts the rule's message before what has failed. The cause replaces both if the message fails.
func (v *validation) withMessage(effect rule.Effect, failed string, cause func() string) rule.Effect {
	const lead = "validation error: "
	if v.written().Str() == "" {
		effect.Message = lead + failed
		return effect
	}
	switch message := v.resolveMessage(v.written()); {
	case message == nil:
		effect.Message = lead + "variables substitution error in rule " + v.Rule.Name + " execution error: " + cause()
	case message.Kind() == yamlnode.String:
		effect.Message = lead + strings.TrimSuffix(message.Str(), ".") + ". " + failed
	default:
		return broken(report.Step{
			Kind: report.StepVariable, Verdict: report.Failed, Want: report.Value{At: v.written().Range()}, Children: []report.Step{effect.Step},
			Text: "the pattern does not fit, and Kyverno panics because `message` comes to " + message.Kind().String(),
		}, "panic")
	}
	return effect
}
