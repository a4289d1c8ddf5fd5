package describe

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// finding is a place at which the object fails a rule's body, or an image that it looks at.
// The page picks the same ones, in web/src/answer/findings.ts.
type finding struct {
	report.Step
	// isAlternative starts another way to satisfy the rule, so the findings before it need not be mended too.
	isAlternative bool
}

func (f finding) hasPath() bool { return f.Path != "" }

func isRest(step report.Step) bool { return step.Kind == report.StepOmitted }

// mayFail is also true of a rest that is neither counted nor known to hold.
func mayFail(step report.Step) bool {
	if isRest(step) {
		return step.Decisive || step.Count == 0 && !step.Holds()
	}
	return step.Decisive && step.Verdict == report.No
}

func findingsAmong(step report.Step) (found []finding) {
	hasParts := false
	for _, part := range step.Children {
		if !mayFail(part) {
			continue
		}
		hasParts = hasParts || !isRest(part)
		inPart := findingsIn(part)
		inPart[0].isAlternative = inPart[0].isAlternative || step.IsOr && len(found) > 0
		found = append(found, inPart...)
	}
	if !hasParts {
		return []finding{{Step: step}}
	}
	return found
}

// findingsIn tells a step by its parts if they are fields or several places, and else whole.
func findingsIn(step report.Step) []finding {
	parts := findingsAmong(step)
	isOnePlace := len(parts) == 1 || step.IsOr || step.Kind == report.StepChoice
	if slices.ContainsFunc(parts, finding.hasPath) || !isOnePlace {
		return parts
	}
	if !step.Group {
		return []finding{{Step: step}}
	}
	var reasons []string
	for _, part := range parts {
		reasons = append(reasons, part.Text)
	}
	whole := parts[len(parts)-1].Step
	whole.Text = strings.Join(reasons, "; ")
	whole.Want = cmp.Or(whole.Want, step.Want)
	whole.Got = cmp.Or(whole.Got, step.Got)
	return []finding{{Step: whole}}
}

// findingsOf returns every failing place, or else every image. There is none if the result's own sentence says as much.
func findingsOf(result report.Result) (found []finding) {
	for _, stage := range result.Trace.Stages {
		switch {
		case stage.Name != report.StageBody || stage.Step == nil:
		case result.Status == report.StatusFail:
			found = findingsAmong(*stage.Step)
		default:
			found = imagesOf(stage.Step)
		}
	}
	if len(found) == 1 && !found[0].hasPath() {
		return nil
	}
	return found
}

func imagesOf(body *report.Step) (images []finding) {
	for _, step := range body.Children {
		if step.Kind == report.StepImage {
			images = append(images, finding{Step: step})
		}
	}
	return images
}

var statusMeanings = map[report.Status]string{
	report.StatusPass:    "The object satisfies the rule, or the rule changes or generates something.",
	report.StatusError:   "The rule’s body cannot be evaluated.",
	report.StatusSkip:    "The body has nothing to judge, or nothing to change.",
	report.StatusNone:    "Kyverno records no result.",
	report.StatusUnknown: "What the rule’s body does cannot be told from here.",
}

// statusReason stands above the findings. A sentence that names several of them would say it all twice.
func statusReason(result report.Result, findings []finding) string {
	switch {
	case len(findings) < 2:
		return result.StatusSummary
	case result.Status != report.StatusFail:
		return statusMeanings[result.Status]
	case slices.ContainsFunc(findings, func(f finding) bool { return f.isAlternative }):
		return "It fails, because no alternative fits:"
	}
	places := slices.DeleteFunc(slices.Clone(findings), func(f finding) bool { return isRest(f.Step) })
	if len(places) < len(findings) {
		return "It fails at " + term.Count(len(places), "place") + " or more:"
	}
	return "It fails at " + term.Count(len(places), "place") + ":"
}

func (f finding) lines(in input.Input) []term.Line {
	lead := verdictMarks[f.Verdict] + " "
	if f.isAlternative {
		lead = "or " + lead
	}
	if !f.hasPath() {
		return []term.Line{term.Hanging(lead + Placed(in, f.Text, f.Got.At.Or(f.Want.At)))}
	}
	return under(term.Hanging(lead+term.Inert(f.Path)), []term.Line{side(in, "the policy asks: ", f.Want), side(in, "the object has:  ", f.Got)})
}

func side(in input.Input, label string, value report.Value) term.Line {
	shown := term.Styled(term.Cyan, cmp.Or(value.Text, `""`))
	if value.IsAbsent {
		shown = "nothing"
	}
	return term.Led(label, shown+place(in, value.At))
}
