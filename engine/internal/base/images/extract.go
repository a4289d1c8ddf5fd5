package images

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/report"
)

// Extractor says where a kind of object keeps its images.
type Extractor struct {
	// Name is the key of `images` that it fills.
	Name string
	// Path leads to the maps that hold an image. A `*` stands for every item.
	Path []string
	// Value is the field that holds the image, and Key the field that names it. With no Key, the
	// image's JSON pointer names it.
	Key, Value string
	// Rewrite, if set, turns the field's text into a reference.
	Rewrite func(text string) (string, error)
}

// Error is a failure to read the images of an object.
type Error struct {
	// Path leads from the object to the cause.
	Path []string
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Standard returns Kyverno's own extractors for a kind, in whatever API group.
func Standard(kind string) []Extractor {
	pod, hasPod := kube.PodPath(kind)
	if !hasPod {
		return nil
	}
	var extractors []Extractor
	for _, list := range []string{"initContainers", "containers", "ephemeralContainers"} {
		extractors = append(extractors, Extractor{Name: list, Path: slices.Concat(pod, []string{"spec", list, "*"}), Key: "name", Value: "image"})
	}
	return extractors
}

// Custom makes an extractor from the fields of an `imageExtractors` entry.
func Custom(name, path, key, value string) (Extractor, error) {
	e := Extractor{Name: cmp.Or(name, "custom"), Key: key, Value: value}
	for step := range strings.SplitSeq(path, "/") {
		step = strings.Trim(step, " ")
		if step != "" {
			e.Path = append(e.Path, step)
		}
	}
	if value != "" {
		return e, nil
	}
	if len(e.Path) == 0 {
		return e, errors.New("an image extractor has neither a `path` nor a `value`")
	}
	e.Path, e.Value = e.Path[:len(e.Path)-1], e.Path[len(e.Path)-1]
	return e, nil
}

// Extract returns the value of `images` for an object. It is empty when there are none, and its
// error is an *Error. Kyverno: ExtractImagesFromResource in pkg/utils/api/image.go.
func (r Registry) Extract(object any, extractors []Extractor) (map[string]any, error) {
	all := map[string]any{}
	for _, extractor := range extractors {
		s := search{Extractor: extractor, registry: r, found: map[string]any{}}
		if err := s.descend(object, nil, extractor.Path); err != nil {
			return nil, err
		}
		if len(s.found) > 0 {
			all[extractor.Name] = s.found
		}
	}
	return all, nil
}

type search struct {
	Extractor
	registry Registry
	found    map[string]any
}

func (s *search) descend(value any, at, rest []string) error {
	fields, isMap := value.(map[string]any)
	items, isList := value.([]any)
	every := len(rest) > 0 && rest[0] == "*"
	switch {
	case value == nil:
		return nil
	case every && isList:
		return s.everyItem(items, at, rest)
	case !isMap:
		return &Error{at, fmt.Errorf("%s is not a map, so no image can be read from it", report.Code(pointer(at)))}
	case every:
		return s.everyField(fields, at, rest[1:])
	case len(rest) > 0:
		return s.descend(fields[rest[0]], append(at, rest[0]), rest[1:])
	}
	return s.read(fields, at)
}

// everyItem passes over scalars, and lets one `*` go through lists of lists.
func (s *search) everyItem(items []any, at, rest []string) (err error) {
	for i := 0; i < len(items) && err == nil; i++ {
		switch items[i].(type) {
		case map[string]any:
			err = s.descend(items[i], append(at, strconv.Itoa(i)), rest[1:])
		case []any:
			err = s.descend(items[i], append(at, strconv.Itoa(i)), rest)
		}
	}
	return err
}

func (s *search) everyField(fields map[string]any, at, rest []string) error {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		switch fields[key].(type) {
		case map[string]any, []any:
			if err := s.descend(fields[key], append(at, key), rest); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *search) read(holder map[string]any, at []string) error {
	place := pointer(at) + "/" + s.Value
	key, named := holder[s.Key].(string)
	if s.Key == "" {
		key = place
	} else if !named {
		return &Error{at, fmt.Errorf("%s has no %s to list its image under", report.Code(pointer(at)), report.Code(s.Key))}
	}
	text, _ := holder[s.Value].(string)
	if strings.TrimSpace(text) == "" {
		return nil
	}
	ref, err := s.parse(text)
	if err != nil {
		return &Error{append(at, s.Value), err}
	}
	fields := ref.fields()
	fields["jsonPointer"] = place
	s.found[key] = fields
	return nil
}

func (s *search) parse(text string) (ref Reference, err error) {
	if s.Rewrite != nil {
		text, err = s.Rewrite(text)
		if err != nil {
			return ref, err
		}
	}
	ref, err = s.registry.Parse(text)
	if err != nil {
		return ref, fmt.Errorf("%s is not an image reference: %w", report.Code(text), err)
	}
	return ref, nil
}

func pointer(path []string) string { return "/" + strings.Join(path, "/") }
