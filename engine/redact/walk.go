package redact

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
)

// walk searches the values of a parsed text.
type walk struct {
	search
	text      string
	positions positions
	found     survey
	// An alias leads to one scalar many times.
	seen map[*yamlnode.Node]bool
	// scalars are where the keys and values are written.
	scalars []span
	// These give the text between the scalars its zone.
	secretObjects, secretData, credentials []span
}

// place is what the way to a node says of it.
type place struct {
	hint hint
	// aboutSecrets is set where an object that has no kind is a Secret.
	aboutSecrets bool
}

func (w *walk) document(root *yamlnode.Node) {
	// A line of a log, or of a terminal, parses as one long string.
	if root.Kind() == yamlnode.String && mayHoldSecret(root.Str()) {
		w.found.unparsed = true
	}
	w.node(root, place{aboutSecrets: w.patchesSecret})
}

func (w *walk) node(n *yamlnode.Node, at place) {
	switch n.Kind() {
	case yamlnode.Map:
		w.mapping(n, at)
	case yamlnode.List:
		w.list(n, at)
	default:
		w.scalar(n, at)
	}
}

func (w *walk) mapping(n *yamlnode.Node, at place) {
	at.aboutSecrets = isAboutSecrets(n, at.aboutSecrets || at.hint == credential)
	if isSecretObject(n, at.aboutSecrets) {
		w.secretObject(n, isWholeSecret(n, at.aboutSecrets))
	}
	if hintOf(n.Get("name").Str()) == credential && n.Key() == nil {
		w.credentials = append(w.credentials, w.positions.spanOf(n))
	}
	if at.aboutSecrets && patchesData(n) {
		w.hideAll(n.Get("value"), ordinary, strings.HasPrefix(n.Get("path").Str(), "/data"))
	}
	for _, field := range n.Fields() {
		w.scalar(field.Key, place{})
		name := max(hintOfField(n, field.Name, at.hint), w.hintOfVariable(n, field))
		if name == credential && !w.inPolicy {
			w.hideMisread(field)
		}
		w.node(field.Value, place{name, at.aboutSecrets || field.Name == "mutate" && mutatesSecrets(n)})
		if field.Name == "name" || field.Name == "namespace" {
			w.found.names = append(w.found.names, field.Value.Str())
		}
		if isDistinctive(field.Name) {
			w.found.names = append(w.found.names, field.Name)
		}
	}
}

func hintOfField(owner *yamlnode.Node, name string, ownerHint hint) hint {
	value := owner.Get(name)
	switch {
	case name == "pass" && owner.Has("fail"): // the count in a report
		return ordinary
	case (name == "value" || name == "default") && value.Kind() != yamlnode.Map:
		return max(ownerHint, hintOf(owner.Get("name").Str()), hintOfKeyField(owner.Get("key").Str()))
	case name == "secretKey" && owner.Has("remoteRef"): // an ExternalSecret's name for an entry
		return ordinary
	case value.Kind() == yamlnode.List && lastWordOf(name) == "secrets" && !holdsRandom(value): // the names of Secrets
		return ordinary
	case isLabels(owner.Key().Str()) && (!isCredentialWord(lastWordOf(name)) || lastWordOf(name) == "secret" && plainWords().MatchString(value.Str())),
		strings.HasSuffix(name, "secret") && secretAnnotation().MatchString(name):
		return min(ambiguous, hintOf(name))
	case ownerHint == credential && value.Len() == 0 && !isDescribing(name):
		return credential
	}
	return hintOf(name)
}

var (
	plainWords = lazy.Regexp(`^[a-z-]+$`)
	// The annotations of Kubernetes' own projects name a Secret, and never hold one.
	secretAnnotation = lazy.Regexp(`(?:kubernetes|k8s|cert-manager)\.io/[\w.-]*secret$`)
)

// isLabels is true of the maps that decide what a rule selects, and that every reader of an object sees.
func isLabels(name string) bool {
	last := lastWordOf(name)
	return last == "labels" || last == "selector"
}

var plainVariable = lazy.Regexp(`^\{\{\s*([\w."/-]+)\s*(?:\|\|[^{}]*)?\}\}$`)

// hintOfKeyField reads the `key` beside a `value`: a header's name, or the field that a condition compares.
func hintOfKeyField(key string) hint {
	if variable := plainVariable().FindStringSubmatch(key); variable != nil {
		return hintOf(variable[1][strings.LastIndex(variable[1], ".")+1:])
	}
	if strings.Contains(key, "{{") {
		return ordinary
	}
	return hintOf(key)
}

func holdsRandom(list *yamlnode.Node) bool { return slices.ContainsFunc(list.Strings(), looksRandom) }

func (w *walk) list(n *yamlnode.Node, at place) {
	arguments := secretArguments(n)
	for i, item := range n.Items() {
		below := place{arguments[i], at.aboutSecrets}
		if item.Len() == 0 {
			below.hint = max(below.hint, at.hint)
		}
		if word := valueOf(item); flagAlone().MatchString(word) && hintOf(word) == credential {
			w.credentials = append(w.credentials, w.positions.spanOf(item))
		} else if above := w.line(item.Range().Line - 1); strings.Contains(above, "#") && word != "" && word[0] != '-' {
			below.hint = max(below.hint, hintCaptured(commentedFlag, above))
		}
		w.node(item, below)
	}
}

func (w *walk) scalar(n *yamlnode.Node, at place) {
	if w.isSecret(at.hint, valueOf(n)) {
		w.hide(n, secret{})
	}
	if w.seen[n] || !n.IsWritten() {
		return
	}
	w.seen[n] = true
	written := contentOf(w.text, w.positions.spanOf(n))
	w.scalars = append(w.scalars, written.span)
	inner := w.search
	inner.patchesSecret = at.aboutSecrets && n.Key().Str() == "patchesJson6902"
	inside := withExpression(n, inner.inString(n.Str()))
	if len(inside) == 0 {
		return
	}
	written.place(w.text, n.Str(), inside)
	w.found.secrets = append(w.found.secrets, inside...)
}

// hide notes all of a scalar as a secret of the given sort.
func (w *walk) hide(n *yamlnode.Node, found secret) {
	found.span = contentOf(w.text, w.positions.spanOf(n)).span
	found.value = valueOf(n)
	if n.Kind() == yamlnode.Number && isInJSON(n) {
		found.quote = `"`
	}
	w.found.secrets = append(w.found.secrets, found)
}

func isInJSON(n *yamlnode.Node) bool {
	return strings.HasPrefix(cmp.Or(n.Key(), n.Parent().Key()).Written(), `"`)
}

// valueOf is empty for what cannot be a secret: a boolean, a null or a collection.
func valueOf(n *yamlnode.Node) string {
	if n.Kind() == yamlnode.Number {
		return n.Written()
	}
	return strings.TrimSpace(n.Str())
}
