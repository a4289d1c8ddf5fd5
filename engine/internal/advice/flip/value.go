package flip

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

func valueClause(name string, value any) string {
	return report.Code(name) + " were " + report.Code(yamlnode.Inline(value))
}

// withValue gives a value to a path in the AdmissionRequest. A nil value removes what is there.
func (p *position) withValue(path []any, value any) move {
	text, _ := value.(string)
	if p.request.Background && len(path) > 0 && path[0] == "userInfo" {
		return p.asAdmission()
	}
	switch whole := show.PlainPath(path); whole {
	case "operation":
		return p.asOperation(text)
	case "namespace", "object.metadata.namespace", "oldObject.metadata.namespace":
		return p.inNamespace(text)
	case "name", "object.metadata.name", "oldObject.metadata.name":
		return p.named(text)
	case "userInfo.username":
		return p.sentBy(sample.Requester{Username: cmp.Or(text, "bob")})
	case "userInfo.groups":
		return p.sentBy(sample.Member(cmp.Or(text, "developers")))
	case "dryRun":
		return move{valueClause(whole, value), p.request.Set(whole, value)}
	case "kind.kind", "object.kind", "resource.resource":
		return p.asFirst(func(r *kube.Resource) bool {
			return text == sample.Other && r.Kind != p.request.Resource.Kind || r.SubResource == "" && (r.Kind == text || r.Name == text)
		})
	case "subResource":
		return p.asFirst(func(r *kube.Resource) bool {
			return r.GVK == p.request.Resource.GVK && r != p.request.Resource && (r.SubResource == text || text == sample.Other || text == "")
		})
	}
	switch {
	case len(path) == 3 && path[1] == "groups" && text != "":
		return p.sentBy(sample.Member(text))
	case len(path) == 3 && path[1] == "groups":
		return p.others()[0]
	case len(path) < 2 || path[0] != "object" && path[0] != "oldObject" || path[1] == "kind" || path[1] == "apiVersion":
		return move{}
	}
	return p.inObject(path, value)
}

// asFirst changes the resource to one that fits, and prefers those that the rule names.
func (p *position) asFirst(fits func(*kube.Resource) bool) move {
	discovery := p.loaded.Cluster.Discovery
	all := slices.Concat(sample.Targets(p.rule.Policy, p.rule.Definition, discovery), discovery.All())
	if i := slices.IndexFunc(all, fits); i >= 0 {
		return p.asResource(all[i])
	}
	return move{}
}

func (p *position) inObject(path []any, value any) move {
	r := p.request
	owner := "the object"
	node := r.WrittenSubject()
	rest := path[1:]
	var replacement *yamlnode.Node
	if value != nil {
		replacement = yamlnode.From(value)
	}
	if path[0] == "oldObject" && !r.Is(kube.Delete) {
		node = r.Written("oldObject")
		owner = "the old object"
		if node.Len() == 0 {
			return move{fieldClause(owner, rest, value), r.Set("oldObject", r.WrittenSubject().WithAt(rest, replacement))}
		}
	}
	if isImpossible(node, rest, value) {
		return move{}
	}
	m := move{clause: fieldClause(owner, rest, value)}
	for len(rest) > 1 && node.Child(rest[0]).Len() > 0 {
		node = node.Child(rest[0])
		rest = rest[1:]
	}
	child := node.Child(rest[0])
	switch key, isKey := rest[0].(string); {
	case value == nil:
		m.edits = edit.Remove(child)
	case isKey:
		m.edits = edit.Set(node, []string{key}, child.WithAt(rest[1:], replacement))
	case child == nil:
		m.edits = edit.Append(node, child.WithAt(rest[1:], replacement))
	default:
		m.edits = edit.Replace(child, child.WithAt(rest[1:], replacement))
	}
	return m
}

// isImpossible is true of a value that would satisfy a mistaken condition, and that no API server
// would take: a map inside a label, or a boolean or a number in quotes.
func isImpossible(object *yamlnode.Node, path []any, value any) bool {
	for i, step := range path {
		if step == "metadata" && len(path) > i+3 && (path[i+1] == "labels" || path[i+1] == "annotations") {
			return true
		}
		object = object.Child(step)
	}
	text, isText := value.(string)
	_, notNumber := strconv.ParseFloat(text, 64)
	return isText && (object.Kind() == yamlnode.Bool || object.Kind() == yamlnode.Number && notNumber == nil)
}

// fieldClause names a field by its last key, or from the last list that it is in.
func fieldClause(owner string, path []any, value any) string {
	from := len(path) - 1
	for i, step := range path {
		if _, isIndex := step.(int); isIndex {
			from = max(i-1, 0)
		}
	}
	name := show.PlainPath(path[from:])
	var noun report.StepKind
	if from > 0 {
		noun = map[any]report.StepKind{"labels": report.StepLabel, "annotations": report.StepAnnotation}[path[from-1]]
	}
	if noun != "" && len(path) > 3 {
		owner += "'s template"
	}
	switch {
	case noun != "":
		return labelClause(owner, noun, name, value)
	case value == nil:
		return owner + " had no " + report.Code(name)
	case owner == "the old object":
		return "the old " + valueClause(name, value)
	}
	return valueClause(name, value)
}

func labelClause(owner string, noun report.StepKind, key string, value any) string {
	if value == nil {
		return owner + " had no " + string(noun) + " " + report.Code(key)
	}
	return owner + " had the " + string(noun) + " " + report.Code(fmt.Sprint(key, ": ", value))
}
