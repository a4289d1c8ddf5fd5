package kube

import "strings"

// Resolve finds the resource for a kind that Kyverno reads or writes, or returns nil.
// It follows Kyverno's two lookups: client-go's mapper, which also knows each kind in lower
// case and as a list, and then a search in which no version means any group.
// Kyverno: GetGVRFromGVK in pkg/clients/dclient/discovery.go.
func (d *Discovery) Resolve(text string) *Resource {
	apiVersion, name := SplitKind(text)
	apiVersion = strings.TrimPrefix(apiVersion, "/")
	kind, subresource := SplitSubResource(name)
	for _, r := range d.Named(name) { // the usual case, with no search
		if inVersion(apiVersion, r.GVK) {
			return r
		}
	}
	for _, r := range d.All() {
		mapped := r.SubResource == "" && (r.APIVersion() == apiVersion || apiVersion == "" && r.Group == "")
		switch {
		case subresource != "":
			if r.SubResource == strings.ToLower(subresource) && inVersion(apiVersion, r.GVK) && (r.Kind == kind || strings.ToLower(r.Kind) == kind) {
				return r
			}
		case mapped && (name == r.Kind+"List" || name == "List"), inVersion(apiVersion, r.Object) && (r.Object.Kind == name || singular(r) == name):
			return r
		}
	}
	return nil
}

// singular is empty for a subresource, so that no kind at all resolves too.
func singular(r *Resource) string {
	if r.SubResource != "" {
		return ""
	}
	return strings.ToLower(r.Kind)
}

func inVersion(apiVersion string, kind GVK) bool {
	if strings.Contains(apiVersion, "*") {
		return strings.HasPrefix(kind.APIVersion(), strings.TrimSuffix(apiVersion, "*"))
	}
	return apiVersion == "" || apiVersion == kind.APIVersion()
}
