package redact

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"whymatch/engine/internal/doc"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// isSecretKind allows for a slip, and for a kind that is being typed: the address follows each key.
func isSecretKind(kind string) bool {
	const longest = "secretlist"
	kind = strings.ToLower(kind)
	if kind == "" || len(kind) > len(longest) {
		return false
	}
	return kind == longest[:len(kind)] || levenshtein.ComputeDistance(kind, "secret") <= 2
}

var topLevelSecretKind = pattern(`(?mi)^kind: *["']?Secret\b`)

// mayBeSecret is true of a document that lacks its kind, and of two that lack the `---` between them.
func mayBeSecret(root *doc.Node) bool {
	if !root.Has("data") {
		return false
	}
	written := root.Written()
	return root.Get("kind").Str() == "" || strings.Contains(written, "Secret") && topLevelSecretKind().MatchString(written)
}

// isAboutSecrets reads what a list, a request, a review, an audit event or a generate rule says it is about.
func isAboutSecrets(n *doc.Node, around bool) bool {
	resources := []*doc.Node{
		n.Get("resource"), n.Get("resource", "resource"), n.Get("requestResource", "resource"), n.Get("objectRef", "resource"),
	}
	kinds := []*doc.Node{
		n.Get("kind"), n.Get("kind", "kind"), n.Get("requestKind", "kind"),
		n.Get("object", "kind"), n.Get("oldObject", "kind"), n.Get("responseObject", "kind"),
	}
	switch {
	case slices.ContainsFunc(resources, func(resource *doc.Node) bool { return resource.Str() == "secrets" }),
		slices.ContainsFunc(kinds, func(kind *doc.Node) bool { return isSecretKind(kind.Str()) }),
		strings.Contains(n.Get("requestURI").Str(), "/secrets"):
		return true
	case n.Get("kind").Str() != "" && n.Parent() != nil:
		return false
	}
	return around
}

func isSecretObject(n *doc.Node, aboutSecrets bool) bool {
	secretType := n.Get("type").Str()
	hasSecretType := secretType == "Opaque" || strings.Contains(secretType, "kubernetes.io/") && n.Has("data")
	return n.Get("stringData") != nil || hasSecretType || isSecretKind(n.Get("kind").Str()) && n.Has("metadata") ||
		aboutSecrets && n.Get("data") != nil
}

// wrapsSecret is true of a generate rule, whose `data` is the whole object.
func wrapsSecret(n *doc.Node) bool {
	isObjectField := func(field doc.Field) bool {
		return field.Value.Kind() == doc.Map && slices.Contains([]string{"data", "stringData", "metadata"}, field.Name)
	}
	return slices.ContainsFunc(n.Get("data").Fields(), isObjectField)
}

// patchesData is true of an operation of a JSON patch that sets a Secret's data.
func patchesData(n *doc.Node) bool {
	path := n.Get("path").Str()
	return n.Has("op") && (strings.HasPrefix(path, "/data") || strings.HasPrefix(path, "/stringData"))
}

func (w *walk) secretObject(n *doc.Node) {
	w.secretObjects = append(w.secretObjects, w.positions.spanOf(n))
	for _, field := range n.Fields() {
		isData := strings.EqualFold(field.Name, "data") && !wrapsSecret(n)
		if isData || strings.EqualFold(field.Name, "stringData") {
			key := w.positions.spanOf(field.Key)
			w.secretData = append(w.secretData, span{key.start, max(key.end, w.positions.spanOf(field.Value).end)})
			w.hideAll(field.Value, ordinary, isData)
		}
	}
	// It repeats the data, and its own kind cannot be relied on.
	w.hideAll(n.Get("metadata", "annotations", lastApplied), ordinary, false)
}

// hideAll notes every value in n, whatever its name.
func (w *walk) hideAll(n *doc.Node, name hint, encoded bool) {
	for _, field := range n.Fields() {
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

var patternOrVariable = pattern(`^(?s:\{\{.*\}\})$|^!?[?*]|\*$`)

func isPatternOrVariable(value string) bool { return patternOrVariable().MatchString(value) }
