package body

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const mostImages = 24 // in a trace, beside those that decide

// imageStatuses go from the weakest to the strongest. A rule has the strongest of its images'.
// Kyverno asks the registry before it gets to any violation that can be told here.
var imageStatuses = []report.Status{report.StatusNone, report.StatusSkip, report.StatusPass, report.StatusFail, report.StatusUnknown}

func isStronger(a, b report.Status) bool {
	return slices.Index(imageStatuses, a) > slices.Index(imageStatuses, b)
}

func (run Run) verifyImages() rule.Effect {
	effect := run.checkImages(run.Rule.Node.Get("verifyImages"))
	effect.Label = "verifyImages"
	return effect
}

func (run Run) checkImages(entries *yamlnode.Node) rule.Effect {
	switch {
	case run.Request.Is(kube.Delete):
		return noResult(entries, "on a DELETE there is no new object, and so no image")
	case run.Request.LacksObject:
		return run.notLogged(report.StepImages, "`verifyImages`", entries)
	}
	found, err := run.Scope.Images()
	if err == nil {
		err = run.Scope.Budget().SpendBytes(len(found) * entries.Size() * entries.Len())
	}
	switch {
	case errors.Is(err, jmespath.ErrCost) || errors.Is(err, jmespath.ErrDepth):
		step := report.Step{Kind: report.StepImages, Want: report.Value{At: entries.HeadRange()}}
		step.StopAtLimit(err.Error())
		return broken(step, "")
	case err != nil:
		return noResult(entries, "Kyverno finds no image, because "+err.Error())
	case len(found) == 0:
		return noResult(entries, "the object has no image: Kyverno looks in Pods and their controllers, and elsewhere only with `imageExtractors`")
	}
	// Only a rule that some image fits gets as far as its variables.
	if fits, _ := Selects(entries, found); fits {
		resolved := run.Scope.Resolve(entries.MapItems(withoutAttested))
		if resolved.Failure != nil {
			return broken(*resolved.Failure, "failed to substitute variables")
		}
		entries = resolved.Node
	}
	return run.checkEachImage(entries, found)
}

// withoutAttested leaves out the conditions whose variables come from an attestation.
func withoutAttested(entry *yamlnode.Node) *yamlnode.Node {
	attestations := entry.Get("attestations").MapItems(func(attestation *yamlnode.Node) *yamlnode.Node { return attestation.Without("conditions") })
	return entry.Without("validate").With("attestations", attestations)
}

func (run Run) checkEachImage(entries *yamlnode.Node, found []condition.Image) rule.Effect {
	var effects []rule.Effect
	whole := rule.Effect{Status: report.StatusNone}
	// Kyverno goes through the entries, and for each through the images.
	decidingEntry := 0
	var asides []string
	for _, image := range found {
		check := imageCheck{run, image, imageIn(image, run.Request.Object), entries.Items()}
		if slices.ContainsFunc(check.entries, check.isSkippedBy) {
			asides = append(asides, "skipping image reference image "+image.Reference+", policy "+run.Policy.Name+" ruleName "+run.Rule.Name)
		}
		effect, entry := check.effect()
		effects = append(effects, effect)
		if isStronger(effect.Status, whole.Status) || effect.Status == whole.Status && entry < decidingEntry {
			whole = effect
			decidingEntry = entry
		}
	}
	var steps []report.Step
	var notes []report.Note // a near miss matters even beside an image that decides
	for i, effect := range effects {
		effect.Step.Decisive = effect.Status == whole.Status
		if i < mostImages || effect.Step.Decisive && len(steps) < 2*mostImages {
			steps = append(steps, effect.Step)
			notes = append(notes, effect.Step.Notes...)
		}
	}
	if rest := len(effects) - len(steps); rest > 0 {
		steps = append(steps, report.NotShown("images", rest))
	}
	whole.Asides = asides
	whole.Step = report.Step{
		Kind: report.StepImages, Verdict: imageVerdict(whole.Status), Text: "each image that fits must be verified",
		Want: report.Value{At: entries.HeadRange()}, Group: true, Children: steps, Notes: notes,
	}
	return whole
}

func imageVerdict(status report.Status) report.Verdict {
	if status == report.StatusNone {
		return report.NotRun
	}
	return verdicts[status]
}

func imageIn(image condition.Image, object *yamlnode.Node) *place.Place {
	at := place.Object(object)
	for _, name := range image.Path {
		if index, err := strconv.Atoi(name); err == nil && at.Node.Kind() == yamlnode.List {
			at = at.Item(index)
		} else {
			at = at.Field(name)
		}
	}
	return at
}

// references are the patterns of some entries, with the older `image`.
func references(entries ...*yamlnode.Node) (patterns []*yamlnode.Node) {
	for _, entry := range entries {
		patterns = append(patterns, entry.Get("imageReferences").Items()...)
		if older := entry.Get("image").UnlessEmpty(); older != nil {
			patterns = append(patterns, older)
		}
	}
	return patterns
}

func firstFit(patterns []*yamlnode.Node, image condition.Image) *yamlnode.Node {
	for _, candidate := range patterns {
		if kube.Wildcard(candidate.Str(), image.Reference) {
			return candidate
		}
	}
	return nil
}

func hasDigest(image condition.Image) bool { return strings.Contains(image.Reference, "@") }

// Selects reports whether some image fits the entries of `verifyImages`, and whether one is to get a digest.
func Selects(entries *yamlnode.Node, images []condition.Image) (fits, getsDigest bool) {
	patterns := references(entries.Items()...)
	for _, image := range images {
		if firstFit(patterns, image) != nil {
			fits = true
			getsDigest = getsDigest || !hasDigest(image)
		}
	}
	return fits, getsDigest && slices.ContainsFunc(entries.Items(), mutatesDigest)
}
