package classic

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/exception"
	"whymatch/engine/report"
)

// conditions runs preconditions and exceptions, in the order of the rule's own handler.
func (s *selection) conditions() {
	if s.stages.Stopped() {
		if s.Explain {
			s.stages.Skip(report.StagePreconditions, s.hasPreconditions() || s.hasCELPreconditions())
			s.stages.Skip(report.StageExceptions, s.exceptions.Names(s.Policy))
		}
		return
	}
	node := s.running.Node
	s.scope = s.variables.Scope(condition.Rule{
		Policy: s.Policy.Name, Namespace: s.Policy.Namespace, Name: s.running.Name, Triggered: s.running.IsTriggered(),
		Context: node.Get("context"), ImageExtractors: node.Get("imageExtractors"), Stored: s.storedObject(),
	})
	if s.running.IsTriggered() {
		s.checkExceptions()
		s.checkPreconditions()
	} else {
		s.checkPreconditions()
		s.checkExceptions()
	}
	s.checkCELPreconditions()
}

func (s *selection) hasPreconditions() bool {
	return len(condition.List(s.running.Node.Get("preconditions"))) > 0
}

func (s *selection) hasCELPreconditions() bool {
	return s.running.Node.Get("celPreconditions").Len() > 0 && s.running.Node.Get("validate", "cel").Len() > 0
}

func (s *selection) checkPreconditions() {
	if s.stages.Stopped() {
		s.stages.Skip(report.StagePreconditions, s.hasPreconditions())
		return
	}
	step := s.scope.Check(s.running.Node.Get("preconditions"))
	if step.Verdict == report.Failed {
		step.Message = "failed to evaluate preconditions: " + step.Cause()
	}
	if s.hasPreconditions() || !step.Holds() {
		s.stages.Require(report.StagePreconditions, &step, report.OutcomeSkipped)
	} else if !s.hasCELPreconditions() {
		s.stages.Add(report.StagePreconditions, nil, "")
	}
}

func (s *selection) checkExceptions() {
	// The podSecurity handler lets a deletion go before it looks at exceptions.
	if s.stages.Stopped() || s.Request.Is(kube.Delete) && s.running.Node.Get("validate", "podSecurity").Len() > 0 {
		s.stages.Skip(report.StageExceptions, s.exceptions.Names(s.Policy))
		return
	}
	question := exception.Question{State: s.State, Policy: s.Policy, Rule: s.listed, Checker: s.checker, Scope: s.scope}
	s.stages.Forbid(report.StageExceptions, s.exceptions.Check(question).Step, report.OutcomeExcepted)
}

func (s *selection) checkCELPreconditions() {
	switch {
	case !s.hasCELPreconditions():
		return
	case s.stages.Stopped():
		s.stages.Skip(report.StagePreconditions, true)
	default:
		s.stages.Require(report.StagePreconditions, new(s.CEL.Preconditions(s.running, s.State)), report.OutcomeSkipped)
		// Kyverno runs them as part of the body, and without the policy's failurePolicy.
		s.stages.ErrorIsViolation = s.stages.Outcome == report.OutcomeError
	}
	s.stages.Label("celPreconditions")
}
