package condition

import (
	"strings"
	"sync"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
)

// Variables is what every rule sees of one request. Nothing is built until a rule needs it.
type Variables struct {
	env     *Environment
	request *request.Request
	values  map[string]any
	// size is about how many bytes the values have as JSON.
	size func() int
	// requestElements is set together with values.
	requestElements elementIndex
	// received is the object that `images` is taken from.
	received *yamlnode.Node
	images   func() (map[string]any, error)
}

// Variables returns the variables of a request. `request.object` follows earlier mutations, and
// `images` does not: it stays with the object that Kyverno has received.
// Kyverno: ImageInfoLoader in pkg/engine/context/context.go.
func (e *Environment) Variables(r *request.Request, received *yamlnode.Node) *Variables {
	v := &Variables{env: e, request: r, received: received}
	v.size = sync.OnceValue(func() int { return r.Object.Size() + r.OldObject.Size() })
	v.images = sync.OnceValues(v.standardImages)
	return v
}

// builtIn returns the variables that exist before any entry has loaded. An admission request has
// passed through JSON, so its numbers are floats. The object of a scan keeps its integers, which
// JMESPath's own comparisons and functions do not take for numbers.
// Kyverno: pkg/engine/policycontext/policy_context.go.
func (v *Variables) builtIn() map[string]any {
	if v.values != nil {
		return v.values
	}
	r := v.request
	switch {
	case v.env.evaluation.AsCLI:
		v.values = v.builtInOfCLI()
	case r.Background:
		v.values = map[string]any{"request": map[string]any{
			"object": r.Object.Value(), "namespace": r.ObjectNamespace().Str(), "operation": r.Operation.Str(),
		}}
	default:
		namespace, name := serviceAccount(r.Username.Str())
		v.values = map[string]any{"request": asFloats(r.Fields().Value()), "serviceAccountName": name, "serviceAccountNamespace": namespace}
	}
	v.requestElements = newElementIndex(v.values["request"], r.Fields())
	return v.values
}

// serviceAccount skips the length of the prefix without looking at it, as Kyverno does.
// Kyverno: AddServiceAccount in pkg/engine/context/context.go.
func serviceAccount(username string) (namespace, name string) {
	parts := strings.SplitN(username[min(len("system:serviceaccount:"), len(username)):], ":", 3)
	if len(parts) < 2 {
		return "", ""
	}
	return parts[0], parts[1]
}
