package kube

import (
	"cmp"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

// NameLabel is the label that the API server gives every namespace.
const NameLabel = "kubernetes.io/metadata.name"

// The operators of a label selector's expressions.
const (
	In           = "In"
	NotIn        = "NotIn"
	Exists       = "Exists"
	DoesNotExist = "DoesNotExist"
)

// IsDNSLabel reports whether text can name a namespace.
func IsDNSLabel(text string) bool { return len(content.IsDNS1123Label(text)) == 0 }

// IsSubdomain reports whether text can name most kinds of object.
func IsSubdomain(text string) bool { return len(content.IsDNS1123Subdomain(text)) == 0 }

// IsOrdinaryName is false for a list, a path or a regular expression. It is lenient, because the
// names of some kinds may hold almost anything.
func IsOrdinaryName(text string) bool { return text != "" && !strings.ContainsAny(text, `!^$|,[(\/`) }

// IsLabelKey reports whether text can be the key of a label.
func IsLabelKey(text string) bool { return len(content.IsLabelKey(text)) == 0 }

// IsLabelValue reports whether text can be the value of a label.
func IsLabelValue(text string) bool { return len(content.IsLabelValue(text)) == 0 }

// StringMap returns an object's labels or annotations as Kyverno reads them: one value that is
// not a string makes them all unreadable.
func StringMap(n *yamlnode.Node) *yamlnode.Node {
	if n.Kind() != yamlnode.Map || NonString(n) != nil {
		return nil
	}
	return n
}

// NonString returns the first value of a map that is neither a string nor null.
func NonString(n *yamlnode.Node) *yamlnode.Node {
	for _, field := range n.Fields() {
		if kind := field.Value.Kind(); kind != yamlnode.String && kind != yamlnode.Null {
			return field.Value
		}
	}
	return nil
}

// NamespaceOf is where kubectl puts an object of a namespaced kind.
func NamespaceOf(object *yamlnode.Node) string {
	return cmp.Or(object.Get("metadata", "namespace").Str(), "default")
}
