package request

import (
	"cmp"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// What the files of Kyverno's CLI in the cluster text add to a request.

var requesterFields = []string{"userInfo", "roles", "clusterRoles"}

// takeGiven leaves a record alone, since that says what was sent.
func (r *Request) takeGiven(c *cluster.Cluster) []report.Problem {
	if r.form == review || r.form == auditEvent || c.UserInfo == nil && !c.HasValues() {
		return nil
	}
	subject := cmp.Or(r.writtenObject("object"), r.writtenObject("oldObject"))
	fromValues, problems := c.GivenRequest(first(r.written.Get("name"), subject.Get("metadata", "name")).Str())
	given := yamlnode.Object("operation", fromValues.Get("operation"), "object", fromValues.Get("object"), "oldObject", fromValues.Get("oldObject"))
	for _, name := range requesterFields {
		given = given.With(name, yamlnode.Merge(c.UserInfo.Get(name), fromValues.Get(name)))
	}
	if !r.written.Has("resource") && !r.written.Has("subResource") {
		given = yamlnode.Merge(given, c.SubresourceFor(r.writtenKind(subject)))
	}
	r.given = r.WithoutOwn(given)
	return problems
}

// WithoutOwn takes the operation and the requester out of some fields, if the request has its own.
func (r *Request) WithoutOwn(fields *yamlnode.Node) *yamlnode.Node {
	if r.written.Has("operation") || r.written.Get("background").BoolOr(false) {
		fields = fields.Without("operation")
	}
	for _, name := range requesterFields {
		// Another user does not hold the given one's roles.
		if r.written.Has(name) || r.written.Has("userInfo") {
			fields = fields.Without(name)
		}
	}
	return fields
}

// field returns a field of the short form, from the request or else from the CLI's files.
func (r *Request) field(name string) *yamlnode.Node {
	if written := r.written.Get(name); !written.IsNull() || r.given.Get(name) == nil {
		return written
	}
	return r.given.Get(name)
}

func (r *Request) userInfo() *yamlnode.Node { return r.field("userInfo") }

// withGiven lays Values such as `request.object.spec.replicas` over an object.
func (r *Request) withGiven(object *yamlnode.Node, name string) *yamlnode.Node {
	if object == nil || r.given.Get(name).Kind() != yamlnode.Map {
		return object
	}
	return object.Derive(yamlnode.Merge(object, r.given.Get(name)))
}
