package lint

import "whymatch/engine/internal/input/policy"

func (p *pass) mayEnforce() bool { return policy.MayEnforce(p.spec, p.rule) }

// onlyReports is true of a rule under Audit that scans cover. What no request shows it, the next scan does.
func (p *pass) onlyReports() bool { return p.isScanned() && !p.mayEnforce() }

// errorConsequence ends a sentence about an error in the rule's preconditions.
func (p *pass) errorConsequence() string {
	isAwaited := p.ruleType == policy.Mutate || p.ruleType == policy.VerifyImages || p.ruleType == policy.Validate && p.mayEnforce()
	switch {
	case isAwaited && !p.ignoresErrors:
		return "which blocks the request"
	case p.ruleType == policy.Validate && !isAwaited:
		return "and under `Audit` the rule reports one"
	}
	return "and the rule does not run"
}
