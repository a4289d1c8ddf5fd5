package pattern

import (
	"fmt"

	"whymatch/engine/internal/base/yamlnode"
)

// Path is where Kyverno says that the pattern fails. It is empty where Kyverno reports an error
// instead. Kyverno: MatchPattern in pkg/engine/validate/validate.go.
func (r *Result) Path() string {
	cause := r.finding.cause()
	switch {
	case cause.check == checkForbidden:
	case cause.check == checkLength || r.matcher.unfoundAnchor() != nil:
		return ""
	case cause.check == checkPresence:
		return cause.at.Holder().Pointer()
	}
	return cause.at.Pointer()
}

// Message is Kyverno's own text for a pattern that fails, which it prints where it has no Path.
func (r *Result) Message() string {
	cause := r.finding.cause()
	path := cause.at.Pointer()
	value := valueOf(cause.at.Node, r.matcher.FloatValue)
	want := valueOf(cause.want, r.matcher.FloatPattern)
	switch cause.check {
	case checkPresence:
		return fmt.Sprintf("%s/%s not found", cause.at.Holder().Pointer(), cause.at.Name())
	case checkForbidden:
		return fmt.Sprintf("negation anchor matched in resource: %s is not allowed", path)
	case checkSome:
		return "existence anchor validation failed at path " + path
	case checkEmptyList:
		return "pattern Array empty"
	case checkLength:
		return fmt.Sprintf("validate Array failed, array length mismatch, resource Array len is %d and pattern Array len is %d", cause.at.Node.Len(), cause.want.Len())
	case checkShape:
		if cause.want.Kind() == yamlnode.List {
			return fmt.Sprintf("validation rule failed at path %s, resource does not satisfy the expected overlay pattern", path)
		}
		return fmt.Sprintf("pattern and resource have different structures. Path: %s. Expected %T, found %T", path, want, value)
	case checkSomeShape:
		if cause.at.Node.Kind() != yamlnode.List {
			return fmt.Sprintf("invalid resource type %T: Existence ^ () anchor can be used only on list/array type resource", value)
		}
		return fmt.Sprintf("invalid pattern type %T: Pattern has to be of type map to compare against items in resource", want)
	}
	return fmt.Sprintf("resource value '%v' does not match '%v' at path %s", value, want, path)
}
