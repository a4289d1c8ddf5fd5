package generation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

// Kyverno: Render in pkg/cel/policies/gpol/template/template.go.

// applyTemplate writes nothing unless every document can be filled in.
func (g *generator) applyTemplate(t definition.Template) *report.Step {
	r := renderer{generator: g, template: t}
	var namespaces []string
	byNamespace := map[string][]*yamlnode.Node{}
	for i, document := range t.Documents {
		object := r.render(document)
		if r.failure == nil && object.Kind() != yamlnode.Map {
			r.failure = g.step(report.Failed, "document "+strconv.Itoa(i+1)+" of the template is not a map")
		}
		if r.failure != nil {
			r.failure.Message = "failed to render generation template: document " + strconv.Itoa(i+1) + ": " + r.failure.Cause()
			return r.failure
		}
		namespace := object.Get("metadata", "namespace").Str()
		if own := g.policy.Namespace; own != "" {
			if namespace != "" && namespace != own {
				return g.step(report.Failed, "a policy in "+report.Code(own)+" may not generate into "+report.Code(namespace))
			}
			namespace = own
		}
		if !slices.Contains(namespaces, namespace) {
			namespaces = append(namespaces, namespace)
		}
		byNamespace[namespace] = append(byNamespace[namespace], object)
	}
	for _, namespace := range namespaces {
		for _, object := range byNamespace[namespace] {
			if g.refusal = g.writeEach(namespace, object); g.refusal != nil {
				g.refusal.Message = "failed to generate resources: " + g.refusal.Cause()
				return g.refusal
			}
		}
	}
	return nil
}

// renderer fills in one template, and keeps its first failure.
type renderer struct {
	*generator
	template definition.Template
	failure  *report.Step
}

func (r *renderer) render(n *yamlnode.Node) *yamlnode.Node {
	switch n.Kind() {
	case yamlnode.Map:
		fields := make([]yamlnode.Field, n.Len())
		for i, field := range n.Fields() {
			fields[i] = yamlnode.Field{Name: field.Name, Value: r.render(field.Value)}
			if word := oldBoolean(field.Key); word != "" {
				fields[i].Name = word
			}
		}
		return r.at.WithFields(fields)
	case yamlnode.List:
		return r.at.Derive(n.MapItems(r.render).Items())
	case yamlnode.String:
		return r.renderString(n.Str())
	default:
		if word := oldBoolean(n); word != "" {
			return r.at.Derive(word)
		}
		return r.at.Derive(n.Value())
	}
}

// oldBoolean returns a `yes`, an `off` or their like. Unlike kubectl, Kyverno reads them as strings.
func oldBoolean(n *yamlnode.Node) string {
	switch word := n.Written(); strings.ToLower(word) {
	case "y", "n", "yes", "no", "on", "off":
		return word
	}
	return ""
}

// renderString keeps the type of a placeholder that stands alone.
func (r *renderer) renderString(text string) *yamlnode.Node {
	segments, _ := r.template.Segments(text)
	var rendered strings.Builder
	for _, segment := range segments {
		if !segment.IsPlaceholder {
			rendered.WriteString(segment.Text)
			continue
		}
		value := r.evaluate(segment, len(segments) == 1)
		if len(segments) == 1 {
			return (*yamlnode.Node)(nil).Become(value, r.at)
		}
		fmt.Fprint(&rendered, value)
	}
	return r.at.Derive(rendered.String())
}

func (r *renderer) evaluate(segment definition.Segment, standsAlone bool) any {
	if r.failure != nil {
		return nil
	}
	e := r.policy.Placeholder(r.template, segment)
	var value ref.Val
	if value, r.failure = r.run.Value(e); r.failure != nil {
		return nil
	}
	stop := report.Step{Kind: report.StepGenerate, Verdict: report.Failed, Want: report.Value{At: e.Range(e.Extent(e.Root()))}}
	if clause := library.Unwieldy(value); clause != "" {
		stop.StopAtLimit(clause)
		r.failure = &stop
		return nil
	}
	converted, err := native(value)
	node := yamlnode.From(converted)
	r.size += node.Size()
	switch kind := node.Kind(); {
	case r.size > mostBytes:
		stop.StopAtLimit("it generates more than 16 MiB")
	case err != nil:
		stop.Text = report.Code(segment.Text) + " has no form in JSON: " + report.Code(err.Error())
	case !standsAlone && (kind == yamlnode.Map || kind == yamlnode.List || kind == yamlnode.Null):
		stop.Text = report.Code(segment.Text) + " is " + kind.String() + ", which cannot stand inside a string"
	default:
		return converted
	}
	r.failure = &stop
	return nil
}

// native keeps an integer that is too large for cel-go's JSON.
func native(value ref.Val) (any, error) {
	if whole, isInteger := value.(types.Int); isInteger {
		return int64(whole), nil
	}
	return library.JSON(value)
}
