package flip

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/match"
	"whymatch/engine/report"
)

// Of a list of wanted values, only the first few are tried.
const mostAlternatives = 3

var (
	otherNamespaces = []string{"team-a", "sandbox"}
	otherNames      = []string{"other", "web"}
	otherKinds      = []kube.GVK{{Version: "v1", Kind: "ConfigMap"}, {Version: "v1", Kind: "Service"}, kube.Namespace}
)

// requestMoves changes the request so that one check has the opposite verdict.
func requestMoves(p *position, l leaf) []move {
	wanted := p.written(l.Want.At)
	values := func(others []string, word string) []string {
		if l.Holds() {
			return others
		}
		return instances(wanted, word)
	}
	switch l.Kind {
	case report.StepKinds, report.StepScope:
		if l.Holds() && l.stage == report.StageMatch {
			return nil
		}
		return each(p.resources(l), p.asResource)
	case report.StepOperations:
		return each(values(slices.DeleteFunc(slices.Clone(p.request.Resource.Operations), func(operation string) bool { return slices.Contains(l.operands().Wanted, operation) }), kube.Create), p.asOperation)
	case report.StepNames:
		return each(values(otherNames, "web"), p.named)
	case report.StepNamespaces:
		return each(values(otherNamespaces, "a"), p.inNamespace)
	case report.StepPolicyNamespace:
		if l.Holds() {
			return each(otherNamespaces, p.inNamespace)
		}
		return append([]move{p.inNamespace(p.rule.Policy.Namespace)}, each(p.resources(leaf{Step: &report.Step{}}), p.asResource)...)
	case report.StepLabel, report.StepAnnotation:
		return p.labelMoves(l)
	case report.StepSubjects, report.StepRoles, report.StepClusterRoles:
		return p.identityMoves(l, wanted)
	case report.StepCondition:
		return p.conditionMoves(l)
	case report.StepCELCondition:
		return p.changeMoves(l)
	case report.StepWebhookRules, report.StepFilter, report.StepHandler, report.StepScan, report.StepAdmission:
		return p.deliveryMoves(l)
	}
	return nil
}

// lastResort is for a rule that selects everything: the cluster's defaults still leave something out.
func lastResort(p *position) []move {
	return []move{p.inNamespace("kube-system"), p.sentBy(sample.Member("system:nodes"))}
}

func each[T any](values []T, makeMove func(T) move) (moves []move) {
	for _, value := range values {
		if m := makeMove(value); len(m.edits) > 0 && len(moves) < mostAlternatives {
			moves = append(moves, m)
		}
	}
	return moves
}

// instances returns a value for each pattern of a list, or for a single pattern.
func instances(patterns *yamlnode.Node, word string) []string {
	values := patterns.Strings()
	if patterns.Kind() == yamlnode.String {
		values = []string{patterns.Str()}
	}
	for i := range values {
		values[i] = kube.Instance(values[i], word)
	}
	return values
}

// written finds the node of a check in the policy text.
func (p *position) written(at report.Range) *yamlnode.Node {
	for _, d := range p.loaded.Documents {
		if d.Root.Range().Contains(at) {
			return d.Root.Around(at)
		}
	}
	return nil
}

func (p *position) resources(l leaf) []*kube.Resource {
	if l.Holds() {
		return p.otherResources()
	}
	discovery := p.loaded.Cluster.Discovery
	entry := p.written(l.Want.At)
	if p.rule.Policy.IsCEL() && entry.Parent().Has("resources") {
		return sample.OfRule(entry.Parent(), discovery)
	}
	var found []*kube.Resource
	// A generated rule's kinds are not the written ones, so those come from the rule itself.
	if !p.rule.Policy.IsCEL() && (p.rule.Definition.Origin == nil || l.stage == report.StageExceptions) {
		for _, kind := range entry.Strings() {
			found = append(found, sample.Of(kube.ParseKind(kind), discovery)...)
		}
	}
	if len(found) == 0 && l.stage != report.StageExclude {
		found = sample.Targets(p.rule.Policy, p.rule.Definition, discovery)
		collect.Sort(found, func(a, b *kube.Resource) int { return cmp.Compare(rank(a), rank(b)) })
	}
	return found
}

func rank(r *kube.Resource) int {
	if r.Kind == "Deployment" || r.Kind == kube.Pod.Kind {
		return 0
	}
	return 1
}

func (p *position) otherResources() []*kube.Resource {
	return collect.Map(otherKinds, p.loaded.Cluster.Discovery.ByKind)
}

func (p *position) asResource(resource *kube.Resource) move {
	r := p.request
	if resource == r.Resource {
		return move{}
	}
	title := resource.Title()
	if title == r.Resource.Title() {
		title = resource.APIVersion() + "/" + title
	}
	changed := sample.Like(r).For(resource)
	m := move{clause: "the request were for " + report.Code(title)}
	if changed.Operation != r.Operation.Str() {
		m.clause = "the request were " + report.Code(changed.Operation) + " of " + report.Code(title)
	}
	node := changed.Node()
	switch {
	case r.Background:
		node = yamlnode.Object("background", true, "subResource", node.Get("subResource"), "resource", node.Get("resource"), "namespaceLabels", node.Get("namespaceLabels"), "object", node.Get("object"))
	case r.Node == r.WrittenSubject() && resource.SubResource == "" && changed.Operation == kube.Create:
		node = node.Get("object")
	}
	m.edits = r.Replace(node)
	return m
}

func (p *position) asOperation(operation string) move {
	r := p.request
	if r.Is(operation) {
		return move{}
	}
	m := move{"the operation were " + report.Code(operation), r.SetOperation(operation)}
	if operation == kube.Create && r.Written("object").Len() > 0 && r.Written("oldObject").Len() > 0 {
		m.edits = append(m.edits, edit.Remove(r.Written("oldObject"))...)
	}
	return m
}

func (p *position) asAdmission() move {
	return move{"it were an admission request and not a scan", p.request.SetOperation(kube.Create)}
}

func (p *position) named(name string) move {
	if name == p.request.Name.Str() || !kube.IsOrdinaryName(name) {
		return move{}
	}
	return move{"the name were " + report.Code(name), p.request.SetName(name)}
}

func (p *position) inNamespace(namespace string) move {
	if namespace == p.request.Namespace.Str() || !kube.IsDNSLabel(namespace) {
		return move{}
	}
	return move{"the namespace were " + report.Code(namespace), p.request.SetNamespace(namespace)}
}

func (p *position) sentBy(who sample.Requester) move {
	if who.Username == p.request.Username.Str() && slices.Equal(who.Groups, p.request.Written("userInfo", "groups").Strings()) {
		return move{}
	}
	name := match.Requester(who.Username)
	if len(who.Groups) > 0 {
		name = "a member of " + report.Code(who.Groups[0])
	}
	return move{name + " sent it", p.request.SetRequester(who.Username, who.Groups)}
}

// others are requesters who are nothing special.
func (p *position) others() []move {
	moves := each([]sample.Requester{{Username: "alice"}, {Username: "bob"}}, p.sentBy)
	if namespace, _, ok := kube.SplitServiceAccount(p.request.Username.Str()); ok {
		sibling := move{"another ServiceAccount sent it", p.request.SetRequester(kube.ServiceAccountUser(namespace, "another"), nil)}
		return append([]move{sibling}, moves...)
	}
	return moves
}

func (p *position) identityMoves(l leaf, wanted *yamlnode.Node) []move {
	r := p.request
	switch {
	case l.Kind == report.StepSubjects && !l.Holds():
		return each(wanted.Items(), func(subject *yamlnode.Node) move { return p.sentBy(sample.Subject(subject)) })
	case l.Kind == report.StepSubjects:
		return p.others()
	case !l.Holds():
		field := string(l.Kind)
		return each(wanted.Strings(), func(role string) move {
			return move{"the requester held " + report.Code(role), r.Set(field, append(r.Written(field).Strings(), role))}
		})
	}
	return append([]move{{"the requester did not hold " + report.Code(l.operands().Found), edit.Remove(r.Node.Around(l.Got.At))}}, p.others()...)
}

func (p *position) deliveryMoves(l leaf) []move {
	r := p.request
	got := r.Node.Around(l.Got.At)
	switch {
	case r.Background:
		return []move{p.asAdmission()}
	case l.Kind == report.StepAdmission:
		return []move{{"it were a background scan", r.Set("background", true)}}
	case l.Reads&report.FactOperation != 0 || got != nil && got == r.Written("operation"):
		return each(r.Resource.Operations, p.asOperation)
	case l.Reads&report.FactNamespace != 0:
		return each(otherNamespaces, p.inNamespace)
	case l.Reads&report.FactRoles != 0:
		return append([]move{{"the requester did not hold " + report.Code(l.operands().Found), edit.Remove(got)}}, p.others()...)
	case l.Reads&report.FactRequester != 0 || got == r.Username:
		return p.others()
	case got != nil && got == r.Written("dryRun"):
		return []move{{"it were not a dry run", r.Set("dryRun", false)}}
	}
	return append(each(otherNames[:1], p.named), each(sample.Targets(p.rule.Policy, p.rule.Definition, p.loaded.Cluster.Discovery), p.asResource)...)
}
