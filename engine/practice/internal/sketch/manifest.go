package sketch

import "strings"

// Kyverno's CLI reads manifests, which have no operation and no requester.

// Manifest is the request's object.
func (r *Request) Manifest() string { return r.object(r.target()) }

// Kind is that of the object.
func (r *Request) Kind() string { return r.target().kind }

// Name is that of the object.
func (r *Request) Name() string { return r.target().name }

// Described is the part of Title that is about the object: "the Pod `web` in `shop`".
func (r *Request) Described() string {
	_, object, _ := strings.Cut(r.Title(), " "+r.target().verb()+" ")
	return strings.TrimSuffix(object, ".")
}
