package partition

import (
	"slices"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/report"
)

// Codes quotes every value of a list.
func Codes(values []string, conjunction string) string {
	return report.Join(collect.Map(values, report.Code), conjunction)
}

// Title names a resource, with its API version if one of some others has the same name.
func Title(r *kube.Resource, others []*kube.Resource) string {
	if slices.ContainsFunc(others, func(other *kube.Resource) bool {
		return other.Kind == r.Kind && other.SubResource == r.SubResource && other.GVK != r.GVK
	}) {
		return r.APIVersion() + "/" + r.Title()
	}
	return r.Title()
}

// Titles names each of some resources once.
func Titles(resources []*kube.Resource) []string {
	return Union(nil, collect.Map(resources, func(r *kube.Resource) string { return Title(r, resources) }))
}
