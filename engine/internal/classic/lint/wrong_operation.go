package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	operators "whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var wrongOperation = Check{Code: "wrong-operation", Run: findWrongOperation}

// onlyOperations has the subresources that the API server admits under one operation.
var onlyOperations = map[string]string{
	"exec": kube.Connect, "attach": kube.Connect, "portforward": kube.Connect, "proxy": kube.Connect,
	"eviction": kube.Create, "binding": kube.Create, "token": kube.Create,
	"scale": kube.Update, "status": kube.Update, "ephemeralcontainers": kube.Update, "resize": kube.Update,
}

func isConnection(kind region.Value) bool { return onlyOperations[kind[3]] == kube.Connect }

// onlyOperation returns the operation that every request for some kinds has, or "".
func onlyOperation(kinds region.Constraint) string {
	if every(kinds.Values, func(kind region.Value) bool { return onlyOperations[kind[3]] == onlyOperations[kinds.Values[0][3]] }) {
		return onlyOperations[kinds.Values[0][3]]
	}
	return ""
}

func findWrongOperation(p *pass) {
	for _, filter := range p.written.filters() {
		if operations := filter.Get("resources", "operations"); operations.Len() > 0 {
			p.operationsOfKinds(operations, region.Of(filter).With(region.Kinds))
		}
	}
	for _, filter := range filtersOf(p.written.matched...) {
		p.deletionInBody(filter.Get("resources", "operations"))
	}
	for _, c := range p.preconditions {
		if slices.Equal(c.keyPath(), jmespath.Path{"request", "operation"}) && len(c.uses) == 1 {
			p.operationInCondition(c)
		}
	}
}

func (p *pass) operationsOfKinds(operations *yamlnode.Node, kinds []region.Constraint) {
	if len(kinds) == 0 {
		return
	}
	isWhole := func(kind region.Value) bool { return kind[3] == "" }
	if only := onlyOperation(kinds[0]); only != "" && !slices.Contains(operations.Strings(), only) {
		p.Warn(operations.HeadRange(), "Every request for %s has the operation `%s`, so this entry holds for none of them. List `%s`.", quote(kinds[0].Node), only, only).
			Fix("Write", "`["+only+"]`", replaceItems(operations, only))
	} else if slices.Equal(operations.Strings(), []string{kube.Connect}) && every(kinds[0].Values, isWhole) {
		p.Warn(operations.HeadRange(), "`CONNECT` is always a request for a subresource, which %s leaves out, so this entry holds for none. Name the subresource, as in `Pod/exec`.", quote(kinds[0].Node))
	}
}

// replaceItems leaves one value in a list. It keeps the comments of a list that has one item.
func replaceItems(list *yamlnode.Node, value string) []report.Edit {
	if items := list.Items(); len(items) == 1 {
		return edit.Replace(items[0], value)
	}
	return edit.Replace(list, []string{value})
}

// deletionInBody finds a DELETE that the rule asks for and that its body can do nothing with.
func (p *pass) deletionInBody(operations *yamlnode.Node) {
	i := slices.IndexFunc(operations.Items(), func(item *yamlnode.Node) bool { return item.Str() == kube.Delete })
	if i < 0 {
		return
	}
	at := operations.Items()[i].Range()
	say := p.Advise
	if operations.Len() == 1 {
		say = p.Warn
	}
	if body := p.rule.Get("validate"); body.Get("pattern").IsWritten() || body.Get("anyPattern").IsWritten() {
		say(at, "A pattern gives no result on `DELETE`, so this rule stops no deletion. To stop one, use `deny`.")
	} else if p.ruleType == policy.Mutate {
		say(at, "Kyverno drops a `DELETE` before its mutate rules, so this rule never runs on one. To change another object then, give the rule `targets`.")
	}
}

func (p *pass) operationInCondition(c condition) {
	for _, value := range append(slices.Clone(c.value.Items()), c.value) {
		if upper := strings.ToUpper(value.Str()); upper != value.Str() && slices.Contains(kube.Operations, upper) {
			// Kyverno refuses it beside a key with no fallback.
			if _, isPlain := c.uses[0].parsed.Path(); !isPlain {
				p.Warn(value.Range(), "Operations are in upper case, so %s equals none of them. Write `%s`.", report.Code(value.Str()), upper).
					Fix("Write", "`"+upper+"`", edit.Replace(value, upper))
			}
			return
		}
	}
	// A triggered rule also runs on existing objects, with no operation.
	if !c.testsEquality() && !strings.HasSuffix(c.operator, "In") || c.value.IsNull() || p.isTriggered() {
		return
	}
	selected := p.selectedOperations()
	if len(selected) > 0 && !slices.ContainsFunc(selected, func(operation string) bool { return operators.Holds(c.operator, operation, c.value.Value()) }) {
		p.Warn(c.value.Range(), "`request.operation` can only be %s here, so this condition is always false. Change it, or the `operations` in `match`.", schema.Choice(selected))
	}
}

func (p *pass) selectedOperations() []string {
	return slices.DeleteFunc(slices.Clone(kube.Operations), func(operation string) bool {
		return !slices.ContainsFunc(p.written.matched, func(matched part) bool { return matched.allows(operation) })
	})
}
