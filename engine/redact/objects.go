package redact

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

var (
	objectKeys = wordSet(`object oldObject requestObject responseObject`)
	// What a Secret, its metadata and a request around it have besides the data.
	harmlessFields = wordSet(`apiVersion kind metadata type immutable
		name generateName namespace labels annotations uid resourceVersion generation selfLink finalizers
		creationTimestamp deletionTimestamp deletionGracePeriodSeconds ownerReferences managedFields
		operation object oldObject userInfo roles clusterRoles namespaceLabels background dryRun options
		resource subResource requestKind requestResource requestSubResource`)
	topLevelSecretKind = lazy.Regexp(`(?mi)^kind: *["']?Secret\b`)
)

// isWholeObject tells an object from a reference to one, which has a `kind` too.
func isWholeObject(n *yamlnode.Node) bool {
	return n.Parent() == nil || objectKeys()[n.Key().Str()] || n.Key() == nil && n.Parent().Key().Str() == "items"
}

// mayBeSecret is true of an object with data that nothing shows to be of another kind, and of two
// documents that lack the `---` between them.
func mayBeSecret(n *yamlnode.Node) bool {
	if n.Get("data") == nil || !isWholeObject(n) {
		return false
	}
	kind := n.Get("kind").Str()
	around := n.Parent()
	switch {
	case n.Get("apiVersion").Str() == "v1" && kind != "" && !strings.EqualFold(kind, "ConfigMap"):
		return true // no other core kind has data
	case kind != "":
		return around == nil && strings.Contains(n.Written(), "Secret") && topLevelSecretKind().MatchString(n.Written())
	case around.Kind() == yamlnode.List:
		return strings.TrimSuffix(around.Parent().Get("kind").Str(), "List") == ""
	}
	return !slices.ContainsFunc(slices.Concat(resourcesNamed(around), kindsNamed(around)), func(name string) bool { return name != "" })
}

func resourcesNamed(n *yamlnode.Node) []string {
	return []string{
		n.Get("resource").Str(), n.Get("resource", "resource").Str(),
		n.Get("requestResource", "resource").Str(), n.Get("objectRef", "resource").Str(),
	}
}

func kindsNamed(n *yamlnode.Node) []string {
	return []string{
		n.Get("kind", "kind").Str(), n.Get("requestKind", "kind").Str(),
		n.Get("object", "kind").Str(), n.Get("oldObject", "kind").Str(), n.Get("responseObject", "kind").Str(),
	}
}

// isAboutSecrets reads what a list, a request, a review, an audit event or a generate rule says it is about.
func isAboutSecrets(n *yamlnode.Node, around bool) bool {
	switch {
	case isSecretKind(n.Get("kind").Str()), mayBeSecret(n),
		slices.Contains(resourcesNamed(n), "secrets"),
		slices.ContainsFunc(kindsNamed(n), isSecretKind),
		strings.Contains(n.Get("requestURI").Str(), "/secrets"):
		return true
	case n.Get("kind").Str() != "" && n.Parent() != nil:
		return false
	}
	return around
}

func hasStringData(n *yamlnode.Node) bool {
	return slices.ContainsFunc(n.Fields(), func(field yamlnode.Field) bool { return isStringData(field.Name) })
}

func isSecretObject(n *yamlnode.Node, aboutSecrets bool) bool {
	secretType := n.Get("type").Str()
	hasSecretType := secretType == "Opaque" || strings.Contains(secretType, "kubernetes.io/") && n.Has("data")
	return hasStringData(n) || hasSecretType || isWholeSecret(n, aboutSecrets) || aboutSecrets && n.Get("data") != nil
}

// isWholeSecret is true where a field that is not known to be harmless must be data that has slipped.
func isWholeSecret(n *yamlnode.Node, aboutSecrets bool) bool {
	switch kind := n.Get("kind").Str(); {
	case strings.HasSuffix(kind, "List"):
		return false
	case isSecretKind(kind):
		return isWholeObject(n) || n.Has("metadata")
	}
	return isWholeObject(n) && (hasStringData(n) || aboutSecrets && n.Has("metadata") && n.Get("data") != nil)
}

// wrapsSecret is true of a generate rule, whose `data` is the whole object.
func wrapsSecret(n *yamlnode.Node) bool {
	isObjectField := func(field yamlnode.Field) bool {
		return field.Value.Kind() == yamlnode.Map && slices.Contains([]string{"data", "stringData", "metadata"}, field.Name)
	}
	return slices.ContainsFunc(n.Get("data").Fields(), isObjectField)
}

// patchesData is true of an operation of a JSON patch that sets a Secret's data.
func patchesData(n *yamlnode.Node) bool {
	path := n.Get("path").Str()
	return n.Has("op") && (strings.HasPrefix(path, "/data") || strings.HasPrefix(path, "/stringData"))
}

func (w *walk) secretObject(n *yamlnode.Node, isWhole bool) {
	w.secretObjects = append(w.secretObjects, w.positions.spanOf(n))
	for _, field := range n.Fields() {
		isData := strings.EqualFold(field.Name, "data") && !wrapsSecret(n)
		if isData || isStringData(field.Name) {
			w.hideData(field, isData)
		}
	}
	if isWhole {
		w.hideStrays(n)
		w.hideStrays(n.Get("metadata"))
	}
	if isWhole && n.Parent().Parent() == nil && !n.Parent().Has("kind") { // the short form of a request
		w.hideStrays(n.Parent())
	}
	// It repeats the data, and its own kind cannot be relied on.
	w.hideAll(n.Get("metadata", "annotations", lastApplied), ordinary, false)
}

// hideStrays hides what a misspelt key or lost indentation has put beside a Secret's own fields.
func (w *walk) hideStrays(n *yamlnode.Node) {
	for _, field := range n.Fields() {
		if !harmlessFields()[field.Name] && field.Key.IsWritten() {
			w.hideData(field, field.Name == "data")
		}
	}
}

func (w *walk) hideData(field yamlnode.Field, encoded bool) {
	key := w.positions.spanOf(field.Key)
	w.secretData = append(w.secretData, span{key.start, max(key.end, w.positions.spanOf(field.Value).end)})
	w.hideMisread(field)
	w.hideAll(field.Value, ordinary, encoded)
}

// hideAll notes every value in n, whatever its name.
func (w *walk) hideAll(n *yamlnode.Node, name hint, encoded bool) {
	for _, field := range n.Fields() {
		w.hideMisread(field)
		w.hideAll(field.Value, hintOf(field.Name), encoded)
	}
	for _, item := range n.Items() {
		w.hideAll(item, name, encoded)
	}
	value := valueOf(n)
	if holdsValue(value) && (!w.inPolicy || !isPatternOrVariable(value)) {
		w.hide(n, secret{encoded: encoded, doubtful: name != credential})
	}
}

var patternOrVariable = lazy.Regexp(`^(?s:\{\{.*\}\})$|^!?[?*]|\*$`)

func isPatternOrVariable(value string) bool { return patternOrVariable().MatchString(value) }

// mutatesSecrets is true of a rule that matches Secrets, or has one among its targets.
func mutatesSecrets(rule *yamlnode.Node) (found bool) {
	rule.Get("match").Walk(func(n *yamlnode.Node) {
		found = found || slices.ContainsFunc(n.Get("kinds").Strings(), func(kind string) bool { return kube.BareKind(kind) == "Secret" })
	})
	targets := rule.Get("mutate", "targets").Items()
	return found || slices.ContainsFunc(targets, func(target *yamlnode.Node) bool { return target.Get("kind").Str() == "Secret" })
}
