package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// mostSites bounds the lints on one rule's body.
const mostSites = 3000

// form is the sort of body that a field is written in. It is also its name in a sentence.
type form string

const (
	inPattern   form = "pattern"
	inMerge     form = "patch"
	inJSONPatch form = "JSON patch"
)

// site is one field that a pattern or a patch names, with what the rule's kinds have there.
type site struct {
	form   form
	anchor pattern.Anchor
	name   string
	// path leads from the object, or from a loop's element, to the field. Each index is 0.
	path      []any
	isElement bool
	// isCondition is set if the field, or one above it, has a conditional anchor.
	isCondition bool
	at          report.Range
	// value is nil on the way of a JSON patch's path.
	value *yamlnode.Node
	// holders has the type of the field's map, for each kind that has that map. It is empty if one is not known.
	holders []*kubetype.Type
	// types are those of the field, for each holder that has it.
	types []*kubetype.Type
	// loop is the innermost `foreach` around the body, or nil.
	loop *yamlnode.Node
}

// body is what the lints on patterns and patches share.
type body struct {
	// resources are those that the body runs on. There are none if some kind is not known.
	resources  []*kube.Resource
	sites      []site
	operations []operation
}

func (p *pass) body() *body {
	if p.walked == nil {
		b := &body{resources: p.subjects()}
		roots := collect.Map(b.resources, func(r *kube.Resource) *kubetype.Type { return kubetype.Of(r.Object) })
		b.validation(p.rule.Get("validate"), site{form: inPattern, types: roots}, roots)
		b.mutation(p.rule.Get("mutate"), site{form: inMerge, types: roots})
		p.walked = b
	}
	return p.walked
}

// subjects are the rule's kinds, or those of its targets.
func (p *pass) subjects() (resources []*kube.Resource) {
	kinds := collect.Map(kindsOf(filtersOf(p.written.matched...)...), (*yamlnode.Node).Str)
	if p.ruleType == policy.MutateExisting {
		kinds = collect.Map(p.rule.Get("mutate", "targets").Items(), func(target *yamlnode.Node) string {
			return target.Get("apiVersion").Str() + "/" + target.Get("kind").Str()
		})
	}
	for _, kind := range slices.Compact(slices.Sorted(slices.Values(kinds))) {
		served := p.served(kind)
		if len(served) == 0 || kube.HasWildcard(kube.ParseKind(kind).Kind) {
			return nil
		}
		resources = append(resources, served...)
	}
	return resources
}

func (b *body) validation(check *yamlnode.Node, top site, roots []*kubetype.Type) {
	b.walk(check.Get("pattern"), top)
	for _, alternative := range check.Get("anyPattern").Items() {
		b.walk(alternative, top)
	}
	for _, loop := range check.Get("foreach").Items() {
		b.validation(loop, site{form: inPattern, isElement: true, loop: loop, types: elementTypes(loop, roots, top)}, roots)
	}
}

// mutation keeps the top, because the patch of a loop is written for the whole object.
func (b *body) mutation(patches *yamlnode.Node, top site) {
	b.walk(patches.Get("patchStrategicMerge"), top)
	b.jsonPatch(patches.Get("patchesJson6902"), top)
	for _, loop := range patches.Get("foreach").Items() {
		top.loop = loop
		b.mutation(loop, top)
	}
}

// walk adds the fields below a value that stands at a site.
func (b *body) walk(value *yamlnode.Node, at site) {
	for _, item := range value.Items() {
		b.walk(item, at.item())
	}
	for _, field := range value.Fields() {
		if len(b.sites) >= mostSites {
			return
		}
		anchor, name := pattern.ParseKey(field.Name)
		inner := at.field(name)
		inner.anchor = anchor
		inner.isCondition = at.isCondition || anchor.IsCondition()
		inner.value = field.Value
		if at.form != inJSONPatch { // whose text is a string, so that its path stands for all of an operation
			inner.at = field.Value.HeadRange()
		}
		b.sites = append(b.sites, inner)
		if anchor != pattern.Negation {
			b.walk(field.Value, inner)
		}
	}
}

func (s site) field(name string) site {
	s.name = name
	s.path = append(slices.Clip(s.path), name)
	s.holders = ofShapes(s.types, kubetype.Struct, kubetype.Map)
	// A variable, a wildcard or a directive such as `$patch` is no field's name.
	if strings.ContainsAny(name, "{*?$") {
		s.holders = nil
	}
	s.types = collect.Map(s.holders, func(holder *kubetype.Type) *kubetype.Type { return holder.Field(name) })
	s.types = slices.DeleteFunc(s.types, func(t *kubetype.Type) bool { return !t.IsKnown() })
	return s
}

// writes reports whether a patch sets a value here, and does not only lead to one further down.
func (s site) writes() bool {
	if s.form == inJSONPatch {
		return s.value != nil
	}
	holdsFields := s.value.Kind() == yamlnode.Map || s.value.Child(0).Kind() == yamlnode.Map
	return s.form == inMerge && !s.isCondition && !holdsFields
}

func (s site) item() site {
	s.path = append(slices.Clip(s.path), 0)
	s.types = collect.Map(ofShapes(s.types, kubetype.List), (*kubetype.Type).Item)
	return s
}

// ofShapes keeps the types of some shapes, or none if there is one that could hold anything.
func ofShapes(types []*kubetype.Type, shapes ...kubetype.Shape) (kept []*kubetype.Type) {
	for _, t := range types {
		if t.Shape == kubetype.Unknown || t.Shape == kubetype.Any {
			return nil
		}
		if slices.Contains(shapes, t.Shape) {
			kept = append(kept, t)
		}
	}
	return kept
}

// isAlways reports whether every kind that has the field has it in one of some shapes.
func (s site) isAlways(shapes ...kubetype.Shape) bool {
	return every(s.types, func(t *kubetype.Type) bool { return slices.Contains(shapes, t.Shape) })
}

// elementTypes follows a `list` that is a path, perhaps with `[a, b]` in it, and a filter or a fallback after it.
func elementTypes(loop *yamlnode.Node, roots []*kubetype.Type, outer site) []*kubetype.Type {
	list, _, _ := strings.Cut(loop.Get("list").Str(), "||")
	list, filter, _ := strings.Cut(strings.TrimSpace(list), "[?")
	isFlattened := strings.HasSuffix(list, "[]")
	path, isOfObject := strings.CutPrefix(list, "request.object.")
	at := site{types: roots}
	if !isOfObject {
		path = strings.TrimPrefix(list, "element.")
		at = outer
	}
	if path == list || strings.Contains(filter, "].") || strings.Contains(filter, "|") || !loop.Get("elementScope").BoolOr(true) {
		return nil
	}
	steps := strings.Split(path, ".")
	for i, step := range steps {
		var types []*kubetype.Type
		for name := range strings.SplitSeq(strings.Trim(step, "[]"), ",") {
			field := at.field(strings.TrimSpace(name))
			if field.isAlways(kubetype.List) && (isFlattened || i == len(steps)-1) {
				field = field.item()
			}
			types = append(types, field.types...)
		}
		at.types = types
	}
	return at.types
}
