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
	templates := map[string]map[string]*yamlnode.Node{"object": {}, "oldObject": {}}
	for name, found := range templates {
		if spec := whole.Values[name].Get("spec"); spec.Kind() == yamlnode.Map {
			findTemplates(spec, "spec", found)
		}
	}
	subject := templates["object"]
	if whole.Values["object"].Len() == 0 {
		subject = templates["oldObject"]
	}
	for _, path := range slices.Sorted(maps.Keys(subject)) {
		in := whole
		request := whole.Values["request"]
		object := podFrom(templates["object"][path], request)
		oldObject := podFrom(templates["oldObject"][path], request)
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

func findTemplates(n *yamlnode.Node, path string, found map[string]*yamlnode.Node) {
	if isPodTemplate(n) {
		found[path] = n
		return
	}
	for _, field := range n.Fields() {
		findTemplates(field.Value, path+"."+field.Name, found)
	}
	for i, item := range n.Items() {
		findTemplates(item, path+"["+strconv.Itoa(i)+"]", found)
	}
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
