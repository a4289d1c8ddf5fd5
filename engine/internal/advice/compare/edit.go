package compare

import (
	"slices"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// edits turn one request into another. Their paths start at a CEL variable.
type edits []report.Change

// An API server refuses an object without these, before a validating webhook sees it.
var required = []any{"name", "image", "containers", "spec", "template", "jobTemplate", "metadata"}

// apply fails if an edit cannot be made, or gives a request that no API server would take.
func (list edits) apply(r sample.Request) (_ sample.Request, ok bool) {
	for _, change := range list {
		if change.Value == nil && slices.Contains(required, change.Path[len(change.Path)-1]) {
			return r, false
		}
		if r, ok = partition.Changed(r, withItem(r, change)); !ok {
			return r, false
		}
	}
	return r, true
}

// newContainers are the names of the containers that are made for each list.
var newContainers = map[any]string{"containers": "sidecar", "initContainers": "init", "ephemeralContainers": "debug"}

// withItem makes a new container like the first, and a second item of any list, so that it meets whatever else is asked of one.
func withItem(r sample.Request, change report.Change) edits {
	n := yamlnode.Object("object", r.Object)
	path := change.Path
	for i, step := range path[:max(len(path)-2, 0)] {
		model, name := n.Child(step).Child(0), sample.Other
		if own := newContainers[step]; own != "" {
			model, name = n.Get("containers").Child(0), own
		}
		n = n.Child(step)
		if _, isItem := path[i+1].(int); !isItem || model == nil || n.Child(path[i+1]) != nil {
			continue
		}
		if model.Has("name") {
			model = model.With("name", name)
		}
		return edits{{Path: path[:i+2], Value: model}, change}
	}
	return edits{change}
}

// isCarriedOut is false where an item has ended up at another index than its edit names.
func (list edits) isCarriedOut(r sample.Request) bool {
	return !slices.ContainsFunc(list, func(change report.Change) bool {
		n := r.Node()
		for _, step := range change.Path {
			n = n.Child(step)
		}
		return n == nil && change.Value != nil && slices.Contains(change.Path, any(1))
	})
}

func startsWith(path []any, start ...any) bool {
	return len(path) >= len(start) && slices.Equal(path[:len(start)], start)
}

// movedTo returns the same edits for the Pod in another kind.
func (list edits) movedTo(from, to *kube.Resource) (moved edits) {
	fromPod, hasPod := kube.PodPath(from.Kind)
	toPod, getsPod := kube.PodPath(to.Kind)
	if !hasPod || !getsPod {
		return list
	}
	for _, change := range list {
		if path := change.Path; len(path) > 1 && (path[0] == "object" || path[0] == "oldObject") && startsWith(path[1:], steps(fromPod)...) {
			if rest := path[1+len(fromPod):]; !startsWith(rest, "metadata", "name") && !startsWith(rest, "metadata", "namespace") {
				change.Path = slices.Concat(path[:1], steps(toPod), rest)
			}
		}
		moved = append(moved, change)
	}
	return moved
}

func steps(keys []string) (path []any) {
	for _, key := range keys {
		path = append(path, key)
	}
	return path
}
