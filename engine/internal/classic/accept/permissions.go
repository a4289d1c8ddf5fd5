package accept

import (
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

const (
	codeMissingPermission = "missing-permission"
	codeNotScannable      = "scan-needs-permission"
)

// writtenKind is a kind for which Kyverno checks its permissions. Its variables are not filled in.
type writtenKind struct {
	written *yamlnode.Node
	// kind is the text that Kyverno looks up.
	kind, subResource, namespace, name string
}

// generatedKinds has only the first kind of a `cloneList`. Kyverno: validateAuth in pkg/policy/generate/validate.go.
func generatedKinds(body *yamlnode.Node) (kinds []writtenKind) {
	for _, target := range generated(body) {
		k := writtenKind{written: target, namespace: target.Get("namespace").Str()}
		apiVersion, kind := target.Get("apiVersion").Str(), target.Get("kind").Str()
		if first := target.Get("cloneList", "kinds").Child(0); first != nil {
			k.written = first
			apiVersion, kind = kube.SplitKind(first.Str())
		}
		k.kind, k.subResource = kube.SplitSubResource(kind)
		if k.written == target || !strings.Contains(apiVersion, "*") {
			k.kind = apiVersion + "/" + k.kind
		}
		if !variable.Has(k.kind) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// targetKinds is empty for a rule with a loop. Kyverno: Validate in pkg/policy/mutate/validate.go.
func targetKinds(body *yamlnode.Node) (kinds []writtenKind) {
	for _, target := range body.Get("targets").Items() {
		if kind := target.Get("kind").Str(); !variable.Has(kind) && body.Get("foreach").Len() == 0 {
			parsed := kube.ParseKind(kind)
			kinds = append(kinds, writtenKind{target, target.Get("apiVersion").Str() + "/" + parsed.Kind, parsed.SubResource, target.Get("namespace").Str(), target.Get("name").Str()})
		}
	}
	return kinds
}

// review collects what the controllers lack for one policy.
type review struct {
	*cluster.Cluster
	lacking []cluster.Access
	at      []report.Range
}

func (r *review) ask(by cluster.Controller, k writtenKind, verbs ...string) {
	resource := r.Discovery.Resolve(k.kind)
	if resource == nil {
		return
	}
	path := strings.TrimSuffix(resource.Path()+"/"+k.subResource, "/")
	lacking := r.Lacking(cluster.Access{By: by, Verbs: verbs, Group: resource.Group, Resource: path, Namespace: k.namespace, Name: k.name, IsReview: true})
	if len(lacking.Verbs) > 0 {
		r.lacking = append(r.lacking, lacking)
		r.at = append(r.at, k.written.Nearest("kind").Range())
	}
}

// Permissions returns what the roles of Kyverno's controllers have against a policy that is sound.
// Kyverno: validateActions in pkg/validation/policy/actions.go.
func Permissions(p *policy.Policy, in *cluster.Cluster) []report.Problem {
	writes, scans := review{Cluster: in}, review{Cluster: in}
	for _, written := range p.Rules {
		if in.Settings.SwitchedOff(cluster.Background) == nil {
			writes.askToWrite(written.Node)
		}
		// Kyverno warns of any rule. It matters to an author who has asked for scans.
		if p.Spec.Get("background").BoolOr(false) && written.Type() == policy.Validate && in.Settings.SwitchedOff(cluster.Reports) == nil {
			scans.askToScan(written.Node)
		}
	}
	if writes.lacking == nil && scans.lacking == nil {
		return nil
	}
	c := newChecker(p, nil)
	c.discovery = in.Discovery
	for _, installed := range c.installed {
		c.kinds(installed)
	}
	found := findings{skippedFor: c.skippedFor}
	writes.report(&found, func(denial string, at report.Range) report.Problem {
		return report.Refusal(codeMissingPermission, at, denial, cluster.MoreRoles)
	})
	scans.report(&found, func(denial string, at report.Range) report.Problem {
		return report.Warning(codeNotScannable, at, denial+", so no background scan covers this kind. Add a ClusterRole, or set `background: false`.")
	})
	return found.problems
}

func (r *review) askToWrite(written *yamlnode.Node) {
	for _, k := range targetKinds(written.Get("mutate")) {
		r.ask(cluster.Background, k, "get", "update")
	}
	body := written.Get("generate")
	if body.Len() == 0 {
		return
	}
	for _, k := range generatedKinds(body) {
		if body.Get("synchronize").BoolOr(false) {
			r.ask(cluster.Background, k, "get", "create", "update", "delete")
			r.ask(cluster.Admission, k, "get", "list")
		} else {
			r.ask(cluster.Background, k, "get", "create")
		}
	}
}

// askToScan ends at the first wildcard, as Kyverno does.
func (r *review) askToScan(written *yamlnode.Node) {
	for _, kind := range kindsOf(written.Get("match")) {
		if kube.HasWildcard(kind.Str()) {
			return
		}
		// No role would make a subresource scannable.
		if resource := r.Discovery.Resolve(kind.Str()); resource != nil && resource.SubResource == "" {
			r.ask(cluster.Reports, writtenKind{written: kind, kind: kind.Str()}, cluster.ReadVerbs...)
		}
	}
}

// report gives one problem for a place. They all have the one fix that mends them all.
func (r *review) report(into *findings, word func(denial string, at report.Range) report.Problem) {
	if r.lacking == nil {
		return
	}
	fixes := r.AddRoles(r.Grant(r.lacking...))
	for i, at := range r.at {
		denial := r.lacking[i].Denial()
		if i+1 < len(r.at) && r.at[i+1] == at {
			denial += ", and " + r.lacking[i+1].Denial()
		}
		problem := word(denial, at)
		problem.Fixes = fixes
		problem.Help = "generate.md#" + problem.Code
		into.add(problem.OnClusterIf(true))
	}
}
