package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/advice/lint"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var literalName = Check{Code: "literal-name", Run: findLiteralName}

// simpleExpression is a regular expression that a wildcard can stand in for.
var simpleExpression = lazy.Regexp(`^\^?((?:[a-z0-9-]|\.\*)+)\$?$`)

func findLiteralName(p *pass) {
	for _, filter := range p.written.filters() {
		resources := filter.Get("resources")
		for _, namespace := range resources.Get("namespaces").Items() {
			// One that looks like a requester is namespace-for-identity's.
			if text := namespace.Str(); !strings.ContainsAny(text, ":@{") && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789-*?") != "" {
				p.reportLiteral(namespace, "can be the name of no namespace")
			}
		}
		for _, name := range append(slices.Clone(resources.Get("names").Items()), resources.Get("name")) {
			if text := name.Str(); text != "" && !strings.Contains(text, "{{") && !kube.IsOrdinaryName(text) {
				p.reportLiteral(name, "fits no ordinary name")
			}
		}
		for _, role := range slices.Concat(filter.Get("roles").Items(), filter.Get("clusterRoles").Items()) {
			if kube.HasWildcard(role.Str()) {
				p.Warn(role.Range(), "Roles take no wildcards, so %s fits only a role of exactly that name. List each role.", report.Code(role.Str()))
			}
		}
	}
}

func (p *pass) reportLiteral(item *yamlnode.Node, consequence string) {
	text := item.Str()
	say := func(cause, remedy string) *lint.Finding {
		return p.Warn(item.Range(), "%s, so %s %s. %s.", cause, report.Code(text), consequence, remedy)
	}
	const onlyWildcards = "Kyverno knows the wildcards `*` and `?` and no regular expressions"
	switch lower, expression := strings.ToLower(text), simpleExpression().FindStringSubmatch(text); {
	case strings.HasPrefix(text, "!"):
		say("`!` negates nothing here", "To leave something out, list it in `exclude`; to select it, in `match`")
	case strings.Contains(text, ","):
		say("A comma does not make a list", "Give each name its own entry").Fix("Split", "it at the commas", splitAtCommas(item))
	case strings.Contains(text, "/"):
		say("The namespace and the name are compared apart", "Write one under `namespaces` and the other under `names`")
	case expression != nil && strings.Contains(text, ".*"):
		meant := strings.ReplaceAll(expression[1], ".*", "*")
		say(onlyWildcards, "Write "+report.Code(meant)).Fix("Write", report.Code(meant), edit.Replace(item, meant))
	case lower != text && kube.IsDNSLabel(kube.Instance(lower, "a")):
		say("Letter case counts", "Write "+report.Code(lower)).Fix("Write", report.Code(lower), edit.Replace(item, lower))
	case strings.ContainsAny(text, `^$|[(\+`):
		say(onlyWildcards, "List the names, or use `regex_match` in a precondition")
	default:
		say("A namespace has only lower-case letters, digits and `-`", "Correct it")
	}
}

// splitAtCommas makes several items of one.
func splitAtCommas(item *yamlnode.Node) []report.Edit {
	words := strings.Fields(strings.ReplaceAll(item.Str(), ",", " "))
	if len(words) == 0 || item.Key() != nil {
		return nil
	}
	edits := edit.Replace(item, words[0])
	for _, word := range words[1:] {
		edits = append(edits, edit.Append(item.Parent(), word)...)
	}
	return edits
}
