package podsecurity

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// message is Kyverno's text for a failure. After any exclusion Kyverno has the checks in a random
// order; here they keep their own. Kyverno: FormatChecksPrint in pkg/pss/evaluate.go.
func (j *judgement) message() string {
	var text strings.Builder
	fmt.Fprintf(&text, `Validation rule '%s' failed. It violates PodSecurity "%s:%s": `, j.Rule.Name, j.level(), j.standard.Get("version").Str())
	for _, f := range j.failures {
		if !f.stands() {
			continue
		}
		var fields []string
		for _, v := range f.listed {
			fields = append(fields, j.printed(*v.cause))
		}
		fmt.Fprintf(&text, "(Forbidden reason: %s, field error list: [%s])", f.reason, strings.Join(fields, ", "))
	}
	return text.String()
}

// printed moves the path into the template by replacing words, and so gets an annotation's wrong for a
// Pod and a CronJob. Kyverno: convertChecks in pkg/engine/handlers/validation/validate_pss.go.
func (j *judgement) printed(cause field.Error) string {
	cause.Field = strings.ReplaceAll(cause.Field, "spec", strings.Join(slices.Concat(j.pod.path, []string{"spec"}), "."))
	cause.Field = strings.ReplaceAll(cause.Field, "metadata", "spec.template.metadata")
	if cause.Type == field.ErrorTypeForbidden && cause.BadValue != "" {
		return fmt.Sprintf("%s is forbidden, forbidden values found: %v", cause.Field, cause.BadValue)
	}
	return cause.Error()
}
