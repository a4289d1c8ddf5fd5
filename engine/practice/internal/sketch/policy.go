package sketch

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/internal/base/collect"
)

// Policy is the part of a policy that an exercise is about, in the short notation of docs/authoring.md.
// It is a mapping, a list of them for several policies, or a whole text.
type Policy struct {
	entries  []entry
	several  []Policy
	verbatim string
}

type entry struct {
	key   string
	value *yaml.Node
	// common is set if the entry is the same in every policy of the exercise.
	common bool
}

// part is where a key of the notation goes.
type part int

const (
	inSpec part = iota
	inRule
	inMetadata
	elsewhere
)

// The keys of a CEL policy and of a rule are in the order in which they are written, which ends with the bodies.
const (
	celKeys = "validationActions evaluation autogen matchConstraints targetMatchConstraints matchConditions " +
		"matchImageReferences attestors variables validations auditAnnotations mutations"
	bodyKeys = "validate mutate generate verifyImages"
	ruleKeys = "match exclude skipBackgroundRequests imageExtractors context preconditions celPreconditions " + bodyKeys
)

func (p Policy) partOf(key string) part {
	switch key {
	case "body", "failureAction", "exception", "cluster", "kind", "name", "rule":
		return elsewhere
	case "namespace", "annotations", "labels":
		return inMetadata
	}
	if !p.isCEL() && slices.Contains(strings.Fields(ruleKeys), key) {
		return inRule
	}
	return inSpec
}

// UnmarshalYAML keeps the keys in their order.
func (p *Policy) UnmarshalYAML(node *yaml.Node) error {
	switch node.Kind {
	case yaml.ScalarNode:
		p.verbatim = node.Value
	case yaml.SequenceNode:
		return node.Decode(&p.several)
	default:
		p.add(node, false)
	}
	return nil
}

// add takes a mapping's keys. A policy that stands alone, such as `before`, has its common keys under `common`.
func (p *Policy) add(mapping *yaml.Node, common bool) {
	for key, value := range pairs(mapping) {
		if key == "common" {
			p.add(value, true)
		} else {
			p.entries = append(p.entries, entry{key: key, value: value, common: common})
		}
	}
}

// Over completes the policy with the keys of common that it lacks. Its excerpt leaves those out.
func (p Policy) Over(common Policy) Policy {
	if p.several != nil {
		p.several = slices.Clone(p.several)
		for i := range p.several {
			p.several[i] = p.several[i].Over(common)
		}
		return p
	}
	if common.entries == nil {
		return p
	}
	var merged []entry
	for _, shared := range common.entries {
		if p.get(shared.key) == nil {
			merged = append(merged, entry{key: shared.key, value: shared.value, common: true})
		}
	}
	merged = append(merged, p.entries...)
	order := strings.Fields(celKeys + " " + ruleKeys)
	collect.Sort(merged, func(a, b entry) int { return slices.Index(order, a.key) - slices.Index(order, b.key) })
	return Policy{entries: merged, verbatim: p.verbatim}
}

func (p Policy) get(key string) *yaml.Node {
	for _, e := range p.entries {
		if e.key == key {
			return e.value
		}
	}
	return nil
}

func (p Policy) word(key string) string { return textOf(p.get(key)) }

func (p Policy) hasAny(keys string) bool {
	return slices.ContainsFunc(strings.Fields(keys), func(key string) bool { return p.get(key) != nil })
}

func (p Policy) isCEL() bool { return p.get("matchConstraints") != nil }

// written lays out the entries of one part.
func (p Policy) written(wanted part, withCommon bool) string {
	var text strings.Builder
	for _, e := range p.entries {
		if p.partOf(e.key) == wanted && (withCommon || !e.common) {
			text.WriteString(field(e.key, e.value))
		}
	}
	return text.String()
}

func (p Policy) own(key string) *yaml.Node {
	if slices.ContainsFunc(p.entries, func(e entry) bool { return e.key == key && !e.common }) {
		return p.get(key)
	}
	return nil
}

// Excerpt is what the sketch spells out, and does not have in common with the others of its exercise.
func (p Policy) Excerpt() string {
	if p.several != nil {
		return p.each(Policy.Excerpt)
	}
	excerpts := []string{cmp.Or(p.verbatim, p.policyExcerpt()), textOf(p.own("cluster"))}
	return strings.Join(slices.DeleteFunc(excerpts, func(text string) bool { return text == "" }), Separator)
}

func (p Policy) policyExcerpt() string {
	if exception := p.own("exception"); exception != nil {
		return fields(exception)
	}
	spec, rule := p.written(inSpec, false), p.written(inRule, false)
	if rule != "" {
		return markedAsSpec(spec) + rule
	}
	return spec
}

// markedAsSpec comments each of the policy's keys, which beside a rule's own would seem to belong to the rule.
func markedAsSpec(spec string) string {
	var text strings.Builder
	for line := range strings.Lines(spec) {
		if !strings.ContainsAny(line[:1], " -\n") {
			line = strings.TrimSuffix(line, "\n") + "  # in spec\n"
		}
		text.WriteString(line)
	}
	return text.String()
}

func (p Policy) each(text func(Policy) string) string {
	return strings.Join(collect.Map(p.several, text), Separator)
}

// Text is the complete policy. A rule that has no body of its own gets the named one.
func (p Policy) Text(bodyName string) string {
	switch {
	case p.verbatim != "":
		return p.verbatim
	case p.several != nil:
		return p.each(func(one Policy) string { return one.Text(bodyName) })
	}
	bodyName = cmp.Or(p.word("body"), bodyName, defaultBody)
	metadata := line("name", cmp.Or(p.word("name"), bodyName)) + p.written(inMetadata, true)
	apiVersion, kind := p.kind()
	text := document(apiVersion, kind, metadata, "spec:\n"+indent(p.spec(kind, bodyNamed(bodyName))))
	if exception := p.get("exception"); exception != nil {
		metadata := line("name", "agreed-exception") + line("namespace", exceptionNamespace)
		text += Separator + document("kyverno.io/v2", "PolicyException", metadata, "spec:\n"+indent(fields(exception)))
	}
	return text
}

func (p Policy) kind() (apiVersion, kind string) {
	switch {
	case p.isCEL():
		return "policies.kyverno.io/v1", cmp.Or(p.word("kind"), "ValidatingPolicy")
	case p.get("namespace") != nil:
		return "kyverno.io/v1", "Policy"
	}
	return "kyverno.io/v1", "ClusterPolicy"
}

func (p Policy) spec(kind string, named body) string {
	spec := p.written(inSpec, true)
	if strings.HasSuffix(kind, "ValidatingPolicy") {
		if !p.hasAny("validationActions") {
			spec = "validationActions: [Deny]\n" + spec
		}
		if !p.hasAny("validations") {
			spec += named.cel
		}
	}
	rule := p.written(inRule, true)
	if rule == "" {
		return spec
	}
	if !p.hasAny(bodyKeys) {
		rule += strings.Replace(named.text, "Enforce", cmp.Or(p.word("failureAction"), "Enforce"), 1)
	}
	return spec + "rules:\n" + item(line("name", cmp.Or(p.word("rule"), named.rule))+rule)
}

const exceptionNamespace = "policy-exceptions"

// Cluster is the cluster text that goes with the policy. Unless the sketch has its own, that is
// only what an exception needs in order to count.
func (p Policy) Cluster() string {
	switch {
	case p.several != nil:
		return p.several[0].Cluster()
	case p.get("cluster") != nil || p.get("exception") == nil:
		return p.word("cluster")
	}
	return "features:\n  policyExceptions:\n    enabled: true\n    " + line("namespace", exceptionNamespace)
}

func textOf(node *yaml.Node) string {
	if node == nil {
		return ""
	}
	return node.Value
}

// Separator stands between two documents of one text.
const Separator = "---\n"

func document(apiVersion, kind, metadata, rest string) string {
	return line("apiVersion", apiVersion) + line("kind", kind) + "metadata:\n" + indent(metadata) + rest
}
