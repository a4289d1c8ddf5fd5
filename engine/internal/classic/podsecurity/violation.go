package podsecurity

import (
	"regexp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
)

// violation is one field at fault.
type violation struct {
	field
	// values are what an exclusion's `values` must cover. Most absent fields have none.
	values []string
	// isRequired is true if the message says that the field is missing, and not that it is forbidden.
	isRequired bool

	// pattern is the path as a `restrictedField` spells it.
	pattern    string
	of         *failure
	pardonedBy *exclusion
}

// absentValue is the value of the one field that is forbidden to be absent.
const absentValue = "nil"

// Kyverno replaces the digits in an annotation's key too.
var digits = regexp.MustCompile(`\d+`)

func violationAt(f field) *violation {
	return &violation{field: f, pattern: digits.ReplaceAllString(f.path, "*")}
}

func required(f field) *violation {
	v := violationAt(f)
	v.isRequired = true
	return v
}

func forbidden(f field, value string) *violation {
	v := violationAt(f)
	if value != "" {
		v.values = []string{value}
	}
	return v
}

// allow finds the fields with any other value. An absent field has the value "".
func allow(isAllowed func(string) bool, fields ...field) (found []*violation) {
	for _, f := range fields {
		if value := f.text(); !isAllowed(value) {
			found = append(found, forbidden(f, value))
		}
	}
	return found
}

// allowItems finds the lists with any other item.
func allowItems(isAllowed func(string) bool, lists ...field) (found []*violation) {
	for _, list := range lists {
		if others := slices.DeleteFunc(list.Node.Strings(), isAllowed); len(others) > 0 {
			collect.Sort(others, strings.Compare)
			v := violationAt(list)
			v.values = slices.Compact(others)
			found = append(found, v)
		}
	}
	return found
}

func oneOf(values ...string) func(string) bool {
	return func(value string) bool { return slices.Contains(values, value) }
}

func thoseSet(fields []field) []field {
	return slices.DeleteFunc(fields, func(f field) bool { return !f.isSet() })
}

func (v *violation) stands() bool { return v.pardonedBy == nil }

func (v *violation) isOfAnnotation() bool { return strings.HasPrefix(v.path, "metadata.") }

func (v *violation) isOfVolume() bool { return strings.HasPrefix(v.path, "spec.volumes[") }

// lacksInherited reports whether a container lacks a field that the Pod could set for it.
func (v *violation) lacksInherited() bool {
	return v.of.isInherited && v.container != nil && v.values == nil
}
