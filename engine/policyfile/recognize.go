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

// isAssertion is true of a policy's state without its rules, as Chainsaw and KUTTL wait for it.
func isAssertion(object *yamlnode.Node) bool {
	hasBody := slices.ContainsFunc([]string{"rules", "matchConstraints", "validations", "mutations", "generate"}, func(name string) bool {
		return object.Has("spec", name)
	})
	return object.Has("status") && !hasBody
}

// isOthersRules is true of text that is not YAML and has the `rules` of another tool, such as ESLint's.
func isOthersRules(text string) bool {
	return rulesKey().MatchString(text) && !ruleKey().MatchString(text)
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
	switch {
	case kind == "List":
		return sorting.HasPolicyHeader(strings.Join(lines, ""))
	case kind == "":
		kind = "Policy"
		if !strings.Contains(apiVersion, "kyverno.io/") {
			return false
		}
	}
	return sorting.File{}.IsPolicy(yamlnode.Object("apiVersion", apiVersion, "kind", kind))
}

// renderedFrom looks for Helm's comment above a document.
func renderedFrom(lines []string) string {
	for _, line := range lines {
		line = strings.TrimSpace(line)
		if source, found := strings.CutPrefix(line, "# Source: "); found && !strings.Contains(source, "://") && strings.Contains(source, "/") {
			return source
		}
		if line != "" && line[0] != '#' && line != "---" {
			break
		}
	}
	return ""
}
