package judge

import (
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/generation"
	"whymatch/engine/internal/celpolicy/mutation"
	"whymatch/engine/internal/celpolicy/variables"
	"whymatch/engine/internal/rule"
)

// body runs the expressions that follow the conditions.
func (s *selection) body() rule.Effect {
	in := variables.Policy(s.Request, s.policy.Host).On(s.State)
	in.Values["exceptions"] = s.allowed
	switch s.policy.Host {
	case expression.Mutating:
		return mutation.Run(s.State, s.policy, s.chosen, in)
	case expression.Generating:
		return generation.Run(s.State, s.policy, in)
	}
	if s.validated != nil {
		return *s.validated
	}
	return s.validator()(in)
}
