package admission

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// finding is what a rule contributes to the decision.
type finding struct {
	rule.Finding
	state  *rule.State
	stakes rule.Stakes
	// refusal is set if the API server fails to evaluate the conditions of the rule's webhook.
	refusal *report.Step
	// misfit says why the API server cannot take the patch that Kyverno sends for the rule, if it cannot.
	misfit string
	// isDoubtful is set if an unknown mutation comes before it, and could change it.
	isDoubtful bool
	// asides are warnings that asideHook sends, whatever the status.
	asides    []string
	asideHook *delivery.Hook
}

// answer runs one rule. It takes the findings of its policy's earlier rules, and returns them with its own.
func (w *way) answer(position int, earlier []rule.Finding) (rule.Effect, []rule.Finding) {
	r := w.rules[position]
	s := w.state
	stages := &w.stages
	result := report.Result{RuleIndex: r.Index, PolicyKind: r.Info.PolicyKind, Policy: r.Info.Policy, Rule: r.Info.Rule}
	var effect rule.Effect
	stages.Reset()
	if !r.Refused || s.Explain {
		body := r.Select(s, earlier, stages)
		if !stages.Stopped() && !r.Refused {
			effect = body()
		}
		w.noteUnknownMutation()
		finish(&result, stages, &effect, s)
	}
	if s.Explain && !r.Refused {
		w.annotate(r, &result)
	}
	if r.Refused {
		refuse(&result, r.Refusals())
	} else if !w.hasLostObject(r, earlier) {
		own := w.record(position, &result, effect)
		if own.Status != "" || result.Outcome == report.OutcomeSkipped || result.Outcome == report.OutcomeExcepted {
			earlier = append(earlier, own)
		}
	}
	if result.PastLimit {
		s.ReportLimit(limitProblem(&result))
		w.isPastLimit = w.isPastLimit || isMutation(r.Definition)
	}
	w.keep(position, result)
	return effect, earlier
}

// hasLostObject is true after a mutation's body has failed. Kyverno then has nothing to match the later
// ones against, so not even their preconditions can fail.
func (w *way) hasLostObject(r *rule.Rule, earlier []rule.Finding) bool {
	return isMutation(r.Definition) && w.state.Request.OldObject == nil && slices.ContainsFunc(earlier, isBodyError)
}

func isBodyError(f rule.Finding) bool { return f.IsOfBody && f.Status == report.StatusError }

// record adds what the rule contributes to the decision, and returns what Kyverno records for it.
func (w *way) record(position int, result *report.Result, effect rule.Effect) rule.Finding {
	r := w.rules[position]
	f := finding{Finding: rule.Finding{Rule: r, Status: effect.Status, Message: effect.Message, IsOfBody: effect.Status != ""}, state: w.state}
	w.isInReach[position] = dependsOnObject(&w.stages)
	f.isDoubtful = w.unknownMutation != nil && w.isInReach[position]
	if sent := w.stages.Step(report.StageSent); sent.Verdict == report.Failed {
		f.refusal = sent
	}
	switch result.Outcome {
	case report.OutcomeError:
		f.Status = report.StatusError
		if w.stages.ErrorIsViolation {
			f.Status = report.StatusFail
		}
		failed := w.stages.List[w.stages.Deciding].Step
		f.Message = cmp.Or(failed.Message, clauses(failed.Reasons()))
	case report.OutcomeUnknown:
		f.Status = report.StatusUnknown
	}
	if f.Status == "" && f.refusal == nil && !f.isDoubtful {
		return f.Finding
	}
	own := f.Finding
	if isFailure(own) && w.mayNotBeReached() {
		f.Status = report.StatusUnknown
	}
	f.stakes = r.Stakes(w.state)
	f.asideHook = f.stakes.Webhook
	for _, message := range effect.Asides {
		f.asides = append(f.asides, r.Warning(rule.Finding{Rule: r, Message: message}))
	}
	if f.Status == report.StatusFail {
		f.stakes.Webhook = cmp.Or(f.stakes.ViolationWebhook, f.stakes.Webhook)
	}
	w.findings = append(w.findings, f)
	if f.Status == report.StatusUnknown && (isMutation(r.Definition) || f.stakes.AddsDigest || effect.AddsDigest) && w.unknownMutation == nil {
		w.unknownMutation = r
	}
	return own
}

// mayNotBeReached is true under `applyRules: One` behind a rule whose status is unknown, which leaves a note.
func (w *way) mayNotBeReached() bool {
	reached := w.stages.Step(report.StageApplyRules)
	return reached != nil && len(reached.Notes) > 0
}

// keep stores a result. One of a second call replaces the first only if more comes of it.
func (w *way) keep(position int, result report.Result) {
	kept := &w.results[position]
	if kept.Outcome == "" {
		*kept = result
		return
	}
	why := "the object has changed since the first"
	if !w.again {
		why = "its webhooks for `Fail` and for `Ignore` both run every MutatingPolicy with these selectors"
	}
	first := weight(kept)
	if weight(&result) > first {
		*kept = result
		addNote(kept, "called-again", "This is the rule's result when the API server calls Kyverno a second time, because "+why+".")
	} else if result.Status == report.StatusPass {
		addNote(kept, "called-again", "The API server calls Kyverno a second time, because "+why+", and this rule changes it again. A patch that appends is applied twice.")
	}
}

func weight(result *report.Result) int {
	switch {
	case result.Outcome == report.OutcomeError || result.Status == report.StatusError || result.Status == report.StatusFail:
		return 3
	case result.Status == report.StatusPass:
		return 2
	case result.Outcome == report.OutcomeUnknown || result.Status == report.StatusUnknown:
		return 1
	}
	return 0
}

func addNote(result *report.Result, code, text string) {
	if result.Trace != nil {
		result.Trace.Notes = append(result.Trace.Notes, report.Note{Code: code, Text: text})
	}
}

// noteUnknownMutation warns where a change that cannot be told could give another answer.
func (w *way) noteUnknownMutation() {
	if earlier := w.unknownMutation; earlier != nil && w.state.Explain && dependsOnObject(&w.stages) {
		w.stages.Note("earlier-mutation", earlier.Info.At,
			"The mutation "+report.Code(earlier.Info.Title())+" comes first, and what it changes cannot be told from here. This rule is judged without that change.")
	}
}

// dependsOnObject is false where no change to the object could get a request to the rule.
func dependsOnObject(stages *rule.Stages) bool {
	switch stages.Outcome {
	case report.OutcomeFiltered:
		return false
	case report.OutcomeNotSent:
		return isKeptByObject(stages.List[stages.Deciding].Step)
	case report.OutcomeNotMatched, report.OutcomeExcluded:
		return !stages.List[stages.Deciding].Step.IsSettledBy(ofRequest)
	}
	return true
}

// isKeptByObject is true if only a webhook's objectSelector or its conditions keep the request from it.
func isKeptByObject(call *report.Step) bool {
	return call.Kind == report.StepWebhook && !slices.ContainsFunc(call.Children, func(check report.Step) bool {
		return !check.Holds() && check.Kind != report.StepWebhookObjects && check.Kind != report.StepCELConditions
	})
}

// ofRequest are the checks that read the request, and nothing that a mutation can change.
var ofRequest = []report.StepKind{
	report.StepKinds, report.StepOperations, report.StepNamespaces, report.StepPolicyNamespace, report.StepScope,
	report.StepSubjects, report.StepRoles, report.StepClusterRoles, report.StepAutogen,
}
