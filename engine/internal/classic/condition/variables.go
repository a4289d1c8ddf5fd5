package condition

import (
	"strings"
	"sync"

	"whymatch/engine/internal/input/request"
)

// Variables is what every rule sees of one request. Nothing is built until a rule needs it.
type Variables struct {
	env     *Environment
	request *request.Request
	values  map[string]any
	// size is about how many bytes the values have as JSON.
	size   int
	images func() (map[string]any, error)
}

// Variables returns the variables of a request.
func (e *Environment) Variables(r *request.Request) *Variables {
	v := &Variables{env: e, request: r}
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
	v.size = sizeOf(r.Object) + sizeOf(r.OldObject)
	if r.Background {
		v.values = map[string]any{"request": map[string]any{
			"object": r.Object.Value(), "namespace": r.ObjectNamespace().Str(), "operation": r.Operation.Str(),
		}}
		return v.values
	}
	namespace, name := serviceAccount(r.Username.Str())
	v.values = map[string]any{"request": asFloats(r.Fields().Value()), "serviceAccountName": name, "serviceAccountNamespace": namespace}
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
