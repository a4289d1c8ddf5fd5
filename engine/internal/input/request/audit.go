package request

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// IsAuditEvent reports whether a document is a line of the API server's audit log. Some log
// services keep a line's fields and drop its kind.
func IsAuditEvent(n *yamlnode.Node) bool {
	if n.Has("kind") {
		return n.Get("kind").Str() == "Event" && strings.HasPrefix(n.Get("apiVersion").Str(), "audit.k8s.io/")
	}
	return n.Has("verb") && (n.Has("objectRef") || n.Has("auditID"))
}

var operationOfVerb = map[string]string{"create": kube.Create, "update": kube.Update, "patch": kube.Update, "delete": kube.Delete}

// readAuditEvent works out the admission request that the event's call led to.
func (r *Request) readAuditEvent(discovery *kube.Discovery) []report.Problem {
	event := r.Node
	target, verb := event.Get("objectRef"), event.Get("verb")
	served := discovery.ByPath(target.Get("apiGroup").Str(), target.Get("apiVersion").Str(), pathOf(target))
	operation := operationOfVerb[verb.Str()]
	if operation == kube.Update && event.Get("responseStatus", "code").Value() == int64(201) {
		operation = kube.Create // a server-side apply of a new object is a patch
	}
	if served != nil && slices.Contains(served.Operations, kube.Connect) {
		operation = kube.Connect // whatever the verb: a WebSocket starts with a GET
	}
	if operation == "" || !target.Has("resource") {
		return []report.Problem{notAdmitted(event)}
	}

	_, query, _ := strings.Cut(event.Get("requestURI").Str(), "?")
	parameters, _ := url.ParseQuery(query) // the pairs that can be read are enough
	object := loggedObject(event)
	switch {
	case object != nil:
	case served == nil:
		return []report.Problem{report.Error(codeInvalid, target.Get("resource").FieldRange(), "This audit event does not hold the object, and nothing says which kind "+
			report.Code(pathOf(target))+" is. Paste its CustomResourceDefinition into the cluster text, or paste the manifest here.")}
	case operation == kube.Connect:
		object = yamlnode.Merge(stubOf(served, target), connectOptions(parameters)).Without("metadata")
	default:
		object = stubOf(served, target)
		r.LacksObject = true
	}
	resource := yamlnode.Object("group", target.Get("apiGroup").Derive(target.Get("apiGroup").Str()), "version", target.Get("apiVersion"), "resource", target.Get("resource"))
	r.written = yamlnode.Object(
		"operation", verb.Derive(operation), "userInfo", r.auditedUser(),
		"resource", target.Derive(resource), "subResource", target.Get("subresource"),
		"name", target.Get("name"), "namespace", target.Get("namespace"),
		"object", object, "dryRun", event.Get("requestURI").Derive(parameters.Has("dryRun")))
	return nil
}

// auditedUser is whom admission sees: after `kubectl --as`, the impersonated user.
func (r *Request) auditedUser() *yamlnode.Node {
	return cmp.Or(first(r.Node.Get("impersonatedUser")), r.Node.Get("user"))
}

func pathOf(target *yamlnode.Node) string {
	return strings.TrimSuffix(target.Get("resource").Str()+"/"+target.Get("subresource").Str(), "/")
}

func notAdmitted(event *yamlnode.Node) report.Problem {
	verb := event.Nearest("verb")
	message := "This audit event is a " + report.Code(verb.Str()) + ", which never goes through admission. Paste the event of a create, update, patch or delete."
	switch {
	case verb.Str() == "deletecollection":
		message = "A `deletecollection` is one DELETE for each object, and this audit event does not list them. Paste one of the objects, under `operation: DELETE`."
	case verb.Str() == "" || operationOfVerb[verb.Str()] != "":
		message = "This audit event has no `verb` or no `objectRef.resource`, so it does not say what was asked for. Paste the whole line."
	}
	return report.Error(codeInvalid, verb.HeadRange(), message)
}

// loggedObject returns nil if the event has no object. The body of a patch or a deletion is not
// the object, and the response to a request that failed is a Status.
func loggedObject(event *yamlnode.Node) *yamlnode.Node {
	candidates := []*yamlnode.Node{event.Get("responseObject")}
	if verb := event.Get("verb").Str(); verb == "create" || verb == "update" {
		candidates = slices.Insert(candidates, 0, event.Get("requestObject"))
	}
	for _, object := range candidates {
		if kind := object.Get("kind").Str(); kind != "" && kind != "Status" {
			return object
		}
	}
	return nil
}

func stubOf(served *kube.Resource, target *yamlnode.Node) *yamlnode.Node {
	metadata := target.Derive(yamlnode.Object("name", target.Get("name"), "namespace", target.Get("namespace")))
	return target.Derive(yamlnode.Object("apiVersion", served.Object.APIVersion(), "kind", target.Get("resource").Derive(served.Object.Kind), "metadata", metadata))
}

// connectOptions are the object of an exec or an attach, which travels in the query.
func connectOptions(parameters url.Values) *yamlnode.Node {
	options := yamlnode.Object()
	for _, stream := range []string{"stdin", "stdout", "stderr", "tty"} {
		if value := parameters.Get(stream); value == "true" || value == "1" {
			options = options.With(stream, true)
		}
	}
	if container := parameters.Get("container"); container != "" {
		options = options.With("container", container)
	}
	if command := parameters["command"]; command != nil {
		options = options.With("command", command)
	}
	return options
}
