package validation

import (
	"slices"

	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// findInCLI is for validate.cel. The CLI's fake cluster takes every kind of parameter for
// cluster-scoped, so only a selector finds one that is in a namespace. Kyverno: pkg/clients/dclient/fake.go.
func (s paramSearch) findInCLI() Params {
	objects := slices.DeleteFunc(slices.Clone(s.state.Cluster.OnShelf(cluster.InFiles, s.kind)), s.leavesOut)
	isInNamespace := len(objects) > 0 && objects[0].Has("metadata", "namespace")
	switch {
	case s.Ref.Get("namespace").Str() != "", s.name() != "" && isInNamespace:
		return Params{Step: s.step(report.Failed, "Kyverno's CLI takes a "+s.kind.Kind+" for cluster-scoped, and finds none in a namespace by its name")}
	case len(objects) == 0:
		return Params{Step: s.notFound()}
	}
	return Params{Step: s.found(objects), Objects: objects}
}
