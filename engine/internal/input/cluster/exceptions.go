package cluster

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

const everyNamespace = "*"

// Ignored says why a controller does not read a PolicyException.
type Ignored struct {
	// Why completes "this installation ignores it, since …".
	Why string
	// At is the setting that decides, or nowhere for a default.
	At report.Range

	controller Controller
}

// Ignores returns nil if a controller reads the exceptions of one kind in a namespace.
// Kyverno: NewExceptionSelector in cmd/internal/engine.go, and pkg/cel/engine/exceptions.go.
func (s *Settings) Ignores(c Controller, namespace string, isCEL bool) *Ignored {
	enabled, allowed := s.flagOf(flagExceptions, c), s.flagOf(flagExceptionNamespace, c)
	// The scan's controller lists the CEL kind without asking the switch. Kyverno: cmd/reports-controller/main.go.
	isOn := enabled.IsOn() || isCEL && c == Reports
	switch {
	case !isOn:
		return &Ignored{Why: "PolicyExceptions are off in " + enabled.From, At: enabled.Node.FieldRange(), controller: c}
	case allowed.Text() == everyNamespace, allowed.Text() == namespace, allowed.Text() == "" && isCEL:
		return nil
	case allowed.Text() == "":
		return &Ignored{Why: "exceptions of this kind need a namespace to be allowed, and none is named in " + enabled.From, At: enabled.Node.FieldRange(), controller: c}
	}
	why := "it is in " + report.Code(namespace) + ", and only those in " + report.Code(allowed.Text()) + " count"
	return &Ignored{Why: why, At: allowed.Node.FieldRange(), controller: c}
}

// WithExceptions makes a controller read the exceptions in some namespaces. It allows a single
// namespace if that is enough, since whoever may write an exception there can get past any policy.
// The text that it returns completes "Turn …".
func (c *Cluster) WithExceptions(ignored *Ignored, namespaces []string) (what string, change Change) {
	enabled := c.Settings.flagOf(flagExceptions, ignored.controller)
	allowed := c.Settings.flagOf(flagExceptionNamespace, ignored.controller)
	namespace := namespaces[0]
	what = "PolicyExceptions on for " + report.Code(namespace)
	if len(namespaces) > 1 || allowed.Text() != "" && allowed.Text() != namespace {
		namespace = everyNamespace
		what = "PolicyExceptions on for every namespace"
	}
	feature := yamlnode.Object(flagExceptions.field, true, flagExceptionNamespace.field, namespace)
	arguments := yamlnode.Object(flagExceptions.name, true, flagExceptionNamespace.name, namespace)

	// Of the two flags' places, the deeper one overrides the other.
	path := enabled.helmPath
	if isExtraArgument(allowed.helmPath) || !isExtraArgument(path) && len(allowed.helmPath) > len(path) {
		path = allowed.helmPath
	}
	change = Change{path: path[:len(path)-1], value: feature}
	if isExtraArgument(path) {
		change.value = yamlnode.Merge(c.Settings.names.values.Get(change.path...), arguments)
	}
	if enabled.deployment != nil {
		change.Edits = enabled.deployment.set(arguments)
	} else {
		change.Edits = c.setHelmValue(change.path, change.value)
	}
	return what, change
}

func isExtraArgument(path []string) bool { return path[len(path)-2] == "extraArgs" }

func (s *Settings) checkExceptionFlags() []report.Problem {
	enabled, allowed := s.flagOf(flagExceptions, Admission), s.flagOf(flagExceptionNamespace, Admission)
	at := allowed.Node.FieldRange()
	switch {
	case allowed.Text() == "":
	case enabled.Node == nil:
		return []report.Problem{report.Warning(codeNotUsed, at,
			"A namespace alone leaves PolicyExceptions off. They also need `enabled: true` (the flag `--enablePolicyException`).")}
	case allowed.Text() != everyNamespace && strings.ContainsAny(allowed.Text(), ",*? "):
		return []report.Problem{report.Warning(codeInvalid, at,
			"Kyverno takes one namespace here, or `*` for all. It reads "+report.Code(allowed.Text())+" as a name, so no exception counts.")}
	}
	return nil
}
