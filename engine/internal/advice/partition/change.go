package partition

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/plausible"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Changed makes changes to a request. It fails if there are none, and for one that needs another target
// or that no API server would take.
func Changed(r sample.Request, changes []report.Change) (sample.Request, bool) {
	for _, change := range changes {
		path := change.Path
		if path[0] == "request" {
			path = path[1:]
		}
		var value *yamlnode.Node
		if change.Value != nil {
			value = yamlnode.From(change.Value)
		}
		isSet := len(path) > 0 && set(&r, path, value)
		if !isSet {
			return r, false
		}
	}
	return r, len(changes) > 0
}

func set(r *sample.Request, path []any, value *yamlnode.Node) bool {
	text := value.Str()
	keys := collect.Map(path, func(step any) string { key, _ := step.(string); return key })
	switch strings.Join(keys, ".") {
	case "namespace", "object.metadata.namespace", "oldObject.metadata.namespace", "namespaceObject.metadata.name", "namespaceObject.metadata.labels." + kube.NameLabel:
		r.Namespace = text
		return kube.IsDNSLabel(text) && HasNamespace(r.Resource)
	case "name", "object.metadata.name", "oldObject.metadata.name":
		if r.Resource.GVK == kube.Namespace {
			return set(r, []any{"namespace"}, value)
		}
		r.Name = text
		return kube.IsOrdinaryName(text)
	case "userInfo.username":
		r.Requester = sample.Requester{Username: text}
		return text != ""
	case "serviceAccountName", "serviceAccountNamespace":
		namespace, name, _ := kube.SplitServiceAccount(r.Username)
		if keys[0] == "serviceAccountName" {
			name = text
		} else {
			namespace = text
		}
		r.Requester = sample.Requester{Username: kube.ServiceAccountUser(cmp.Or(namespace, "ci"), cmp.Or(name, "deployer"))}
		return kube.IsDNSLabel(text)
	case "userInfo.groups", "userInfo.groups.":
		r.Groups = withText(groupsOf(r.Requester), path[2:], value)
		return len(r.Groups) > 0
	case "roles", "roles.":
		r.Roles = withText(r.Roles, path[1:], value)
		return true
	case "clusterRoles", "clusterRoles.":
		r.ClusterRoles = withText(r.ClusterRoles, path[1:], value)
		return true
	case "dryRun":
		r.DryRun = value.BoolOr(false)
		return true
	}
	if len(path) == 4 && slices.Equal(keys[:3], []string{"namespaceObject", "metadata", "labels"}) {
		r.NamespaceLabels = r.NamespaceLabels.With(keys[3], value)
		return kube.IsLabelKey(keys[3]) && kube.IsLabelValue(text) && (value == nil || value.Kind() == yamlnode.String)
	}
	return len(path) > 1 && (keys[0] == "object" || keys[0] == "oldObject") && keys[1] != "kind" && keys[1] != "apiVersion" && setInObject(r, path, value)
}

// withText changes an item of a list, or adds one.
func withText(list []string, path []any, value *yamlnode.Node) []string {
	if len(path) == 0 {
		path = []any{len(list)}
	}
	return slices.DeleteFunc(yamlnode.From(list).WithAt(path, value).Strings(), func(text string) bool { return text == "" })
}

func setInObject(r *sample.Request, path []any, value *yamlnode.Node) bool {
	object := &r.Object
	switch {
	case r.Resource.Object != r.Resource.GVK:
		object = &r.Carried
	case path[0] == "oldObject" && r.Operation == kube.Create:
		return false
	case path[0] == "oldObject" && r.Operation == kube.Update:
		r.OldObject = cmp.Or(r.OldObject, r.Object)
		object = &r.OldObject
	}
	before := *object
	after := before
	for i := 2; i < len(path) && value != nil; i++ { // a new item gets what it cannot be without
		_, isItem := path[i].(int)
		if t := typeAt(*r, path[:i+1]); isItem && t.Shape == kubetype.Struct && at(after, path[1:i+1]) == nil {
			after = after.WithAt(path[1:i+1], plausible.Completed(t, yamlnode.Object()))
		}
	}
	if value == nil && at(before, path[1:]) == nil {
		return false
	}
	*object = after.WithAt(path[1:], value)
	fits := func(t *kubetype.Type, keys ...string) bool {
		return plausible.Misfits(t, (*object).Get(keys...)) <= plausible.Misfits(t, before.Get(keys...))
	}
	return fits(kubetype.Of(r.Resource.Object)) && fits(kubetype.Metadata(), "metadata")
}

func at(n *yamlnode.Node, path []any) *yamlnode.Node {
	for _, step := range path {
		n = n.Child(step)
	}
	return n
}

// objectAt returns what a path that starts with `object` or `oldObject` leads to, or nil.
func objectAt(r sample.Request, path []any) *yamlnode.Node {
	if path[0] != "object" && path[0] != "oldObject" {
		return nil
	}
	return at(r.Object, path[1:])
}

// typeAt takes all but the objects for text.
func typeAt(r sample.Request, path []any) *kubetype.Type {
	if path[0] != "object" && path[0] != "oldObject" {
		return kubetype.Metadata().Field("name")
	}
	t := kubetype.Of(r.Resource.Object)
	for i, step := range path[1:] {
		switch key, isKey := step.(string); {
		case i == 0 && key == "metadata":
			t = kubetype.Metadata()
		case isKey:
			t = t.Field(key)
		default:
			t = t.Item()
		}
	}
	return t
}
