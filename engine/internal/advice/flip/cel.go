package flip

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// changeMoves makes edits of the changes that a CEL condition asks for.
func (p *position) changeMoves(l leaf) (moves []move) {
	for _, change := range l.Changes {
		if m := p.withChange(change); len(m.edits) > 0 {
			moves = append(moves, m)
		}
	}
	return moves
}

func (p *position) withChange(change report.Change) move {
	path := change.Path
	switch path[0] {
	case "request":
		return p.withValue(path[1:], change.Value)
	case "namespaceObject":
		return p.withNamespaceValue(path[1:], change.Value)
	}
	return p.withValue(path, change.Value)
}

func (p *position) withNamespaceValue(path []any, value any) move {
	text, _ := value.(string)
	key, isLabel := strings.CutPrefix(show.PlainPath(path), "metadata.labels.")
	switch {
	case key == "metadata.name", key == kube.NameLabel:
		return p.inNamespace(text)
	case !isLabel:
		return move{}
	case value == nil:
		return move{labelClause("the namespace", report.StepLabel, key, nil), edit.Remove(p.request.Written("namespaceLabels", key))}
	}
	return p.withLabel(leaf{Step: &report.Step{Kind: report.StepLabel}, ofNamespace: true}, key, text)
}

// widenResources changes the resource rule that one of its lists is part of, so that it names the
// request's resource.
func (p *position) widenResources(list *yamlnode.Node) (moves []move) {
	resource := p.request.Resource
	rule := list.Parent()
	key := list.Key().Str()
	value := map[string]string{"resources": resource.Path(), "apiGroups": resource.Group, "apiVersions": resource.Version}[key]
	if key == "resources" {
		for _, item := range list.Items() {
			if strings.EqualFold(item.Str(), resource.Title()) || strings.EqualFold(item.Str(), value) {
				return []move{{valueClause(item.Str(), value), edit.Replace(item, value)}}
			}
		}
		// A longer list of groups would also pair the new group with each of the old resources.
		if groups := rule.Get("apiGroups").Strings(); !slices.Contains(groups, resource.Group) && !slices.Contains(groups, "*") {
			return p.addResourceRule(rule)
		}
	}
	return listMoves(list, value)
}

func (p *position) addResourceRule(beside *yamlnode.Node) []move {
	r := p.request
	operations := beside.Get("operations").Strings()
	if !slices.Contains(operations, r.Operation.Str()) && !slices.Contains(operations, "*") {
		operations = []string{r.Operation.Str()}
	}
	added := yamlnode.Object("apiGroups", []string{r.Resource.Group}, "apiVersions", []string{r.Resource.Version},
		"operations", operations, "resources", []string{r.Resource.Path()})
	return []move{{"`resourceRules` had a rule for " + report.Code(r.Resource.Path()), edit.Append(beside.Parent(), added)}}
}
