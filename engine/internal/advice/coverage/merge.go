package coverage

import (
	"reflect"
	"slices"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/report"
)

// mergeSettings joins the holes of Kyverno's settings that differ in one value, as its filters do by the dozen.
func mergeSettings(holes []*hole) (merged []*hole) {
	for _, h := range holes {
		into := slices.IndexFunc(merged, func(earlier *hole) bool { return joined(earlier, h) != nil })
		if into < 0 {
			merged = append(merged, h)
		} else {
			merged[into].Constraints = joined(merged[into], h)
		}
	}
	return merged
}

// joined returns the constraints of two holes taken as one, or nil if they differ in more than one list.
func joined(a, b *hole) []report.Constraint {
	if !areOfLikeSettings(a, b) || len(a.Constraints) != len(b.Constraints) {
		return nil
	}
	for i, own := range b.Constraints {
		both := slices.Clone(b.Constraints)
		both[i].Values = a.Constraints[i].Values
		if !own.Negated && reflect.DeepEqual(both, a.Constraints) {
			both[i].Values = partition.Union(both[i].Values, own.Values)
			return both
		}
	}
	return nil
}

func areOfLikeSettings(a, b *hole) bool {
	return a.cause() == report.CauseCluster && b.cause() == report.CauseCluster &&
		a.Stage == b.Stage && a.at().Source == b.at().Source && slices.Equal(a.targets, b.targets)
}
