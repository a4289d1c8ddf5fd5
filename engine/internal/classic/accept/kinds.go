package accept

import (
	"encoding/json"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var requestVariable = lazy.Regexp(`\{\{\s*(request\.|serviceAccountName)[^{}]*\}\}`)

// kinds checks each list of kinds. At the first kind that the cluster does not serve, Kyverno
// warns and accepts the policy with no further check. The lint unknown-kind gives that warning.
// Kyverno: validateKinds in pkg/validation/policy/validate.go.
func (c *checker) kinds(rule *yamlnode.Node) {
	for _, filter := range selectionFilters(rule) {
		kinds := filter.Get("resources", "kinds")
		if i := slices.Index(kinds.Strings(), "*"); i >= 0 {
			c.wildcardKind(rule, kinds, kinds.Items()[i])
			continue
		}
		for _, kind := range kinds.Items() {
			switch served := c.discovery.Find(kube.ParseKind(kind.Str())); {
			case len(served) == 0 && c.skippedFor == nil && !c.isInCLI:
				c.skippedFor = kind
			case c.background && hasBody(rule, "validate") && slices.ContainsFunc(served, func(r *kube.Resource) bool { return r.SubResource != "" }):
				c.add(needsBackgroundFalse(c.root, kind.Range(), report.Code(kind.Str())+" takes in a subresource and a background scan cannot list one"))
			}
		}
	}
}

// wildcardKind checks a rule that has `*` for a kind: it may only touch what all kinds have.
func (c *checker) wildcardKind(rule, kinds, star *yamlnode.Node) {
	if c.background {
		c.add(needsBackgroundFalse(c.root, star.Range(), "`*` takes in every kind and a background scan cannot list them all"))
	}
	switch at := beyondMetadata(rule); {
	case kinds.Len() > 1:
		c.refuse(codeWildcardKind, star.Range(), "`*` must stand alone in its list", "Remove it or the other kinds, or give it an entry of its own.")
	case hasBody(rule, "generate") || hasBody(rule, "verifyImages") || rule.Has("validate", "foreach"):
		c.refuse(codeWildcardKind, star.Range(), "a rule with `generate`, `verifyImages` or `validate.foreach` cannot have `*` for a kind", "Name the kinds.")
	case !at.IsZero():
		c.refuse(codeWildcardKind, at, "with `*` for a kind, a rule may touch only `metadata`, which every kind has", "Name the kinds that have this field.")
	}
}

// beyondMetadata returns the first place where a rule's body reads or writes anything else.
func beyondMetadata(rule *yamlnode.Node) report.Range {
	validate, mutate := rule.Get("validate"), rule.Get("mutate")
	if patterns := validate.Get("anyPattern"); patterns != nil && patterns.Kind() != yamlnode.List {
		return patterns.HeadRange()
	}
	for _, pattern := range append([]*yamlnode.Node{validate.Get("pattern"), mutate.Get("patchStrategicMerge")}, validate.Get("anyPattern").Items()...) {
		for _, field := range pattern.Fields() {
			if field.Name != "metadata" {
				return field.Key.Range().Or(rule.HeadRange()) // a key that autogen added has no place
			}
		}
	}
	if patch := mutate.Get("patchesJson6902"); json.Valid([]byte(patch.Str())) { // Kyverno does not read YAML here
		operations, _ := readPatch(patch.Str())
		if slices.ContainsFunc(operations, func(operation *yamlnode.Node) bool {
			return !strings.HasPrefix(operation.Get("path").Str(), "/metadata")
		}) {
			return patch.HeadRange()
		}
	}
	for _, condition := range validate.Get("deny", "conditions").Items() { // only in the older form, a list
		key := condition.Get("key").Str()
		if !strings.Contains(key, "request.object.metadata.") && (!requestVariable().MatchString(key) || strings.Contains(key, "request.object.spec")) {
			return condition.Nearest("key").HeadRange()
		}
	}
	return report.Range{}
}
