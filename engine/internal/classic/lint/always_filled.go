package lint

import (
	"slices"

	"whymatch/engine/internal/apiserver"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

var alwaysFilled = Check{Code: "always-filled", Run: findAlwaysFilled}

func findAlwaysFilled(p *pass) {
	b := p.body()
	for _, s := range b.sites {
		isCandidate := s.form == inMerge && s.anchor == pattern.AddIfAbsent && len(s.types) > 0 && s.holders[0].Shape == kubetype.Struct
		if !isCandidate || !apiserver.Fills(b.resources, s.path) {
			continue
		}
		const lead = "The API server fills in %s before Kyverno sees "
		switch {
		case len(p.generated) > 0 && !apiserver.Fills(p.served("apps/v1/Deployment"), slices.Concat([]any{"spec", "template"}, s.path)):
			p.Advise(s.at, lead+"a Pod, so `+( )` adds it only to the template of a controller.", report.Code(s.name))
		case s.value.Len() > 0:
			p.Warn(s.at, lead+"the object, so `+( )` never adds anything. Put the anchor on the fields inside it.", report.Code(s.name))
		default:
			p.Warn(s.at, lead+"the object, so `+( )` never adds anything. Without the anchor, the patch also replaces a value that the user has chosen.", report.Code(s.name)).
				Fix("Set", "it always", edit.Rename(s.value, s.name))
		}
	}
}
