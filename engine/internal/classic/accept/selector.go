package accept

import (
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var selectorOperators = []string{"In", "NotIn", "Exists", "DoesNotExist"}

// selector checks a filter's `selector`. Kyverno does not look at one with a wildcard in
// matchLabels, nor at any namespaceSelector.
func (f *findings) selector(selector *yamlnode.Node) {
	labels, expressions := selector.Get("matchLabels").Fields(), selector.Get("matchExpressions").Items()
	if selector == nil || slices.ContainsFunc(labels, func(label yamlnode.Field) bool { return kube.HasWildcard(label.Name + label.Value.Str()) }) {
		return
	}
	if len(labels)+len(expressions) == 0 {
		f.add(schema.Refusal(codeInvalidSelector, selector.HeadRange(), "this selector asks for nothing", "Give it `matchLabels` or `matchExpressions`, or remove it.").
			WithFix("Remove", "the selector", edit.Remove(selector)...))
	}
	for _, label := range labels {
		f.label(label.Name, label.Value.HeadRange(), label.Value)
	}
	for _, expression := range expressions {
		operator, values := expression.Get("operator"), expression.Get("values")
		f.require(expression, "this expression", "key", "operator")
		switch takesValues := operator.Str() == "In" || operator.Str() == "NotIn"; {
		case operator == nil || !expression.Has("key"):
			continue
		case !slices.Contains(selectorOperators, operator.Str()):
			f.add(schema.NotOneOf(operator, "a selector's `operator`", selectorOperators))
		case takesValues && values.Len() == 0:
			f.refuse(codeInvalidSelector, operator.Range(), "`"+operator.Str()+"` needs `values`", "List some, or use `Exists` or `DoesNotExist`.")
		case !takesValues && values.Len() > 0:
			f.refuse(codeInvalidSelector, values.HeadRange(), "`"+operator.Str()+"` takes no `values`", "Remove them, or use `In` or `NotIn`.")
		}
		f.label(expression.Get("key").Str(), expression.Get("key").Range(), values.Items()...)
	}
}

func (f *findings) label(key string, at report.Range, values ...*yamlnode.Node) {
	add := func(problem report.Problem, text string) {
		if kube.HasWildcard(text) {
			problem = schema.Refusal(problem.Code, problem.Range, report.Code(text)+" has a wildcard, and those work only in `matchLabels`", "Move it there, or use `Exists`.")
		}
		problem.Code = codeInvalidSelector
		problem.Help = schema.Help(codeInvalidSelector)
		if !anyVariable().MatchString(text) {
			f.add(problem) // a variable has its own problem
		}
	}
	if !kube.IsLabelKey(key) {
		add(schema.BadKey(key, at), key)
	}
	for _, value := range values {
		if !kube.IsLabelValue(value.Str()) {
			add(schema.BadLabelValue(value), value.Str())
		}
	}
}
