package podsecurity

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

// message is Kyverno's text for a failure. After any exclusion Kyverno has the checks in a random
// order; here they keep their own. Kyverno: FormatChecksPrint in pkg/pss/evaluate.go.
func (j *judgement) message(podPath []string) string {
	var text strings.Builder
	fmt.Fprintf(&text, `Validation rule '%s' failed. It violates PodSecurity "%s:%s": `, j.Rule.Name, j.level(), j.standard.Get("version").Str())
	for _, f := range j.failures {
		if !f.stands() {
			continue
		}
		var fields []string
		for _, v := range f.listed {
			fields = append(fields, v.printed(podPath))
		}
		fmt.Fprintf(&text, "(Forbidden reason: %s, field error list: [%s])", f.printedReason(), strings.Join(fields, ", "))
	}
	return text.String()
}

// printedReason counts each annotation, and each different value of the other fields.
func (f *failure) printedReason() string {
	first := f.violations[0]
	isAnother := func(v *violation) bool { return v.isOfAnnotation() || !slices.Equal(v.values, first.values) }
	if f.pluralReason != "" && slices.ContainsFunc(f.violations[1:], isAnother) {
		return f.pluralReason
	}
	return f.reason
}

// printed moves the path into the template by replacing words, and so gets an annotation's wrong for a
// Pod and a CronJob. Kyverno: convertChecks in pkg/engine/handlers/validation/validate_pss.go.
func (v *violation) printed(podPath []string) string {
	path := strings.ReplaceAll(v.path, "spec", strings.Join(slices.Concat(podPath, []string{"spec"}), "."))
	path = strings.ReplaceAll(path, "metadata", "spec.template.metadata")
	values := strings.Join(v.values, " ")
	switch {
	case v.isRequired:
		return path + ": Required value"
	case v.values == nil:
		return path + ": Forbidden"
	case v.Node.Kind() == yamlnode.List:
		values = "[" + values + "]"
	}
	return path + " is forbidden, forbidden values found: " + values
}
