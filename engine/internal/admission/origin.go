package admission

import (
	"slices"

	"whymatch/engine/report"
)

// originsOf lists who wrote the values that some checks have read, where that is not the user.
func originsOf(reasons []*report.Step) (origins []*report.Origin) {
	for _, reason := range reasons {
		reason.WalkDecisive(func(step *report.Step) {
			if origin := step.Got.Origin; origin != nil && !slices.Contains(origins, origin) {
				origins = append(origins, origin)
			}
		})
	}
	return origins
}

// A sentence names at most this many origins. The trace has a note for each.
const mostOrigins = 2

// credits is what a sentence adds about the values that its reasons have read.
func credits(reasons []*report.Step, files report.Files) (text string) {
	origins := originsOf(reasons)
	for _, origin := range origins[:min(len(origins), mostOrigins)] {
		text += "; " + credit(origin, files)
	}
	return text
}

// credit reads "`replicas` is `1`, which the API server filled in", or "`tier: web` was added by `tag/add-tier`, line 8".
func credit(origin *report.Origin, files report.Files) string {
	field := report.Code(origin.Field)
	pair := field
	if origin.Value != "" {
		pair = report.Code(origin.Field + ": " + origin.Value)
	}
	if origin.Item != "" {
		pair = report.Code(origin.Item) + " in " + field
	}
	if origin.By.Kind == report.WriterMutation {
		by := " by " + report.Code(origin.By.Name) + ", " + files.Place(origin.At)
		if origin.Action == report.OriginChanged && origin.Value != "" {
			return field + " was set to " + report.Code(origin.Value) + by
		}
		return pair + " was " + string(origin.Action) + by
	}
	switch {
	case origin.Action == report.OriginRemoved:
		return "the API server dropped " + pair
	case origin.Action == report.OriginChanged && origin.Value == "":
		return "the API server changed " + field
	case origin.Action == report.OriginChanged:
		return "the API server rewrote " + field + " as " + report.Code(origin.Value)
	case origin.Item != "":
		return "the API server added " + report.Code(origin.Item) + " to " + field
	case origin.Value == "":
		return "the API server filled in " + field
	}
	return field + " is " + report.Code(origin.Value) + ", which the API server filled in"
}
