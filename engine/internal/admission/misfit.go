package admission

import (
	"slices"

	"whymatch/engine/internal/apiserver"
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
			w.findings[i].misfit = "patches `metadata`, which a " + report.Code(arrived.Kind.Kind) + " does not have"
			return
		}
	}
}

// findWrongType marks the mutation that has written a value which the API server cannot decode.
func (w *way) findWrongType() {
	if !w.hasAPIServer() {
		return
	}
	value := apiserver.Misfit(w.state.Request)
	if value == nil {
		return
	}
	origin := value.Origin()
	for i, f := range w.findings {
		if f.Rule.Index == *origin.By.RuleIndex && f.Status == report.StatusPass {
			w.findings[i].misfit = "writes " + value.Kind().String() + " to " + report.Code(origin.Field) + ", which the API server cannot decode there"
			return
		}
	}
}
