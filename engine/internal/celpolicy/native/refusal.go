package native

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// What the API server refuses, beyond the shapes that package schema knows.
// Kubernetes: pkg/apis/admissionregistration/validation/validation.go.

const mostConditions, mostAnnotations = 64, 20

// Compile returns what Install needs of a native policy or a binding, and why the API server would refuse it.
func Compile(written *policy.Policy) (any, []report.Problem) {
	if written.Kind == policy.BindingKind {
		b := binding{written}
		return b, b.refusals()
	}
	p := compile(written)
	return p, p.refusals()
}

type refusals []report.Problem

// refusalsOf looks further only if the document has the right shape.
func refusalsOf(written *policy.Policy, look func(*refusals)) []report.Problem {
	found := refusals(schema.Check(written.Node))
	if len(found) == 0 {
		found.inConstraints(Constraints(written))
		look(&found)
	}
	return found[:min(len(found), schema.MaxProblems)]
}

func (r *refusals) add(code string, at *yamlnode.Node, finding, remedy string) {
	*r = append(*r, schema.Refusal(code, at.HeadRange(), finding, remedy))
}

func (p *compiled) refusals() []report.Problem {
	return refusalsOf(p.Policy, func(r *refusals) {
		if Constraints(p.Policy).Get("resourceRules").Len() == 0 {
			r.add(schema.CodeMissingField, Constraints(p.Policy), "`matchConstraints` needs at least one entry in `resourceRules`", "Add one that names the resources to select.")
		}
		r.inParamKind(p.Spec.Get("paramKind"))
		r.inNames(p.Spec)
		r.inValidations(p.Spec)
		expressions := slices.Concat(p.variables, p.validations.Expressions())
		for _, condition := range p.conditions {
			if mention := condition.Mention("variables"); mention != nil && !condition.Compiles() {
				*r = append(*r, schema.Refusal(schema.CodeInvalidValue, condition.Range(condition.Extent(mention)),
					"the API server does not let `matchConditions` read `variables`", "Write the variable's expression into the condition."))
			} else {
				expressions = append(expressions, condition.Expression)
			}
		}
		for _, e := range expressions {
			*r = append(*r, e.Problems("the API server refuses the policy")...)
		}
	})
}

func (b binding) refusals() []report.Problem {
	return refusalsOf(b.Policy, func(r *refusals) {
		if name := b.Spec.Get("policyName"); !kube.IsSubdomain(name.Str()) {
			r.add(schema.CodeInvalidName, name, report.Code(name.Str())+" cannot be the name of a policy", "Write its `metadata.name`.")
		}
		if b.has("Deny") && b.has("Warn") {
			warn := b.actions().Items()[slices.Index(b.actions().Strings(), "Warn")]
			problem := schema.Refusal(schema.CodeConflict, warn.Range(), "`validationActions` has `Deny` and `Warn`, which cannot stand together", "Keep one.")
			*r = append(*r, problem.WithFix("Remove", "`Warn`", edit.Remove(warn)...))
		}
		r.inObjectName(b.Spec.Get("paramRef", "name"))
		r.inSelector(b.Spec.Get("paramRef", "selector"))
	})
}

func (r *refusals) inConstraints(constraints *yamlnode.Node) {
	r.inSelector(constraints.Get("namespaceSelector"))
	r.inSelector(constraints.Get("objectSelector"))
	for _, entry := range slices.Concat(constraints.Get("resourceRules").Items(), constraints.Get("excludeResourceRules").Items()) {
		for _, field := range []string{"apiGroups", "apiVersions", "operations"} {
			if list := entry.Get(field); list.Len() > 1 && slices.Contains(list.Strings(), "*") {
				r.add(schema.CodeConflict, list, "`*` must stand alone in "+report.Code(field), "Remove it, or the others.")
			}
		}
		r.inResources(entry.Get("resources"))
		for _, name := range entry.Get("resourceNames").Items() {
			r.inObjectName(name)
		}
	}
}

// inResources finds an entry that a wildcard covers. Kubernetes notices a subresource only after its
// wildcard, and a whole resource only if it is the last one.
func (r *refusals) inResources(list *yamlnode.Node) {
	covered := func(item *yamlnode.Node, wildcard string) {
		r.add(schema.CodeConflict, item, report.Code(item.Str())+" cannot stand beside "+report.Code(wildcard)+", which covers it", "Remove one of them.")
	}
	seen := map[string]bool{}
	var lastWhole *yamlnode.Node
	for _, item := range list.Items() {
		switch name, part, isPart := strings.Cut(item.Str(), "/"); {
		case !isPart:
			lastWhole = item
		case seen[name+"/*"]:
			covered(item, name+"/*")
		case seen["*/"+part]:
			covered(item, "*/"+part)
		}
		seen[item.Str()] = true
	}
	switch {
	case seen["*/*"] && list.Len() > 1:
		r.add(schema.CodeConflict, list, "`*/*` must stand alone in `resources`", "Remove it, or the others.")
	case seen["*"] && lastWhole.Str() != "*":
		covered(lastWhole, "*")
	}
}

func (r *refusals) inSelector(wanted *yamlnode.Node) {
	selector.Faults(wanted, func(at report.Range, fault string) {
		*r = append(*r, schema.Refusal(schema.CodeInvalidValue, at, fault, ""))
	})
}

func (r *refusals) inObjectName(name *yamlnode.Node) {
	if text := name.Str(); text == "." || text == ".." || strings.ContainsAny(text, "/%") {
		r.add(schema.CodeInvalidName, name, report.Code(text)+" cannot be the name of an object", "Write the name alone, with no `/` and no `%`.")
	}
}

// isWord is a DNS label that starts with a letter.
func isWord(text string) bool { return kube.IsDNSLabel(text) && text[0] >= 'a' }

func (r *refusals) inParamKind(paramKind *yamlnode.Node) {
	if paramKind.IsNull() {
		return
	}
	version, name := paramKind.Get("apiVersion"), paramKind.Get("kind")
	kind := kube.KindOf(version.Str(), name.Str())
	if !isWord(kind.Version) || kind.Group != "" && !kube.IsSubdomain(kind.Group) {
		r.add(schema.CodeInvalidValue, version, report.Code(version.Str())+" is not an API version", "Write it like `v1` or `example.org/v1`.")
	}
	if !isWord(strings.ToLower(kind.Kind)) {
		r.add(schema.CodeInvalidName, name, report.Code(kind.Kind)+" is not the name of a kind", "Write it like `ConfigMap`.")
	}
}

var (
	identifier = lazy.Regexp(`^[_a-zA-Z]\w*$`)
	reserved   = strings.Fields("true false null in as break const continue else for function if import let loop package namespace return var void while")
)

func (r *refusals) inNames(spec *yamlnode.Node) {
	const plainName = "Use up to 63 letters, digits, `-`, `_` and `.`, and no spaces."
	conditions, annotations := spec.Get("matchConditions"), spec.Get("auditAnnotations")
	if conditions.Len() > mostConditions {
		r.add(schema.CodeInvalidValue, conditions, "a policy can have 64 `matchConditions` at most", "Join some with `&&`.")
	}
	if annotations.Len() > mostAnnotations {
		r.add(schema.CodeInvalidValue, annotations, "a policy can have 20 `auditAnnotations` at most", "Remove some.")
	}
	for _, condition := range conditions.Items() {
		if name := condition.Get("name"); !kube.IsLabelKey(name.Str()) {
			r.add(schema.CodeInvalidName, name, "a condition cannot be named "+report.Code(name.Str()), plainName)
		}
	}
	for _, annotation := range annotations.Items() {
		if key := annotation.Get("key"); !kube.IsLabelKey("prefix/" + key.Str()) {
			r.add(schema.CodeInvalidName, key, "an audit annotation cannot have the key "+report.Code(key.Str()), plainName)
		}
	}
	for _, variable := range spec.Get("variables").Items() {
		if name := variable.Get("name"); !identifier().MatchString(name.Str()) || slices.Contains(reserved, name.Str()) {
			r.add(schema.CodeInvalidName, name, "a variable cannot be named "+report.Code(name.Str()), "Use letters, digits and `_`, and no word that CEL reserves.")
		}
	}
}

func (r *refusals) inValidations(spec *yamlnode.Node) {
	if spec.Get("validations").Len()+spec.Get("auditAnnotations").Len() == 0 {
		r.add(schema.CodeMissingField, spec, "the policy needs an entry in `validations` or in `auditAnnotations`", "Add one.")
	}
	for _, entry := range spec.Get("validations").Items() {
		message := entry.Get("message")
		switch trimmed := strings.TrimSpace(message.Str()); {
		case trimmed == "" && message.Str() != "":
			r.add(schema.CodeInvalidValue, message, "`message` is blank", "Fill it in or remove it.")
		case strings.ContainsAny(trimmed, "\r\n"):
			problem := schema.Refusal(schema.CodeInvalidValue, message.HeadRange(), "`message` has a line break", "Write it on one line.")
			*r = append(*r, problem.WithFix("Join", "its lines", edit.Replace(message, strings.Join(strings.Fields(trimmed), " "))...))
		}
	}
}
