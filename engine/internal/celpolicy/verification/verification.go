// Package verification runs the body of an ImageValidatingPolicy, as far as it needs no registry.
package verification

import (
	"github.com/google/go-containerregistry/pkg/name"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/images"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/validation"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const label = "validations"

// Check is one policy on one request.
type Check struct {
	state     *rule.State
	spec      *yamlnode.Node
	rule      *definition.Rule
	validator *validation.Validator
	chooser   *chooser
}

// New prepares the written or generated rule that a request has met.
func New(s *rule.State, p *definition.Policy, chosen *definition.Rule) *Check {
	return &Check{state: s, spec: p.Spec, rule: chosen, validator: validation.New(chosen.Body().List, s), chooser: newChooser(s, p.Spec, chosen.Body())}
}

// Run lists the images, keeps those that fit, asks each for a digest, and then runs the validations.
// Kyverno: Evaluate in pkg/image/verification/evaluator/policy.go.
func (c *Check) Run(in expression.Input) rule.Effect {
	if c.state.Request.LacksObject {
		return ended(report.Step{Kind: report.StepImages, Verdict: report.Unknown, Text: request.NotLogged("the list of images"), Want: report.Value{At: c.spec.HeadRange()}})
	}
	in.Variables = true
	pinning := c.pinning(in.Values["object"])
	chosen := c.chooser.choose(in)
	switch {
	case pinning != nil && chosen.step.Verdict.BreaksOff():
		return addingDigest(ended(*pinning))
	case pinning != nil: // the checks are shown on the images as they are written
		return addingDigest(leftOpen(chosen.step, *pinning, c.validate(chosen, in).Step))
	case chosen.step.Verdict.BreaksOff():
		return ended(chosen.step)
	case len(chosen.fitting) == 0:
		effect := c.validate(chosen, in)
		effect.Step = group(effect.Step.Verdict, report.Decisive(chosen.step), report.Decisive(effect.Step))
		return effect
	}
	if refusal := c.checkDigests(chosen.fitting); refusal != nil {
		effect := ended(*refusal)
		effect.Step = group(refusal.Verdict, chosen.step, report.Decisive(*refusal))
		return effect
	}
	// The registry may lack the image, and unless `required` is off, some policy must verify it.
	return leftOpen(chosen.step, c.fetching(chosen.fitting), c.validate(chosen, in).Step)
}

func ended(step report.Step) rule.Effect {
	return rule.Effect{Status: validation.Statuses[step.Verdict], Label: label, Step: step, Message: step.Message}
}

func addingDigest(effect rule.Effect) rule.Effect {
	effect.AddsDigest = true
	return effect
}

// group puts the choice of images before the checks.
func group(verdict report.Verdict, steps ...report.Step) report.Step {
	return report.Step{Kind: report.StepAll, Verdict: verdict, Group: true, Text: "the images that fit must pass", Want: steps[0].Want, Children: steps}
}

// leftOpen is the effect where Kyverno needs a registry before the validations, whatever they give.
func leftOpen(chosen, need, validations report.Step) rule.Effect {
	validations.Decisive = validations.Verdict == report.Unknown
	return ended(group(report.Unknown, chosen, report.Decisive(need), validations))
}

func (c *Check) validate(chosen choice, in expression.Input) rule.Effect {
	in = in.With("images", chosen.variable, "").
		With("attestors", c.byName("attestors", func(entry *yamlnode.Node) *yamlnode.Node { return entry }), "").
		With("attestations", c.byName("attestations", func(entry *yamlnode.Node) *yamlnode.Node { return entry.Get("name") }), "")
	result := c.validator.AsKyverno(in)
	return result.Effect(label)
}

func (c *Check) byName(list string, value func(entry *yamlnode.Node) *yamlnode.Node) *yamlnode.Node {
	return yamlnode.Object().WithFields(collect.Map(c.spec.Get(list).Items(), func(entry *yamlnode.Node) yamlnode.Field {
		return yamlnode.Field{Name: entry.Get("name").Str(), Value: value(entry)}
	}))
}

func (c *Check) setting(name string) (isOn bool, at report.Range) {
	return c.spec.Get("validationConfigurations", name).BoolOr(true), c.spec.Nearest("validationConfigurations", name).HeadRange()
}

func (c *Check) fetching(fitting []*yamlnode.Node) report.Step {
	return report.Step{
		Kind: report.StepOutside, Verdict: report.Unknown, Want: report.Value{At: c.chooser.at}, Got: fitting[0].Located(fitting[0].Str()),
		Text: "Kyverno fetches " + quote(fitting) + " from a registry before it runs the validations",
	}
}

func quote(references []*yamlnode.Node) string {
	if len(references) == 1 {
		return report.Code(references[0].Str())
	}
	return report.Code(report.List(collect.Map(references, (*yamlnode.Node).Str)))
}

// checkDigests returns the step of the first image that is refused, or nil.
func (c *Check) checkDigests(fitting []*yamlnode.Node) *report.Step {
	isOn, at := c.setting("verifyDigest")
	for _, image := range fitting {
		step := report.Step{Kind: report.StepImage, Want: report.Value{At: at}, Got: image.Located(image.Str())}
		reference, err := name.ParseReference(image.Str())
		switch _, hasDigest := reference.(name.Digest); {
		case err != nil && isOn:
			step.Verdict = report.Failed
			step.Text = report.Code(image.Str()) + " is not an image reference"
			step.Message = "failed to parse image reference " + image.Str() + ": " + err.Error()
		case isOn && !hasDigest:
			step.Verdict = report.No
			step.Text = "the image " + report.Code(image.Str()) + " has no digest, and `verifyDigest` asks for one unless it is `false`"
			step.Message = "image " + image.Str() + " does not have a digest"
		default:
			continue
		}
		return &step
	}
	return nil
}

// pinning finds an image to which the policy's mutating webhook adds a digest, or returns nil. That
// webhook goes by the full reference, with its registry and its tag.
// Kyverno: MutateDigest in pkg/image/verification/evaluator/policy.go.
func (c *Check) pinning(object *yamlnode.Node) *report.Step {
	isOn, at := c.setting("mutateDigest")
	pod, hasPod := kube.PodPath(object.Get("kind").Str())
	if !isOn || !hasPod || c.state.Request.Background || c.rule.Extracts {
		return nil
	}
	settings := c.state.Cluster.Settings
	registry := images.Registry{Default: settings.DefaultRegistry, Implicit: !settings.EnableDefaultRegistryMutation}
	for _, list := range containerLists {
		for _, image := range imagesIn(object.Get(pod...).Get("spec", list)) {
			reference, err := registry.Parse(image.Str())
			if err != nil || reference.Digest != "" || c.chooser.check(image.Derive(reference.String())).Verdict == report.No {
				continue
			}
			return &report.Step{
				Kind: report.StepOutside, Verdict: report.Unknown, Want: report.Value{At: at}, Got: image.Located(image.Str()),
				Text: "unless `mutateDigest` is `false`, Kyverno first adds to " + report.Code(reference.String()) + " the digest that only its registry knows",
			}
		}
	}
	return nil
}
