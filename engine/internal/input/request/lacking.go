package request

import (
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// What cannot be told from an audit event. It may lack the object, and never has the old one.

// NotLogged is the reason why something that reads an object has no answer.
func NotLogged(reader string) string {
	return reader + " reads an object that this audit event does not hold"
}

// LacksOldObject reports whether the request is an UPDATE whose OldObject only stands in.
func (r *Request) LacksOldObject() bool { return r.form == auditEvent && r.Is(kube.Update) }

// UnknownLabels is the step of a check of the object's labels or annotations.
func (r *Request) UnknownLabels(kind report.StepKind, wanted *yamlnode.Node) report.Step {
	return report.Step{
		Kind: kind, Verdict: report.Unknown, Text: NotLogged("a check of " + labelsOrAnnotations(wanted)),
		Want: report.Value{At: wanted.HeadRange()}, Got: report.Value{At: r.Node.Nearest("level").FieldRange()},
		Notes: []report.Note{{Code: "object-not-logged", At: r.Node.Nearest("level").FieldRange(),
			Text: "Write it as a request of its own, with the manifest as `object`, and for an UPDATE the earlier one as `oldObject`."}},
	}
}

func labelsOrAnnotations(wanted *yamlnode.Node) string {
	if wanted.Key().Str() == "annotations" {
		return "annotations"
	}
	return "labels"
}

// withoutKnown takes out of an expression what an audit event does say of the object.
var withoutKnown = strings.NewReplacer("namespaceObject", "", "bject.metadata.namespace", "", "bject.metadata.name", "", "bject.kind", "", "bject.apiVersion", "")

// Lacks reports whether an expression, in JMESPath or in CEL, may read more of the object than the request has.
func (r *Request) Lacks(expression string) bool {
	if r.form != auditEvent {
		return false
	}
	rest := withoutKnown.Replace(expression)
	if strings.Contains(rest, "oldObject") || strings.Contains(rest, "variables.") {
		return r.LacksObject || r.LacksOldObject()
	}
	return r.LacksObject && (strings.Contains(rest, "object") || strings.Contains(rest, "images"))
}
