package condition

import (
	"errors"
	"fmt"

	"whymatch/engine/internal/base/images"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// standardImages is what Kyverno's own extractors find in the object.
func (v *Variables) standardImages() (map[string]any, error) {
	return v.env.registry.Extract(v.received.Value(), images.Standard(v.request.Kind.Kind))
}

// loadImages adds what extract finds to `images`. With no images, the variable does not exist.
func (s *Scope) loadImages(extract func() (map[string]any, error), step *report.Step) error {
	found, err := extract()
	if failure, ok := errors.AsType[*images.Error](err); ok {
		step.Got.At = followText(s.request.Object, failure.Path).HeadRange()
		return fmt.Errorf("`images` cannot be read from the object: %w", err)
	}
	if len(found) > 0 {
		s.root["images"] = merged(s.root["images"], found)
	}
	return s.budget.SpendOn(found)
}

// extractImages loads `images` at once for a rule with `imageExtractors`. It returns a step if that
// fails. Kyverno: ExtractMatchingImages in pkg/engine/utils/image.go.
func (s *Scope) extractImages() *report.Step {
	if s.rule.ImageExtractors.IsNull() || s.request.Background || s.request.Object == nil {
		return nil
	}
	s.entries[0].tried = true
	step := report.Step{Kind: report.StepContext}
	err := s.loadImages(s.images, &step)
	if written := s.rule.ImageExtractors.Get(s.request.Kind.Kind); written != nil {
		var extractors []images.Extractor
		extractors, err = s.customExtractors(written)
		if err == nil {
			err = s.loadImages(func() (map[string]any, error) { return s.extractCustom(extractors) }, &step)
		}
	}
	if err == nil {
		return nil
	}
	step = failed(step, s.rule.ImageExtractors.Key(), err)
	return &step
}

func (s *Scope) customExtractors(list *yamlnode.Node) (extractors []images.Extractor, err error) {
	if list.Len() == 0 {
		return nil, fmt.Errorf("`imageExtractors` has an empty list for %s", report.Code(s.request.Kind.Kind))
	}
	for _, item := range list.Items() {
		extractor, err := images.Custom(item.Get("name").Str(), item.Get("path").Str(), item.Get("key").Str(), item.Get("value").Str())
		if err != nil {
			return nil, err
		}
		if path := item.Get("jmesPath").Str(); path != "" {
			extractor.Rewrite = func(text string) (string, error) { return s.rewriteImage(path, text) }
		}
		extractors = append(extractors, extractor)
	}
	return extractors, nil
}

func (s *Scope) extractCustom(extractors []images.Extractor) (map[string]any, error) {
	for range extractors {
		if err := s.budget.SpendOn(s.request.Object.Value()); err != nil {
			return nil, err
		}
	}
	return s.env.registry.Extract(s.request.Object.Value(), extractors)
}

func (s *Scope) rewriteImage(path string, text any) (string, error) {
	_, value, err := s.search(path, &text)
	image, isText := value.(string)
	if err == nil && !isText {
		err = fmt.Errorf("%s must give a string, and gives %s", report.Code(path), jmespath.Describe(value))
	}
	return image, err
}
