package admission

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// findMisfit marks the rule that has given metadata to an object without any, such as that of a Pod/exec.
// Kyverno works out its patch against a copy that has `metadata.namespace`, so it does not fit the real
// object. The API server then fails the request, whatever the failurePolicy.
func (w *way) findMisfit(arrived *request.Request) {
	metadata := w.state.Request.Object.Get("metadata")
	if arrived.Object.Has("metadata") || metadata.Len() == 0 || arrived.Namespace.Str() == "" {
		return
	}
	if yamlnode.Compare(metadata, yamlnode.Object("namespace", arrived.Namespace)) == nil {
		return
	}
	for i, f := range slices.Backward(w.findings) {
		if f.Status == report.StatusPass && !f.state.Request.Object.Has("metadata") {
			w.findings[i].isMisfit = true
			return
		}
	}
}
