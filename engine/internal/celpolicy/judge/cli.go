package judge

import (
	"slices"

	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/mutation"
	"whymatch/engine/internal/celpolicy/variables"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// noteSilence says where Kyverno's CLI has no answer at all from a policy that gives no result.
// Kyverno: hasSelector in cmd/cli/kubectl-kyverno/processor/policy_processor.go.
func (s *selection) noteSilence() {
	switch s.policy.Host {
	case expression.Generating, expression.ImageValidating:
		s.stages.IsSilent = true
		s.stages.IsUnrecorded = s.stages.Outcome == report.OutcomeSkipped
	case expression.Validating, expression.Mutating:
		written := s.policy.Constraints
		s.stages.IsSilent = !selector.HasTerms(written.Get("namespaceSelector")) && !selector.HasTerms(written.Get("objectSelector")) &&
			written.Get("excludeResourceRules").Len() == 0 && !slices.ContainsFunc(s.policy.Rules, isElaborate)
	default:
	}
}

// isElaborate is true of a written or generated rule that has more than one entry, or names.
func isElaborate(r *definition.Rule) bool {
	isOfOtherGroup := func(c definition.Controller) bool {
		return c.Group != r.Controllers[0].Group || c.Version != r.Controllers[0].Version
	}
	if r.Controllers != nil {
		return slices.ContainsFunc(r.Controllers, isOfOtherGroup)
	}
	return r.Resources.Len() != 1 || r.Resources.Child(0).Get("resourceNames").Len() > 0
}

// MutateTargets implements rule.TargetMutator.
func (p *Installed) MutateTargets(s *rule.State) []rule.Target {
	if p.Policy.Host != expression.Mutating || !p.Policy.Switch("mutateExisting").BoolOr(false) {
		return nil
	}
	return mutation.RunOnTargets(s, p.Policy, variables.Policy(s.Request, p.Policy.Host).On(s))
}
