package admission

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// trigger runs the rules that the background controller takes over, and lists what they write.
func (w *way) trigger(decided *report.Admission) {
	w.answerEach((*policy.Rule).IsTriggered, func(position int, effect rule.Effect) {
		r := w.rules[position]
		isUnknown := effect.Status == report.StatusUnknown || w.results[position].Outcome == report.OutcomeUnknown
		if isUnknown || w.unknownMutation != nil && w.isInReach[position] {
			w.noteUnlisted(decided, r)
		}
		if decided.Decision == report.DecisionDenied && len(effect.Generated) > 0 {
			addNote(&w.results[position], "not-triggered", "The request is denied, so none of this is written.")
		}
		for _, generated := range effect.Generated {
			if decided.Decision != report.DecisionDenied {
				decided.Generated = append(decided.Generated, generated.Object.Value())
				decided.Afterwards = append(decided.Afterwards, describeGenerated(generated, writerOf(r, effect), w.state.Explain))
			}
		}
	})
	noteSharedObject(decided)
}

// noteSharedObject names the first object that two rules write. Neither has seen the other's change.
func noteSharedObject(decided *report.Admission) {
	isWritten := map[string]bool{}
	for _, afterward := range decided.Afterwards {
		if isWritten[afterward.Title] {
			decided.Notes = append(decided.Notes, report.Note{Code: "written-twice",
				Text: "More than one rule writes " + report.Code(afterward.Title) + ". Each is shown without what the others do to it."})
			return
		}
		isWritten[afterward.Title] = true
	}
}

func (w *way) noteUnlisted(decided *report.Admission, r *rule.Rule) {
	if decided.Decision != report.DecisionDenied {
		decided.Notes = append(decided.Notes, report.Note{Code: "unknown-generation", At: r.Info.At,
			Text: "What " + report.Code(r.Info.Title()) + " writes afterwards cannot be told in full from here."})
	}
}

func describeGenerated(generated rule.Generated, by *report.Writer, withDiff bool) report.Afterward {
	afterward := report.Afterward{By: *by, Title: generated.Object.Get("kind").Str() + " " + rule.FullName(generated.Object), Summary: "created"}
	change := &yamlnode.Change{Inside: addedParts(generated.Object)}
	if generated.Before != nil {
		change = yamlnode.Compare(generated.Before, generated.Object)
		if change == nil {
			afterward.Summary = "unchanged"
			return afterward
		}
		afterward.Summary = newStop(change, turn{Writer: by}, false, false).Summary
	}
	if withDiff {
		afterward.Diff = diffOf(change)
	}
	return afterward
}
