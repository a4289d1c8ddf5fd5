package definition

import (
	"slices"
	"time"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

const mostConditions = 64

// Exception is a PolicyException of the group policies.kyverno.io.
type Exception struct {
	*policy.Exception
	Refused bool
}

// Refusals returns why Kyverno refuses an exception that its schema takes.
func (e Exception) Refusals() []report.Problem {
	return append(e.referenceRefusals(), e.conditionRefusals()...)
}

func (e Exception) referenceRefusals() []report.Problem {
	references := e.Spec.Get("policyRefs")
	incomplete := func(reference *yamlnode.Node) bool {
		return reference.Get("name").Str() == "" || reference.Get("kind").Str() == ""
	}
	if references.Len() > 0 && !slices.ContainsFunc(references.Items(), incomplete) {
		return nil
	}
	return []report.Problem{schema.Refusal(schema.CodeMissingField, references.HeadRange(),
		"an exception needs at least one entry in `policyRefs`, and each needs the `name` and the `kind` of a policy", "")}
}

// An exception is compiled with the API server's functions only, though it later runs with its policy's.
func (e Exception) conditionRefusals() (problems []report.Problem) {
	list := e.Spec.Get("matchConditions")
	if list.Len() > mostConditions {
		return []report.Problem{schema.Refusal(schema.CodeInvalidValue, list.HeadRange(), "an exception can have 64 `matchConditions` at most", "Join some with `&&`.")}
	}
	named := map[string]bool{}
	for _, condition := range Conditions(list, &expression.Scope{Dialect: expression.Dialect{Host: expression.Exception}}) {
		problems = append(problems, condition.Problems("Kyverno refuses the exception, which has only the API server's functions")...)
		switch name := condition.Name(); {
		case !kube.IsLabelKey(name):
			problems = append(problems, schema.Refusal(schema.CodeInvalidName, condition.Entry.Get("name").Range(),
				"Kyverno refuses a condition named "+report.Code(name), "Use letters, digits, `-`, `_` and `.`, and no spaces."))
		case named[name]:
			problems = append(problems, schema.Refusal(schema.CodeDuplicate, condition.Entry.Get("name").Range(),
				"two conditions are named "+report.Code(name)+", so Kyverno refuses the exception", "Rename one."))
		}
		named[condition.Name()] = true
	}
	return problems
}

// Reference returns the entry of policyRefs that names a policy, or nil. Namespaces play no part.
func (e Exception) Reference(p *Policy) *yamlnode.Node {
	for _, reference := range e.Spec.Get("policyRefs").Items() {
		if reference.Get("name").Str() == p.Name && reference.Get("kind").Str() == p.Kind {
			return reference
		}
	}
	return nil
}

// HasExpired reports whether expiresAt has passed.
func (e Exception) HasExpired(now time.Time) bool {
	expiry, err := time.Parse(time.RFC3339, e.Spec.Get("expiresAt").Str())
	return err == nil && now.After(expiry)
}

// Allowances returns `images` or `allowedValues` if the exception has one. Such an exception only
// hands those to the policy's expressions.
func (e Exception) Allowances() *yamlnode.Node {
	for _, name := range []string{"images", "allowedValues"} {
		if list := e.Spec.Get(name); list.Len() > 0 {
			return list
		}
	}
	return nil
}
