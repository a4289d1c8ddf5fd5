package condition

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

// occurrence is where a variable is written: in a string, or as the whole of a `jmesPath`.
type occurrence struct {
	node *yamlnode.Node
	variable.Use
}

// stringAt finds the string that holds a variable, or the nearest thing to it that is written.
func stringAt(node *yamlnode.Node, use variable.Use) *yamlnode.Node {
	node = followText(node, use.Path)
	if holder := node.Get(use.Text); holder.Key() != nil {
		return holder.Key()
	}
	return node
}

// isAsWritten is false for a variable that an earlier one has produced or changed.
func (o occurrence) isAsWritten() bool { return o.End > 0 && o.node.Str() == o.Text }

// Range is the place of the variable, or of its string.
func (o occurrence) Range() report.Range {
	if o.isAsWritten() {
		return o.node.Span(o.Start, o.End)
	}
	return o.node.Range()
}

// follow walks a path as far as it is written.
func follow(node *yamlnode.Node, path jmespath.Path) (reached *yamlnode.Node, steps int) {
	for i, step := range path {
		var next *yamlnode.Node
		switch step := step.(type) {
		case string:
			next = node.Get(step)
		case int:
			if items := node.Items(); -len(items) <= step && step < len(items) {
				next = items[(step+len(items))%len(items)]
			}
		}
		if next == nil {
			return node, i
		}
		node = next
	}
	return node, len(path)
}

// followText is follow for a path whose indexes are in decimal.
func followText(node *yamlnode.Node, path []string) *yamlnode.Node {
	for _, name := range path {
		var step any = name
		if index, err := strconv.Atoi(name); err == nil && node.Kind() == yamlnode.List {
			step = index
		}
		next, steps := follow(node, jmespath.Path{step})
		node = next
		if steps == 0 {
			break
		}
	}
	return node
}

// placeOf is where the first thing that an expression reads is written, or else the key of the map
// that lacks it.
func (s *Scope) placeOf(expression *jmespath.Expression) report.Range {
	if expression == nil {
		return report.Range{}
	}
	for _, path := range expression.Paths() {
		node, rest := s.locate(path)
		if !node.IsWritten() {
			continue
		}
		if len(rest) == 0 && (node.Len() == 0 || node.IsFlow()) {
			return node.Range()
		}
		return node.HeadRange()
	}
	return report.Range{}
}

// writerOf says who wrote what an expression reads, or took it away, if that is not the user.
func (s *Scope) writerOf(expression *jmespath.Expression) *report.Origin {
	if expression == nil {
		return nil
	}
	for _, path := range expression.Paths() {
		node, rest := s.locate(path)
		origin := node.Origin()
		if len(rest) > 0 {
			name, _ := rest[0].(string)
			origin = node.OriginOf(name)
		}
		if origin != nil {
			return origin
		}
	}
	return nil
}

// locate finds the node that a path from the root leads to, or else the last one on the way, and
// the rest of the path.
func (s *Scope) locate(path jmespath.Path) (node *yamlnode.Node, rest jmespath.Path) {
	if len(path) == 0 {
		return nil, nil
	}
	name, _ := path[0].(string)
	origin, isEntry := s.origins[name]
	switch {
	case isEntry:
	case name == "request":
		origin = s.request.Fields()
	case name == "serviceAccountName" || name == "serviceAccountNamespace":
		return s.request.Username, nil
	case name == "images":
		return s.locateImage(path), nil
	}
	node, steps := follow(origin, path[1:])
	return node, path[1+steps:]
}

// locateImage leads from `images.containers.app` and its fields to the container's `image`.
func (s *Scope) locateImage(path jmespath.Path) *yamlnode.Node {
	const depthOfImage = 3
	image, _ := jmespath.Follow(s.root, slices.Concat(path[:min(len(path), depthOfImage)], jmespath.Path{"jsonPointer"}))
	pointer, found := image.(string)
	if !found {
		return nil
	}
	return followText(s.received, strings.Split(pointer, "/")[1:])
}

// What a user can leave out of a request, and the variables that show it.
var factsByPath = []struct {
	path  jmespath.Path
	facts report.Facts
}{
	{jmespath.Path{"serviceAccountName"}, report.FactRequester},
	{jmespath.Path{"serviceAccountNamespace"}, report.FactRequester},
	{jmespath.Path{"request", "userInfo", "username"}, report.FactRequester},
	{jmespath.Path{"request", "userInfo", "groups"}, report.FactGroups},
	{jmespath.Path{"request", "roles"}, report.FactRoles},
	{jmespath.Path{"request", "clusterRoles"}, report.FactRoles},
	{jmespath.Path{"request", "operation"}, report.FactOperation},
	{jmespath.Path{"request", "namespace"}, report.FactNamespace},
	{jmespath.Path{"request", "object", "metadata", "namespace"}, report.FactNamespace},
	{jmespath.Path{"request", "oldObject"}, report.FactOperation | report.FactOldObject},
}

// factsOf counts a path that goes through a fact, and one that ends just above it.
func (s *Scope) factsOf(expression *jmespath.Expression) (facts report.Facts) {
	if expression == nil {
		return 0
	}
	for _, path := range expression.Paths() {
		if s.lacksField(path) {
			facts |= report.FactDefaults
		}
		for _, known := range factsByPath {
			shared := min(len(path), len(known.path))
			if shared > 0 && shared >= len(known.path)-1 && slices.Equal(path[:shared], known.path[:shared]) {
				facts |= known.facts
			}
		}
	}
	return facts
}

// lacksField reports whether a path leads to a field that the request's object does not have.
func (s *Scope) lacksField(path jmespath.Path) bool {
	isInObject := len(path) > 2 && path[0] == "request" && (path[1] == "object" || path[1] == "oldObject") && path[2] != "metadata"
	if !isInObject && (len(path) < 2 || path[0] != "element") {
		return false
	}
	node, rest := s.locate(path)
	return len(rest) > 0 && node.Kind() == yamlnode.Map && (isInObject || node.Source() == report.SourceRequest)
}
