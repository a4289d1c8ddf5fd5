package compare

import (
	"fmt"
	"slices"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/plausible"
	"whymatch/engine/internal/base/yamlnode"
)

// The part of a search that goes by what the bodies name, and not by what their checks ask for.

// spotsOf lists the fields that the bodies may read, and that the request can change.
func (s *search) spotsOf(r sample.Request) []spot {
	root := spot{[]any{"object"}, plausible.Field{Name: "object", Type: kubetype.Of(r.Resource.Object), Now: r.Node().Get("object")}}
	return slices.DeleteFunc(s.words.spots(root), func(at spot) bool { return slices.Contains(at.path, any("ephemeralContainers")) != isEphemeral(r) })
}

// fill adds a start that has every field that the bodies name, for a check that needs several at once.
func (s *search) fill() {
	var all edits
	r := s.base
	for _, at := range s.spotsOf(r) {
		var value any
		switch named := s.words.first[at.Name]; {
		case at.Now != nil, slices.Contains(at.path, any("initContainers")), slices.Contains(at.path, any(1)):
			continue
		case !at.isLeaf():
			value = at.Some()
		case at.isOpen() && len(s.words.keysOf(at)) > 0:
			continue
		default:
			usual := at.Values(nil)
			near := slices.DeleteFunc(at.Values([]any{named}), func(v any) bool { return v != named && slices.Contains(usual, v) })
			value = append(slices.Concat(near, usual), nil)[0]
		}
		change := edits{{Path: at.path, Value: value}}
		if next, ok := change.apply(r); ok {
			r = next
			all = append(all, change...)
		}
	}
	if t := s.try(nil, all); t != nil && !slices.Contains(s.starts, t) {
		s.starts = append(s.starts, t)
	}
}

// vary gives each field that the bodies name each of some values, from the mildest start on. With
// withUsual it also takes each away, and gives it the values that any field of its type can have.
func (s *search) vary(values []any, withUsual bool) {
	isVaried := map[*trial]bool{}
	for !s.isDone() {
		var start *trial
		for _, t := range s.starts {
			if !isVaried[t] && (start == nil || distance(t) < distance(start)) {
				start = t
			}
		}
		if start == nil {
			return
		}
		isVaried[start] = true
		s.varyFrom(start, values, withUsual)
	}
}

// distance is least for an object that passes both sides, where a single change shows most.
func distance(t *trial) (total int) {
	for _, a := range t.answers {
		total += [...]int{unselected: 1, idle: 1, passed: 0, unknown: 4, errored: 4, failed: 2}[a.level]
	}
	return total
}

func (s *search) varyFrom(start *trial, values []any, withUsual bool) {
	s.varyRequester(start, values)
	for _, at := range s.spotsOf(start.request) {
		if s.isDone() {
			return
		}
		if at.isOpen() {
			s.varyKeys(start, at, values)
		}
		var candidates []any
		switch {
		case withUsual && at.isLeaf():
			candidates = append(at.Values(nil), nil)
		case withUsual && at.Now == nil:
			candidates = []any{at.Some()}
		case withUsual && len(at.path) > 2 && at.Name != "containers" && at.Name != "spec" && at.Name != "template":
			candidates = []any{nil}
		}
		if withUsual && at.isIn("labels", "annotations", "data") {
			candidates = append(candidates, "") // it is there, and `?*` does not fit it
		}
		usual := at.Values(nil)
		for _, value := range values {
			for _, near := range at.Values([]any{value}) {
				if at.isLeaf() && !slices.Contains(usual, near) && !slices.Contains(candidates, near) {
					candidates = append(candidates, near)
				}
			}
		}
		for _, value := range candidates {
			if text, isText := value.(string); !isText || !at.isIn("labels") || kube.IsLabelValue(text) {
				s.try(start, edits{{Path: at.path, Value: value}})
			}
		}
	}
}

// A list is made at most this long.
const mostItems = 32

// varyCounts gives each list of a passing object as many items as the bodies may count up to.
func (s *search) varyCounts() {
	start := s.passing()
	if start == nil || s.isDone() {
		return
	}
	for _, at := range s.spotsOf(start.request) {
		for _, count := range s.words.lengths(mostItems) {
			if at.Now.Kind() == yamlnode.List && at.Now.Len() > 0 {
				s.try(start, edits{{Path: at.path, Value: repeated(at.Now.Child(0), count)}})
			}
		}
	}
}

func repeated(model *yamlnode.Node, count int) *yamlnode.Node {
	items := slices.Repeat([]*yamlnode.Node{model}, count)
	for i := 1; i < count && model.Has("name"); i++ {
		items[i] = model.With("name", fmt.Sprint(model.Get("name").Str(), "-", i))
	}
	return yamlnode.From(items)
}

// varyKeys is for bodies that go through the keys of a map, or through its values.
func (s *search) varyKeys(start *trial, at spot, values []any) {
	for _, value := range values {
		text, _ := value.(string)
		if key := plausible.Key(text); kube.IsLabelKey(key) {
			s.try(start, edits{{Path: append(slices.Clip(at.path), key), Value: key}})
		}
	}
}

// varyRequester is for bodies that read who asks.
func (s *search) varyRequester(start *trial, values []any) {
	for _, field := range []string{"username", "groups", "clusterRoles", "roles", "serviceAccountName", "serviceAccountNamespace"} {
		path := []any{field}
		if field == "username" || field == "groups" {
			path = []any{"userInfo", field}
		}
		for _, value := range values {
			if text, isText := value.(string); isText && s.words.names[field] {
				s.try(start, edits{{Path: path, Value: plausible.Key(text)}})
			}
		}
	}
}

// affixed is for the texts that a value has to start with, end with or contain.
func affixed(values []any) (patterns []any) {
	for _, value := range values {
		if text, isText := value.(string); isText && !kube.HasWildcard(text) {
			patterns = append(patterns, text+"*", "*"+text, "*"+text+"*")
		}
	}
	return patterns
}
