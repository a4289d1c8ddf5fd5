package variables

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
)

// Pod is a Pod template found in a custom controller, with what a policy sees of it.
type Pod struct {
	Path  string
	Input expression.Input
}

// Pods makes a request for a Pod out of each template in an object, for the autogen of custom
// controllers. Kyverno: pkg/cel/autogen/extract.
func Pods(whole expression.Input) (pods []Pod) {
	templates, oldTemplates := templatesOf(whole.Values["object"]), templatesOf(whole.Values["oldObject"])
	subject := templates
	if whole.Values["object"].Len() == 0 {
		subject = oldTemplates
	}
	for _, template := range subject.Fields() {
		path := template.Name
		in := whole
		request := whole.Values["request"]
		object := podFrom(templates.Get(path), request)
		oldObject := podFrom(oldTemplates.Get(path), request)
		kind := kindFields(kube.Pod)
		resource := yamlnode.Object("group", "", "version", "v1", "resource", "pods")
		metadata := cmp.Or(object, oldObject).Get("metadata")
		in.Values = maps.Clone(whole.Values)
		in.Values["object"] = object
		in.Values["oldObject"] = oldObject
		in.Values["request"] = request.With("kind", kind).With("requestKind", kind).With("resource", resource).With("requestResource", resource).
			With("name", metadata.Get("name").UnlessEmpty()).With("namespace", metadata.Get("namespace").UnlessEmpty()).
			With("object", cmp.Or(object, null)).With("oldObject", cmp.Or(oldObject, null))
		in.Why = nil // here an absent object is null after all
		pods = append(pods, Pod{path, in})
	}
	return pods
}

// templatesOf returns a map from paths to templates, in the order of the object. Kyverno keeps that
// order only among the items of a list.
func templatesOf(object *yamlnode.Node) *yamlnode.Node {
	if object.Get("spec").Kind() != yamlnode.Map {
		return nil
	}
	return empty.WithFields(appendTemplates(nil, object.Get("spec"), "spec"))
}

func appendTemplates(found []yamlnode.Field, n *yamlnode.Node, path string) []yamlnode.Field {
	if isPodTemplate(n) {
		return append(found, yamlnode.Field{Name: path, Value: n})
	}
	for _, field := range n.Fields() {
		found = appendTemplates(found, field.Value, path+"."+field.Name)
	}
	for i, item := range n.Items() {
		found = appendTemplates(found, item, path+"["+strconv.Itoa(i)+"]")
	}
	return found
}

func isPodTemplate(n *yamlnode.Node) bool {
	containers, metadata := n.Get("spec", "containers").Items(), n.Get("metadata")
	incomplete := func(c *yamlnode.Node) bool {
		return c.Get("name").Str() == "" || c.Get("image").Kind() != yamlnode.String
	}
	return len(containers) > 0 && !slices.ContainsFunc(containers, incomplete) && (metadata == nil || metadata.Kind() == yamlnode.Map)
}

func podFrom(template, request *yamlnode.Node) *yamlnode.Node {
	if template == nil {
		return nil
	}
	metadata := template.Get("metadata")
	for _, key := range []string{"name", "namespace"} {
		if inherited := request.Get(key); metadata.Get(key).Str() == "" {
			metadata = metadata.With(key, inherited.Derive(inherited.Str()))
		}
	}
	return template.Derive(yamlnode.Object("apiVersion", "v1", "kind", "Pod", "metadata", metadata, "spec", template.Get("spec")))
}
