package kube

import (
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

const (
	longestLabel     = 63
	longestSubdomain = 253
)

// isName is true of lower-case letters and digits, with the joiners only between them.
func isName(text, joiners string) bool {
	for i, c := range []byte(text) {
		isJoiner := i > 0 && i < len(text)-1 && strings.IndexByte(joiners, c) >= 0
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') && !isJoiner {
			return false
		}
	}
	return text != ""
}

// IsDNSLabel reports whether text can name a namespace.
func IsDNSLabel(text string) bool { return len(text) <= longestLabel && isName(text, "-") }

// IsSubdomain reports whether text can name most kinds of object.
func IsSubdomain(text string) bool {
	if len(text) > longestSubdomain {
		return false
	}
	for part := range strings.SplitSeq(text, ".") {
		if !isName(part, "-") {
			return false
		}
	}
	return true
}

// IsOrdinaryName is false for a list, a path or a regular expression. It is lenient, because the
// names of some kinds may hold almost anything.
func IsOrdinaryName(text string) bool { return text != "" && !strings.ContainsAny(text, `!^$|,[(\/`) }

// IsLabelKey reports whether text can be the key of a label.
func IsLabelKey(text string) bool {
	if prefix, name, found := strings.Cut(text, "/"); found {
		return IsSubdomain(prefix) && name != "" && IsLabelValue(name)
	}
	return text != "" && IsLabelValue(text)
}

// IsLabelValue reports whether text can be the value of a label.
func IsLabelValue(text string) bool {
	lower := strings.ToLower(text) // shorter for the Kelvin sign, which is no letter here
	return text == "" || len(text) <= longestLabel && len(lower) == len(text) && isName(lower, "-_.")
}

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
