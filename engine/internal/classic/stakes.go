package classic

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
)

// Stakes implements rule.Logic. Kyverno: BlockRequest in pkg/utils/engine/response.go, and the
// handlers in pkg/webhooks/resource.
func (l *logic) Stakes(s *rule.State) rule.Stakes {
	definition := l.definition
	stakes := rule.Stakes{Webhook: l.webhooks.HookOf(l.Policy, definition.IsMutating())}
	if definition.IsTriggered() || s.Request.Background {
		return stakes
	}
	stakes.HandsOnObject = definition.Type() == policy.Mutate && l.demand.IsLookedUp(definition, s.Request)
	emitsWarnings := l.Policy.Spec.Get("emitWarning").BoolOr(false)
	switch {
	case l.isAwaited(s):
		stakes.Violation = blocksIf(l.webhooks.BlockingAction(l.Policy, definition, s.Request).Enforce)
		stakes.Error = blocksIf(stakes.Webhook.FailurePolicy == "Fail")
	case emitsWarnings:
		stakes.Violation = rule.Warns
		stakes.Error = rule.Warns
	default:
		stakes.IsDeferred = true
	}
	if emitsWarnings && definition.Type() == policy.Mutate {
		stakes.Pass = rule.Warns
	}
	if definition.Type() == policy.VerifyImages {
		l.addImageStakes(&stakes, s)
	}
	if s.Explain {
		l.addGrounds(&stakes, s)
	}
	return stakes
}

func (l *logic) isAwaited(s *rule.State) bool { return l.demand.Awaits(l.definition, s.Request) }

func blocksIf(blocks bool) rule.Consequence {
	if blocks {
		return rule.Blocks
	}
	return rule.Warns
}

// Warning implements rule.Logic.
func (l *logic) Warning(f rule.Finding) string {
	return "policy " + l.Policy.Name + "." + l.definition.Name + ": " + f.Message
}

// Denial implements rule.Logic.
func (l *logic) Denial(s *rule.State, findings []rule.Finding) string {
	if l.definition.Type() == policy.Mutate {
		return l.mutationDenial(findings)
	}
	messages := map[string]map[string]string{}
	for _, f := range findings {
		name := f.Rule.Policy.Name
		if !f.Rule.Logic.(*logic).isAwaited(s) {
			continue
		}
		if messages[name] == nil {
			messages[name] = map[string]string{}
		}
		messages[name][f.Rule.Definition.Name] = f.Message
	}
	var listed strings.Builder
	encoder := yaml.NewEncoder(&listed)
	encoder.SetIndent(2)
	_ = encoder.Encode(messages) // maps of strings can always be written
	r := s.Request
	kind := r.Kind.Kind
	if !l.Policy.MatchConditions().IsNull() {
		kind = r.Resource.Kind // evaluating them gives the object of a subresource its parent's kind
	}
	resource := kind + "/" + r.ObjectNamespace().Str() + "/" + r.Subject().Get("metadata", "name").Str()
	return "\n\nresource " + resource + " was blocked due to the following policies \n\n" + listed.String()
}

// mutationDenial names one policy, since Kyverno stops at the first that fails.
func (l *logic) mutationDenial(findings []rule.Finding) string {
	var failures []string
	for _, f := range findings {
		if f.Rule.Document == l.Document {
			failures = append(failures, f.Rule.Definition.Name+": "+f.Message)
		}
	}
	return fmt.Sprintf("mutation policy %s error: failed to apply policy %[1]s rules %v", l.Policy.Name, failures)
}
