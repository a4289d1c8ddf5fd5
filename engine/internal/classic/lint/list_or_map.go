package lint

import (
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

var listOrMap = Check{Code: "list-or-map", Run: findListOrMap}

func findListOrMap(p *pass) {
	for _, s := range p.body().sites {
		switch {
		// `X( )` ignores its value, a directive can stand for a list, and a merge drops what is empty.
		case s.anchor == pattern.Negation || s.value.Has("$patch") || s.form == inMerge && s.value.Len() == 0:
		case s.value.Kind() == yamlnode.Map && s.isAlways(kubetype.List) && s.form == inJSONPatch:
			p.Warn(s.at, "%s is a list, and the JSON patch takes it for a map. Name an item by its index, or a new one by `-`.", report.Code(s.name))
		case s.value.Kind() == yamlnode.Map && s.isAlways(kubetype.List):
			p.Warn(s.at, "%s is a list, and the %s has a map there, which never fits. Start an item with `-`.", report.Code(s.name), s.form).
				Fix("Make", "it the item of a list", edit.Enlist(s.value, ""))
		case s.value.Kind() == yamlnode.List && s.isAlways(kubetype.Struct, kubetype.Map):
			problem := p.Warn(s.at, "%s is a map, and the %s has a list there, which never fits. Write its fields without `-`.", report.Code(s.name), s.form)
			if only := s.value.Child(0); s.value.Len() == 1 && only.Kind() == yamlnode.Map && s.form != inJSONPatch {
				problem.Fix("Make", "it a map", edit.Replace(s.value, only))
			}
		}
	}
}
