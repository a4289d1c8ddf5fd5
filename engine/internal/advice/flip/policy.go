package flip

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/match"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// policyMoves changes the policy or Kyverno's settings so that one check lets the request go on.
func policyMoves(p *position, l leaf) []move {
	wanted := p.written(l.Want.At)
	switch l.stage {
	case report.StageInstall:
		return fixMoves(p.rule.Refusals()[0].Fixes)
	case report.StageMatch:
		return p.widen(l, wanted)
	case report.StageExclude:
		return p.narrow(wanted)
	case report.StageExceptions:
		return withoutException(wanted)
	case report.StageApplyRules:
		one := p.rule.Policy.Spec.Get("applyRules")
		return []move{{valueClause("applyRules", "All"), edit.Replace(one, "All")}}
	case report.StagePreconditions:
		return append(noteMoves(l), p.withoutCondition(wanted)...)
	}
	return append(noteMoves(l), p.deliver(l, wanted)...)
}

// noteMoves takes the remedies that a check comes with. A stub that is still to be filled in is none.
func noteMoves(l leaf) (moves []move) {
	l.WalkDecisive(func(step *report.Step) {
		for _, note := range step.Notes {
			if l.Verdict != report.Unknown {
				moves = append(moves, fixMoves(note.Fixes)...)
			}
		}
	})
	return moves
}

// widen adds the request's own value to what match wants, or else drops the check.
func (p *position) widen(l leaf, wanted *yamlnode.Node) []move {
	r := p.request
	key := wanted.Key().Str()
	listed := func(value any, shown string) []move {
		if wanted.Kind() != yamlnode.List || shown == "" {
			return p.without(wanted)
		}
		return append([]move{{report.Code(key) + " also had " + report.Code(shown), edit.Append(wanted, value)}}, p.without(wanted)...)
	}
	switch l.Kind {
	case report.StepKinds:
		return p.widenKinds(wanted)
	case report.StepOperations:
		if key != "operations" && !p.rule.Policy.IsCEL() {
			return p.listOperation()
		}
		return listed(r.Operation.Str(), r.Operation.Str())
	case report.StepNames, report.StepNamespaces:
		return listed(l.operands().Found, l.operands().Found)
	case report.StepSubjects:
		subject := yamlnode.Object("kind", "User", "name", r.Username.Str())
		if namespace, name, ok := kube.SplitServiceAccount(r.Username.Str()); ok {
			subject = yamlnode.Object("kind", "ServiceAccount", "namespace", namespace, "name", name)
		}
		return listed(subject, match.SubjectTitle(subject))
	case report.StepPolicyNamespace:
		root := p.rule.Policy.Node
		if namespace := r.ObjectNamespace().Str(); namespace != "" {
			return []move{{"the policy were in " + report.Code(namespace), edit.Set(root, []string{"metadata", "namespace"}, namespace)}}
		}
		kind := strings.TrimPrefix(p.rule.Policy.Kind, "Namespaced")
		if !p.rule.Policy.IsCEL() {
			kind = "ClusterPolicy"
		}
		return []move{{"the policy were a " + kind, append(edit.Replace(root.Get("kind"), kind), edit.Remove(root.Get("metadata", "namespace"))...)}}
	}
	return p.without(wanted)
}

func (p *position) widenKinds(list *yamlnode.Node) []move {
	value := p.request.Resource.Title()
	switch list.Key().Str() {
	case "resources", "apiGroups", "apiVersions":
		return p.widenResources(list)
	case "kinds":
		// One more kind beside Pod would turn autogen off, and with it the rules that it generates.
		if entry := list.Parent().Parent(); entry.Parent().Key().Str() == string(policy.FormAny) && list.Len() == 1 && kube.BareKind(list.Strings()[0]) == kube.Pod.Kind {
			added := entry.With("resources", list.Parent().With("kinds", []string{value}))
			return p.withBodyCaveat(list, []move{{"`match` had an entry for " + report.Code(value), edit.Append(entry.Parent(), added)}})
		}
		return p.withBodyCaveat(list, listMoves(list, value))
	}
	return nil
}

// withBodyCaveat warns where a Pod rule is widened by hand, because only autogen rewrites its paths.
func (p *position) withBodyCaveat(kinds *yamlnode.Node, moves []move) []move {
	isController := kube.IsPodController(p.request.Resource.GVK)
	if isController && slices.ContainsFunc(kinds.Strings(), func(kind string) bool { return kube.BareKind(kind) == kube.Pod.Kind }) {
		for i := range moves {
			moves[i].clause += " (the body would still be written for a Pod)"
		}
	}
	return moves
}

func listMoves(list *yamlnode.Node, value string) []move {
	return []move{
		{report.Code(list.Key().Str()) + " also had " + report.Code(value), edit.Append(list, value)},
		{valueClause(list.Key().Str(), []string{value}), edit.Replace(list, []string{value})},
	}
}

// listOperation writes the request's operation into each entry that leaves operations to the default.
func (p *position) listOperation() []move {
	operation := p.request.Operation.Str()
	operations := []string{kube.Create, kube.Update, operation}
	m := move{clause: "`operations` listed " + report.Code(operation)}
	_, filters := p.rule.Definition.Match.Active()
	for _, filter := range filters {
		if filter.Resources != nil && filter.Operations == nil {
			m.edits = append(m.edits, edit.Set(filter.Resources, []string{"operations"}, operations)...)
		}
	}
	return []move{m}
}

func (p *position) without(n *yamlnode.Node) []move {
	name := n.Key().Str()
	switch {
	case n.Has("key"):
		name = n.Get("key").Str()
	case n == nil || name == "" || name == "match":
		return nil
	}
	return []move{{"the rule did not ask for " + report.Code(name), edit.Prune(n, p.rule.Definition.Node)}}
}

// narrow takes away as little of an exclusion as it can: one item, one entry, or all of it.
func (p *position) narrow(wanted *yamlnode.Node) (moves []move) {
	if list := wanted.Parent(); list.Kind() == yamlnode.List && list.Len() > 1 && list.Key().Str() != "matchExpressions" && list.Key().Str() != string(policy.FormAll) {
		title := wanted.Str()
		if wanted.Kind() == yamlnode.Map {
			title = match.SubjectTitle(wanted)
		}
		moves = append(moves, move{report.Code(title) + " were not excluded", edit.Remove(wanted)})
	}
	for n := wanted; n != nil; n = n.Parent() {
		switch {
		case n.Parent().Len() > 1 && (n.Parent().Key().Str() == string(policy.FormAny) || n.Parent().Key().Str() == "excludeResourceRules"):
			moves = append(moves, move{"the exclusion " + p.files.On(n.Range()) + " were removed", edit.Remove(n)})
		case n.Key().Str() == "exclude" || n.Key().Str() == "excludeResourceRules":
			return append(moves, move{"the rule had no " + report.Code(n.Key().Str()), edit.Remove(n)})
		}
	}
	return moves
}

func withoutException(part *yamlnode.Node) []move {
	for n := part; n != nil; n = n.Parent() {
		if n.Get("kind").Str() == "PolicyException" {
			edits := edit.Remove(n)
			if n.Parent() == nil {
				edits = []report.Edit{{Range: n.Range()}}
			}
			return []move{{"the exception " + report.Code(n.Get("metadata", "name").Str()) + " were removed", edits}}
		}
	}
	return nil
}

// withoutCondition removes one condition, or the whole of an `any`, which is false without them all.
func (p *position) withoutCondition(part *yamlnode.Node) []move {
	for n := part; n != nil; n = n.Parent() {
		switch list := n.Parent().Key().Str(); {
		case n.Key().Str() == string(policy.FormAny):
			return []move{{"the conditions under `any` were removed", edit.Prune(n, p.rule.Definition.Node)}}
		case n.Has("name") && n.Has("expression") && list != "variables":
			return []move{{"the condition " + report.Code(n.Get("name").Str()) + " were removed", edit.Prune(n, p.rule.Definition.Node)}}
		case n.Parent().Kind() == yamlnode.List && (list == string(policy.FormAll) || strings.HasSuffix(strings.ToLower(list), "conditions")):
			return []move{{"the condition " + p.files.On(n.Range()) + " were removed", edit.Prune(n, p.rule.Definition.Node)}}
		}
	}
	return nil
}

func (p *position) deliver(l leaf, wanted *yamlnode.Node) []move {
	switch {
	case wanted.Kind() == yamlnode.Bool:
		name := wanted.Key().Str()
		if name == "enabled" {
			name = wanted.Parent().Key().Str() + "." + name
		}
		return []move{{valueClause(name, !wanted.BoolOr(false)), edit.Replace(wanted, !wanted.BoolOr(false))}}
	case l.Kind == report.StepHandler && l.operands().Found == p.loaded.Cluster.Settings.BackgroundUser:
		path := []string{"skipBackgroundRequests"}
		if p.rule.Policy.IsCEL() {
			path = []string{"evaluation", path[0]}
		}
		return []move{{valueClause(strings.Join(path, "."), false), edit.Set(p.rule.Definition.Node, path, false)}}
	case l.Kind == report.StepWebhookRules && l.Reads&report.FactOperation != 0:
		return p.listOperation()
	case l.Kind == report.StepWebhookRules || l.Kind == report.StepHandler && !p.rule.Policy.IsCEL():
		if len(p.rule.Definition.Match.Kinds()) > 0 {
			return p.widenKinds(p.rule.Definition.Match.Kinds()[0].Node.Parent())
		}
	case l.Kind == report.StepScan && wanted.Parent().Key().Str() == "labels":
		return []move{{"the policy had no label " + report.Code(wanted.Key().Str()), edit.Remove(wanted)}}
	}
	return p.withoutCondition(wanted)
}
