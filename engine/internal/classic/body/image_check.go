package body

import (
	"encoding/json"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno meets an image twice. While it mutates, it checks signatures, adds digests, and writes what it
// has found into an annotation: pkg/engine/internal/imageverifier.go. While it validates, it enforces
// `verifyDigest` and `required`: pkg/engine/handlers/validation/validate_image.go. A scan does only the first.

const verifiedAnnotation = "kyverno.io/verify-images-scoped"

// imageCheck is one image against all the entries of `verifyImages`.
type imageCheck struct {
	Run
	image   condition.Image
	place   *place.Place
	entries []*yamlnode.Node
}

// effect also returns the index of the entry that gives it.
func (c imageCheck) effect() (strongest rule.Effect, index int) {
	for i, entry := range c.entries {
		fit := firstFit(references(entry), c.image)
		if fit == nil {
			continue
		}
		if effect := c.under(entry, fit); isStronger(effect.Status, strongest.Status) {
			strongest = effect
			index = i
		}
	}
	if strongest.Status == "" {
		return c.unselected(), 0
	}
	return strongest, index
}

func (c imageCheck) unselected() rule.Effect {
	patterns := references(c.entries...)
	listed := report.List(yamlnode.From(patterns).Strings())
	effect := c.ending(report.StatusNone, c.entries[0].Nearest("imageReferences"), "is not in "+report.Code(listed))
	effect.Step.Want.Text = listed
	effect.Step.Notes = c.nearMiss(patterns)
	return effect
}

// under judges an image that fits one of an entry's patterns.
func (c imageCheck) under(entry, fit *yamlnode.Node) rule.Effect {
	fits := "fits " + report.Code(fit.Str())
	validates := !c.Request.Background
	isKnown := c.isKnown()
	getsDigest := !hasDigest(c.image) && !isKnown && slices.ContainsFunc(c.entries, mutatesDigest)
	isAttested := slices.ContainsFunc(c.entries, hasAttestors)
	skip := firstFit(entry.Get("skipImageReferences").Items(), c.image)
	needsSignature := hasAttestors(entry) && skip == nil && !isKnown
	lacksDigest := validates && isOn(entry, "verifyDigest") && !hasDigest(c.image) && !getsDigest

	var effect rule.Effect
	switch {
	case needsSignature && lacksDigest:
		effect = c.ending(report.StatusUnknown, fit, fits+", and only its registry can tell whether it is signed; if it is, `verifyDigest` still refuses it for having no digest")
	case needsSignature:
		effect = c.ending(report.StatusUnknown, fit, fits+", and only its registry can tell whether it is signed as the rule demands")
	case lacksDigest:
		effect = c.ending(report.StatusFail, entry.Nearest("verifyDigest"), fits+" and has no digest, which `verifyDigest` demands")
		effect.Message = "missing digest for " + c.image.Reference
	case validates && c.Policy.MatchConditions().Len() > 0:
		effect = c.ending(report.StatusUnknown, fit, fits+", and a policy with `matchConditions` verifies it only if Kyverno's shared webhook is called too")
	case getsDigest:
		effect = c.ending(report.StatusUnknown, fit, fits+", and `mutateDigest` needs its digest from the registry")
	case validates && isOn(entry, "required") && !isAttested && !isKnown && !c.isVerifiedIn(c.Request.Object):
		effect = c.ending(report.StatusFail, entry.Nearest("required"), fits+" and is `required` to be verified, but the rule has no `attestors` to do that")
		effect.Message = "unverified image " + c.image.Reference
	case isAttested && !isKnown && skip != nil:
		return c.ending(report.StatusSkip, skip, fits+", but also "+report.Code(skip.Str())+" of `skipImageReferences`")
	case isAttested && !isKnown:
		effect = c.ending(report.StatusSkip, fit, fits+", in an entry that has no `attestors`")
	case !validates || !slices.ContainsFunc(c.entries, checksWhileValidating):
		effect = c.ending(report.StatusNone, fit, fits+", and there is nothing left to check of it")
	case isKnown:
		effect = c.ending(report.StatusPass, fit, fits+", is unchanged, and the old object's annotation says that it has been verified")
	default:
		effect = c.ending(report.StatusPass, fit, fits+", and has all that the entry demands without `attestors`")
	}
	effect.Step.Notes = c.notes(entry, skip, getsDigest)
	return effect
}

func (c imageCheck) notes(entry, skip *yamlnode.Node, getsDigest bool) (notes []report.Note) {
	if skip == nil {
		notes = c.nearMiss(entry.Get("skipImageReferences").Items())
	} else {
		notes = []report.Note{{Code: "image-not-skipped", At: skip.Range(),
			Text: "`skipImageReferences` spares an image only the check of its signatures. `mutateDigest` and `verifyDigest` still apply to it, and both are on by default."}}
	}
	if getsDigest && !c.Request.Background {
		notes = append(notes, report.Note{Code: "digest-added", At: entry.Nearest("mutateDigest").HeadRange(),
			Text: "With `mutateDigest`, which is on by default, Kyverno adds the registry and the digest to each image that fits before any validation sees the object."})
	}
	return notes
}

// nearMiss finds a pattern that is written for another spelling of the image.
func (c imageCheck) nearMiss(patterns []*yamlnode.Node) []report.Note {
	reference := c.image.Reference
	repository, _, _ := strings.Cut(reference, "@")
	if !hasDigest(c.image) {
		repository = reference[:strings.LastIndexByte(reference, ':')]
	}
	spellings := []string{c.place.Node.Str(), repository, strings.Replace(reference, "docker.io/", "docker.io/library/", 1), "index." + reference}
	for _, candidate := range patterns {
		if slices.ContainsFunc(spellings, func(spelling string) bool { return kube.Wildcard(candidate.Str(), spelling) }) {
			return []report.Note{{Code: "image-near-miss", At: candidate.Range(),
				Text: report.Code(candidate.Str()) + " comes close, but it must fit all of " + report.Code(reference) + ": Kyverno adds the default registry and tag but no `library/`, and drops a tag beside a digest."}}
		}
	}
	return nil
}

func (c imageCheck) ending(status report.Status, want *yamlnode.Node, predicate string) rule.Effect {
	subject := "the image " + report.Code(c.image.Reference)
	if owner := c.place.Owner(); owner != "" {
		subject += " of " + owner
	}
	step := report.Step{
		Kind: report.StepImage, Verdict: imageVerdict(status), Text: subject + " " + predicate,
		Want: report.Value{Text: want.Str(), At: want.HeadRange()}, Got: c.place.Got(),
	}
	if want.Len() == 0 {
		step.Want.At = want.Range()
	}
	step.Got.Origin = c.place.Origin()
	return rule.Effect{Status: status, Step: step}
}

// isSkippedBy is true if the entry would check the image's signature, but for `skipImageReferences`.
func (c imageCheck) isSkippedBy(entry *yamlnode.Node) bool {
	fits := func(patterns []*yamlnode.Node) bool { return firstFit(patterns, c.image) != nil }
	return hasAttestors(entry) && fits(references(entry)) && fits(entry.Get("skipImageReferences").Items()) && !c.isKnown()
}

// isKnown is true of an image that an update leaves as it was when Kyverno verified it.
func (c imageCheck) isKnown() bool { return c.isUnchanged() && c.isVerifiedIn(c.Request.OldObject) }

func (c imageCheck) isUnchanged() bool {
	return c.Request.OldObject != nil && imageIn(c.image, c.Request.OldObject).Node.Str() == c.place.Node.Str()
}

// isVerifiedIn reads what Kyverno has noted of the image for this rule.
func (c imageCheck) isVerifiedIn(object *yamlnode.Node) bool {
	var noted any
	text := object.Get("metadata", "annotations", verifiedAnnotation).Str()
	if c.Scope.Budget().SpendWriting(len(text)) != nil || json.Unmarshal([]byte(text), &noted) != nil {
		return false
	}
	for _, key := range []string{"policies", c.Policy.Namespace + "/" + c.Policy.Name, c.Rule.Name, c.image.Reference} {
		fields, _ := noted.(map[string]any)
		noted = fields[key]
	}
	return noted == "pass" || noted == "skip"
}

// isOn is for the switches that the schema turns on by default.
func isOn(entry *yamlnode.Node, name string) bool { return entry.Get(name).BoolOr(true) }

func mutatesDigest(entry *yamlnode.Node) bool { return isOn(entry, "mutateDigest") }

func checksWhileValidating(entry *yamlnode.Node) bool {
	return isOn(entry, "verifyDigest") || isOn(entry, "required")
}

// hasAttestors also knows the older `key` and `issuer`.
func hasAttestors(entry *yamlnode.Node) bool {
	return entry.Get("attestors").Len()+entry.Get("attestations").Len() > 0 || entry.Get("key").Str()+entry.Get("issuer").Str() != ""
}
