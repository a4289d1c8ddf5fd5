package condition

import (
	"maps"
	"slices"
	"strings"

	"whymatch/engine/internal/base/images"
	"whymatch/engine/internal/base/yamlnode"
)

// Image is one that a verifyImages rule can select.
type Image struct {
	// Reference has the default registry and tag. With a digest it has no tag.
	Reference string
	// Path leads from the object to the image's field.
	Path []string
}

// Images lists those of the object as it now is. An extractor for its kind takes the place of
// Kyverno's own. Kyverno: ExtractMatchingImages in pkg/engine/utils/image.go.
func (s *Scope) Images() ([]Image, error) {
	s.start()
	var err error
	extractors := images.Standard(s.request.Kind.Kind)
	if written := s.rule.ImageExtractors.Get(s.request.Kind.Kind); written != nil {
		extractors, err = s.customExtractors(written)
	}
	if err != nil {
		return nil, err
	}
	found, err := s.extractCustom(extractors)
	byPointer := map[string]string{}
	for _, group := range yamlnode.From(found).Fields() {
		for _, image := range group.Value.Fields() {
			byPointer[image.Value.Get("jsonPointer").Str()] = image.Value.Get("reference").Str()
		}
	}
	var list []Image
	for _, pointer := range slices.Sorted(maps.Keys(byPointer)) {
		list = append(list, Image{byPointer[pointer], strings.Split(strings.TrimLeft(pointer, "/"), "/")})
	}
	return list, err
}
