package policyfile

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/sorting"
)

var (
	headerField = lazy.Regexp(`^([ \t-]*)"?(apiVersion|kind)"?:\s*["']?([\w./-]*)`)
	rulesKey    = lazy.Regexp(`(?m)^\s*"?rules"?:`)
	ruleKey     = lazy.Regexp(`\b(match|validate|mutate|generate|verifyImages)"?:`)
)

// bodyFields has, for each kind, a field of `spec` that it does nothing without.
var bodyFields = []string{"rules", "match", "matchConstraints", "validations", "mutations", "generate", "policyName", "policyRefs"}

// isAssertion is true of a policy's state without its rules, as Chainsaw and KUTTL wait for it.
func isAssertion(object *yamlnode.Node) bool {
	return object.Get("status").Len() > 0 && !hasBody(object)
}

func hasBody(object *yamlnode.Node) bool {
	return slices.ContainsFunc(bodyFields, func(name string) bool { return object.Has("spec", name) })
}

// countNested counts the whole policies inside a document that is none. Those of a test are its own affair.
func countNested(object *yamlnode.Node) (count int) {
	if strings.HasPrefix(object.Get("apiVersion").Str(), "chainsaw.kyverno.io/") {
		return 0
	}
	object.Walk(func(n *yamlnode.Node) {
		if n.Has("apiVersion") && hasBody(n) && (sorting.File{}).IsPolicy(n) {
			count++
		}
	})
	return count
}

// isOthersRules is true of text that is not YAML and has the `rules` of another tool, such as ESLint's.
func isOthersRules(text string) bool {
	return rulesKey().MatchString(text) && !ruleKey().MatchString(text)
}

// hidesPolicy is true where a `---` is missing after a policy. The next resource's fields win, and the policy is never installed.
func (r *reader) hidesPolicy(object *yamlnode.Node) bool {
	if object.Parent() != nil || !object.Has("kind") || !r.mayBePolicy {
		return false
	}
	lines := r.lines[object.Range().Line-1 : lastLine(object.Range())]
	kinds := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(line, "kind:") })
	return len(kinds) > 1 && startsPolicy(lines)
}

// startsPolicy reads the header of a document that is not YAML. Either field may be left to a template.
func startsPolicy(lines []string) bool {
	header := map[string]string{}
	indents := map[string]int{}
	for _, line := range lines {
		if found := headerField().FindStringSubmatch(line); found != nil {
			indent, name, value := len(found[1]), found[2], found[3]
			if least, seen := indents[name]; !seen || indent < least {
				header[name] = value
				indents[name] = indent
			}
		}
	}
	apiVersion, kind := header["apiVersion"], header["kind"]
	switch kind {
	case "List":
		return sorting.HasPolicyHeader(strings.Join(lines, ""))
	case "":
		kind = "Policy"
		if !strings.Contains(apiVersion, "kyverno.io/") {
			return false
		}
	}
	return sorting.File{}.IsPolicy(yamlnode.Object("apiVersion", apiVersion, "kind", kind))
}

var sourceComment = lazy.Regexp(`^# Source: ([^\s/:]+/(?:charts/[^/]+/)*(?:templates|crds)/.+)`)

// renderedFrom looks for Helm's comment at the top of the lines from..to. In a template it is a leftover.
func (r *reader) renderedFrom(from, to int) string {
	if r.inChart {
		return ""
	}
	for _, line := range r.lines[from:to] {
		line = strings.TrimSpace(line)
		if found := sourceComment().FindStringSubmatch(line); found != nil {
			return found[1]
		}
		if line != "" && line[0] != '#' && line != "---" {
			break
		}
	}
	return ""
}
