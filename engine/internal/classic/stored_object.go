package classic

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// After each rule that matches, and after each mutating policy, Kyverno stores its own copy of the
// object as `request.object`. That copy has integers where the request had floats.
// Kyverno: invokeRuleHandler in pkg/engine/engine.go, and applyMutations in pkg/webhooks/resource/mutation.

func (s *selection) findStoredObject(earlier []rule.Finding) {
	ruleType := s.listed.Type()
	if s.stages.Stopped() || s.AsWritten || s.Request.Background || ruleType != policy.Mutate && ruleType != policy.Validate {
		return
	}
	for _, f := range earlier {
		if s.runsWith(f.Rule.Definition) {
			s.storedBy = f.Rule
			return
		}
	}
}

// storedObject is nil while `request.object` is the request's own. The copy always has the request's
// namespace, even for a kind without metadata.
func (s *selection) storedObject() *yamlnode.Node {
	object := s.Request.Object
	switch {
	case s.storedBy == nil || object.IsNull() || s.Request.LacksObject:
		return nil
	case !object.Has("metadata") && s.Request.Namespace.Str() != "":
		return object.With("metadata", yamlnode.Object("namespace", s.Request.Namespace))
	}
	return object
}

// noteStoredObject judges the rule again as if it stood first, and says so if the answer is another.
func (s *selection) noteStoredObject(earlier []rule.Finding, effect rule.Effect) {
	if !s.Explain || s.storedBy == nil || !s.scope.IsUsed() || effect.Step.Limit() != nil {
		return
	}
	first := *s
	first.storedBy = nil
	first.stages = &rule.Stages{}
	first.conditions()
	var firstEffect rule.Effect
	if !first.stages.Stopped() {
		firstEffect = first.runBody(earlier)
	}
	answer := report.Code(string(first.stages.Outcome) + string(firstEffect.Status))
	if first.stages.Outcome == s.stages.Outcome && firstEffect.Status == effect.Status {
		if yamlnode.Compare(firstEffect.Object, effect.Object) == nil {
			return
		}
		answer = "another object"
	}
	earlierOne := "the rule " + report.Code(s.storedBy.Definition.Name)
	if s.storedBy.Document != s.Document {
		earlierOne = "the policy " + report.Code(s.storedBy.Info.Policy)
	}
	text := "Standing first, this rule would give " + answer + ". After " + earlierOne + ", `request.object` is Kyverno's own copy, which has "
	if s.Request.Object.Has("metadata") {
		text += "integers instead of floats. JMESPath's comparisons and functions do not take them for numbers, and lists compare by type. `to_number(to_string(…))` makes a number of one."
	} else {
		text += "a `metadata.namespace`."
	}
	s.stages.Note("stored-object", s.storedBy.Info.At, text)
}
