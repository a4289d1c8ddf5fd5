package lint

import (
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

var unknownPath = Check{Code: "unknown-path", Run: findUnknownPath}

func findUnknownPath(p *pass) {
	ofPod, _ := p.podShapedSite()
	for _, s := range p.body().sites {
		// Those two have lints of their own.
		if len(s.holders) == 0 || len(s.types) > 0 || ofPod != nil && s.isInSpec() || s.path[0] == "metadata" && p.isOfConnections() {
			continue
		}
		names := collect.Map(collect.FlatMap(s.holders, (*kubetype.Type).Fields), func(f kubetype.Field) string { return f.Name })
		meant := spelling.Closest(s.name, names)
		remedy := "Check its spelling and its indentation."
		if meant != "" {
			remedy = "Did you mean " + report.Code(meant) + "?"
		}
		holder := s.holders[0].Name
		problem := p.Warn(s.at, "The type %s has no field %s, so %s. %s", report.Code(holder[strings.LastIndexByte(holder, '/')+1:]), report.Code(s.name), s.ifAbsent(), remedy)
		if meant != "" && s.form != inJSONPatch {
			problem.Fix("Write", report.Code(meant), edit.Rename(s.value, strings.Replace(s.value.Key().Str(), s.name, meant, 1)))
		}
	}
}

// ifAbsent says what comes of a field that no object has.
func (s site) ifAbsent() string {
	switch {
	case s.anchor == pattern.Equality || s.anchor == pattern.Negation:
		return "this checks nothing"
	case s.form == inPattern || s.anchor.IsCondition():
		return "no object has it"
	}
	return "the API server drops what is written there"
}
