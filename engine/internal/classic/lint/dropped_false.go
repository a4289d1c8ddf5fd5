package lint

import (
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

var droppedFalse = Check{Code: "dropped-false", Run: findDroppedFalse}

func findDroppedFalse(p *pass) {
	sites := p.body().sites
	for _, s := range sites {
		isFalse := !s.value.BoolOr(true) || s.value.Str() == "false"
		if s.form != inPattern || s.anchor != pattern.Plain || !isFalse || !s.isAlways(kubetype.Bool) || !every(s.types, (*kubetype.Type).DropsZero) {
			continue
		}
		// Another pattern of `anyPattern` may take the absent field.
		if slices.ContainsFunc(sites, func(other site) bool { return other.name == s.name && other.anchor != pattern.Plain }) {
			continue
		}
		optional := "=(" + s.name + ")"
		p.Warn(s.at, "The API server drops %s before Kyverno sees it, so no object fits this. %s lets it be absent.", report.Code(s.name+": false"), report.Code(optional)).
			Fix("Write", report.Code(optional), edit.Rename(s.value, optional))
	}
}
