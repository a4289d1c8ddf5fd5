package sketch

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Policy is a mapping that holds only what a policy selects. `match`, `exclude`, `context` and
// `preconditions` go into its one rule; `namespace` and `annotations` into its metadata;
// `exception` is the spec of a PolicyException beside it; any other key goes into its spec.
// With `matchConstraints` it is a ValidatingPolicy. `body` names what the rule does, and
// `failureAction` replaces that body's Enforce.
type Policy struct {
	body, failureAction             string
	metadata, spec, rule, exception string
	namespaced, cel                 bool
}

// UnmarshalYAML sorts the keys into the parts of a policy, keeping their order.
func (p *Policy) UnmarshalYAML(mapping *yaml.Node) error {
	for key, value := range pairs(mapping) {
		switch key {
		case "body":
			p.body = value.Value
		case "failureAction":
			p.failureAction = value.Value
		case "match", "exclude", "context", "preconditions":
			p.rule += field(key, value)
		case "namespace", "annotations":
			p.metadata += field(key, value)
		case "exception":
			p.exception = fields(value)
		default:
			p.spec += field(key, value)
		}
		p.namespaced = p.namespaced || key == "namespace"
		p.cel = p.cel || key == "matchConstraints"
	}
	return nil
}

// Selection is the part of the policy that the sketch spells out.
func (p Policy) Selection() string {
	switch {
	case p.exception != "":
		return p.exception
	case p.rule != "":
		// Beside a rule's own keys, the policy's would seem to belong to the rule.
		return strings.ReplaceAll(p.spec, "\n", "  # in spec\n") + p.rule
	}
	return p.spec
}

// Text is the complete policy. It has the named body unless the sketch names its own.
func (p Policy) Text(bodyName string) string {
	name := cmp.Or(p.body, bodyName, defaultBody)
	body := bodyNamed(name)
	if p.failureAction != "" {
		body.text = strings.Replace(body.text, "Enforce", p.failureAction, 1)
	}
	apiVersion := "kyverno.io/v1"
	kind := "ClusterPolicy"
	spec := p.spec
	switch {
	case p.cel:
		apiVersion = "policies.kyverno.io/v1"
		kind = "ValidatingPolicy"
		spec = "validationActions: [Deny]\n" + spec + body.cel
	case p.rule != "":
		spec += "rules:\n" + item(line("name", body.rule)+p.rule+body.text)
	}
	if p.namespaced {
		kind = "Policy"
	}
	text := document(apiVersion, kind, line("name", name)+p.metadata, "spec:\n"+indent(spec))
	if p.exception != "" {
		text += Separator + document("kyverno.io/v2", "PolicyException", line("name", "agreed-exception")+line("namespace", exceptionNamespace), "spec:\n"+indent(p.exception))
	}
	return text
}

const exceptionNamespace = "policy-exceptions"

// Cluster is the cluster text that the policy needs: an exception counts only where it is turned on.
func (p Policy) Cluster() string {
	if p.exception == "" {
		return ""
	}
	return "features:\n  policyExceptions:\n    enabled: true\n    " + line("namespace", exceptionNamespace)
}

// Separator stands between two documents of one text.
const Separator = "---\n"

func document(apiVersion, kind, metadata, rest string) string {
	return line("apiVersion", apiVersion) + line("kind", kind) + "metadata:\n" + indent(metadata) + rest
}
