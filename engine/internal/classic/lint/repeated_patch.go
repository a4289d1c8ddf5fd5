package lint

import (
	"path"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var repeatedPatch = Check{Code: "repeated-patch", Run: findRepeatedPatch}

// Any condition is taken for a guard: whether it is one cannot be told.
func findRepeatedPatch(p *pass) {
	if p.ruleType != policy.Mutate || len(p.preconditions) > 0 {
		return
	}
	b := p.body()
	for _, o := range b.operations {
		if o.op == "add" && isIndex(path.Base(o.path)) && !isGuarded(o.loop) && !b.resets(o) && !p.mayDeselect(o) {
			p.reportRepeated(o.at, "adds an item")
		}
	}
	hasCondition := slices.ContainsFunc(b.sites, func(s site) bool { return s.anchor.IsCondition() && strings.Contains(s.value.Str(), "!") })
	for _, s := range b.sites {
		if s.form == inMerge && s.anchor == "" && !hasCondition && !isGuarded(s.loop) && s.extendsItself() {
			p.reportRepeated(s.at, "makes "+report.Code(s.name)+" longer")
		}
	}
}

func (p *pass) reportRepeated(at report.Range, effect string) {
	const text = "The patch %s each time it runs, and it runs %s when the API server calls Kyverno a second time, as it does after a sidecar is added. " +
		"Add a precondition that is false once it has run."
	if slices.ContainsFunc(p.written.matched, func(matched part) bool { return matched.allows(kube.Update) }) {
		p.Warn(at, text, effect, "again on each UPDATE, and")
	} else {
		p.Advise(at, text, effect, "again")
	}
}

func isGuarded(loop *yamlnode.Node) bool {
	return loop.Has("preconditions") || strings.Contains(loop.Get("list").Str(), "[?")
}

// resets reports whether the same patch also removes from the list, or writes all of it.
func (b *body) resets(added operation) bool {
	list := path.Dir(added.path)
	return slices.ContainsFunc(b.operations, func(o operation) bool {
		return o.patch == added.patch && (strings.HasPrefix(list+"/", o.path+"/") || o.op != "add" && path.Dir(o.path) == list)
	})
}

// mayDeselect reports whether the patch could write the label or the annotation that keeps the rule from running again.
func (p *pass) mayDeselect(o operation) bool {
	return strings.Contains(o.patch.Str(), "/metadata/") && slices.ContainsFunc(p.written.filters(), func(filter *yamlnode.Node) bool {
		return filter.Has("resources", "selector") || filter.Has("resources", "annotations")
	})
}

// extendsItself is true of `image: "mirror/{{ element.image }}"`.
func (s site) extendsItself() bool {
	own := []string{"element." + s.name, "request.object." + show.Path(s.path), "@"}
	text := s.value.Str()
	variables := variable.Find(text)
	// A variable inside another is a function's argument, and an item with another name is another item.
	if len(variables) < strings.Count(text, "{{") || s.name == "name" {
		return false
	}
	return slices.ContainsFunc(variables, func(found variable.Match) bool {
		return found.End-found.Start < len(text) && slices.Contains(own, found.Expression)
	})
}
