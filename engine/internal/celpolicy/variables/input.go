// Package variables builds what an expression sees of a request. The API server and three parts of
// Kyverno each hand over something a little different.
package variables

import (
	"cmp"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/input/request"
)

var (
	null  = yamlnode.From(nil)
	empty = yamlnode.Object().Shared()
)

// view is a request's parts, before they are put together.
type view struct {
	r                                     *request.Request
	object, oldObject, request, namespace *yamlnode.Node
	why                                   map[string]string
}

func newView(r *request.Request) *view {
	v := &view{r: r, object: r.Object, oldObject: r.OldObject, request: r.Fields().Without("roles").Without("clusterRoles"), why: map[string]string{}}
	if r.Object == nil {
		v.why["object"] = "a DELETE has only `oldObject`"
	}
	if r.OldObject == nil {
		v.why["oldObject"] = "a " + r.Operation.Str() + " has no old object"
	}
	if r.Background {
		v.request = v.request.With("userInfo", empty).With("namespace", r.ObjectNamespace())
		v.why["request.userInfo"] = "a background scan has no requester"
	}
	return v
}

func (v *view) input() expression.Input {
	return expression.Input{
		Values: map[string]*yamlnode.Node{"object": v.object, "oldObject": v.oldObject, "request": v.request, "namespaceObject": v.namespace},
		Why:    v.why,
		Lacks:  v.r.Lacks,
	}
}

// APIServer is what a webhook's matchConditions see.
func APIServer(r *request.Request) expression.Input {
	v := newView(r)
	v.why["namespaceObject"] = "the API server does not give it to a webhook's conditions"
	return v.input()
}

// Policy is what a CEL policy sees inside Kyverno, where an absent object is an empty map.
func Policy(r *request.Request, host expression.Host) expression.Input {
	v := newView(r)
	v.object = cmp.Or(received(r, r.Object, r.Kind), empty)
	v.oldObject = cmp.Or(received(r, r.OldObject, r.Kind), empty)
	for _, name := range []string{"object", "oldObject"} {
		if v.why[name] != "" {
			v.why[name] += ", and inside Kyverno it is empty instead of null"
		}
	}
	if host == expression.Mutating {
		v.request = v.request.With("object", v.object).With("oldObject", v.oldObject)
	}
	scansNamespace := r.Background && r.IsNamespace()
	switch {
	case r.LacksNamespace:
		v.why["namespaceObject"] = "Kyverno's CLI knows only the namespaces that `Values` have"
	case r.NamespaceObject != nil && !scansNamespace:
		v.namespace = typedNamespace(r)
	default:
		v.why["namespaceObject"] = "the object is in no namespace"
	}
	in := v.input()
	in.Values["exceptions"] = yamlnode.Object("allowedImages", []string{}, "allowedValues", []string{})
	if host == expression.ImageValidating {
		delete(in.Values, "exceptions")
	}
	in.Variables = host == expression.Mutating
	return in
}

// received is an object as Kyverno decodes it: with the given kind, in the request's namespace.
// Kyverno: ExtractResources in pkg/utils/admission/resource.go.
func received(r *request.Request, object *yamlnode.Node, kind kube.GVK) *yamlnode.Node {
	if object == nil {
		return nil
	}
	if namespace := r.ObjectNamespace(); namespace != nil && object.Get("metadata", "namespace") != namespace {
		object = object.With("metadata", object.Get("metadata").With("namespace", namespace))
	}
	return ofKind(object, kind)
}

func ofKind(object *yamlnode.Node, kind kube.GVK) *yamlnode.Node {
	if object.Get("kind").Str() == kind.Kind && object.Get("apiVersion").Str() == kind.APIVersion() {
		return object
	}
	return object.With("apiVersion", object.Get("apiVersion").Derive(kind.APIVersion())).With("kind", object.Get("kind").Derive(kind.Kind))
}

// rebuilt is a request that the engine has put together again from its objects: it has the parent's
// kind and is never a dry run.
func rebuilt(r *request.Request, named *yamlnode.Node) *view {
	v := newView(r)
	parent := r.Resource.GVK
	v.object, v.oldObject = received(r, r.Object, parent), received(r, r.OldObject, parent)
	kind := kindFields(parent)
	resource := v.request.Get("requestResource")
	if r.Background { // a scan gives the engine no resource
		resource = yamlnode.Object("group", "", "version", "", "resource", "")
	}
	named = received(r, named, parent)
	v.request = v.request.With("kind", kind).With("requestKind", kind).With("resource", resource).With("requestResource", resource).
		With("name", named.Get("metadata", "name")).With("namespace", named.Get("metadata", "namespace")).
		With("dryRun", false).With("options", null)
	v.why["namespaceObject"] = "Kyverno does not give it to conditions"
	return v
}

func kindFields(kind kube.GVK) *yamlnode.Node {
	return yamlnode.Object("group", kind.Group, "version", kind.Version, "kind", kind.Kind)
}

// Preconditions is what a ClusterPolicy's celPreconditions see. A subresource looks like its parent.
// Kyverno: Process in pkg/engine/handlers/validation/validate_cel.go.
func Preconditions(r *request.Request) expression.Input {
	v := rebuilt(r, r.Subject())
	v.request = v.request.Without("subResource").Without("requestSubResource")
	in := v.input()
	in.Variables = true
	return in
}

// Validations is what the body of a validate.cel rule sees.
func Validations(r *request.Request) expression.Input { return WithNamespace(Preconditions(r), r) }

// Native is what the matchConditions of a ValidatingAdmissionPolicy see. Its validations also have
// what WithNamespace adds.
func Native(r *request.Request) expression.Input {
	v := newView(r)
	v.why["namespaceObject"] = "the API server does not give it to conditions"
	in := v.input()
	in.Variables = true
	return in
}

// WithNamespace adds `namespaceObject` as Kubernetes' validator does, which gives a Namespace none.
func WithNamespace(in expression.Input, r *request.Request) expression.Input {
	if r.NamespaceObject == nil || r.Resource.GVK == kube.Namespace {
		return in.With("namespaceObject", nil, "the object is in no namespace")
	}
	return in.With("namespaceObject", typedNamespace(r).Without("apiVersion").Without("kind"), "")
}

// typedNamespace has the fields that Go's type for it always writes.
func typedNamespace(r *request.Request) *yamlnode.Node {
	stored := r.NamespaceObject
	return stored.With("spec", cmp.Or(stored.Get("spec"), empty)).With("status", cmp.Or(stored.Get("status"), empty))
}

// Recheck is what a ClusterPolicy's webhook conditions see when the engine evaluates them again.
// Kyverno: checkMatchConditions in pkg/engine/internal/classic/match.go.
func Recheck(r *request.Request) expression.Input {
	v := rebuilt(r, r.Object)
	stub := ofKind(empty, r.Resource.GVK)
	v.object, v.oldObject = cmp.Or(v.object, stub), cmp.Or(v.oldObject, stub)
	for _, name := range []string{"object", "oldObject"} {
		if v.why[name] != "" {
			v.why[name] += ", and here it has a kind and nothing else"
		}
	}
	if r.Object == nil {
		v.why["request"] = "here the name and the namespace come from `object`, and a DELETE has none"
	}
	return v.input()
}
