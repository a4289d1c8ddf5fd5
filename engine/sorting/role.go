package sorting

import (
	"path"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/paste"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// role is the text that a document belongs in, as far as the document itself tells.
type role string

const (
	policyRole  = role(report.SourcePolicy)
	requestRole = role(report.SourceRequest)
	clusterRole = role(report.SourceCluster)
	// eitherRole is a resource that can be asked about, and can also be what the cluster knows.
	eitherRole role = "either"
	// toolRole is a file for another tool, which never reaches a cluster.
	toolRole role = "tool"
	// reportRole holds Kyverno's results.
	reportRole role = "report"
	// misplacedRole belongs in another text than the one that its file was given as.
	misplacedRole role = "misplaced"
	// brokenRole is not YAML, and was only found in a folder.
	brokenRole role = "broken"
	noRole     role = ""
)

func (r role) isText() bool { return slices.Contains(report.Sources, report.Source(r)) }

var toolGroups = []string{
	"cli.kyverno.io", "chainsaw.kyverno.io", "kustomize.config.k8s.io", "kuttl.dev", "skaffold", "kind.x-k8s.io", "k3d.io", "eksctl.io", "backstage.io",
	"json.kyverno.io", "envoy.kyverno.io", "authz.kyverno.io",
}

func roleOf(n *yamlnode.Node) role {
	kind := n.Get("kind").Str()
	group, _, _ := strings.Cut(n.Get("apiVersion").Str(), "/")
	switch {
	case cluster.IsForCLI(n):
		return clusterRole
	case slices.Contains(toolGroups, group), kind == "Config" && n.Has("clusters"), kind == "Kustomization" && group == "":
		return toolRole
	case policy.IsMeant(n):
		return policyRole
	case kind == "":
		return roleOfFragment(n)
	case paste.IsReport(n):
		return reportRole
	case cluster.HoldsSettings(n):
		return clusterRole
	case slices.Contains(cluster.Kinds, kind):
		return eitherRole
	}
	return requestRole
}

func roleOfFragment(n *yamlnode.Node) role {
	switch {
	case slices.ContainsFunc(n.Items(), isWholePolicy):
		return policyRole // there, a message says that a list is none
	case isRequest(n), slices.ContainsFunc(n.Items(), isRequest):
		return requestRole
	case policy.IsFragment(n) && !hasOthersRules(n):
		return policyRole
	case cluster.HoldsSettings(n):
		return clusterRole
	}
	return noRole
}

// isWholePolicy is false of a row in a table of kinds, which only names one.
func isWholePolicy(n *yamlnode.Node) bool { return policy.IsMeant(n) && n.Has("apiVersion") }

// hasOthersRules knows Semgrep's rules and the like, which have `match.any` too, by their `id`.
func hasOthersRules(n *yamlnode.Node) bool {
	return slices.ContainsFunc(n.Get("rules").Items(), func(rule *yamlnode.Node) bool { return rule.Has("id") })
}

// IsPolicy reports whether one of the file's documents is a policy, an exception or a fragment that counts.
func (f File) IsPolicy(n *yamlnode.Node) bool {
	return roleOf(n) == policyRole && f.roleOf(n, f.hint(nil)) == policyRole
}

// HasPolicyHeader reports whether a text that is not YAML has the `apiVersion` or the `kind` of a policy.
func HasPolicyHeader(text string) bool { return policyHeader().MatchString(text) }

// isRequest is also true of a manifest that has lost its kind, so that a message says so.
func isRequest(n *yamlnode.Node) bool {
	return n.Get("object").Has("kind") || n.Get("oldObject").Has("kind") || n.Has(request.KeyLogged) || request.IsAuditEvent(n) ||
		slices.Contains(kube.Operations, strings.ToUpper(n.Get("operation").Str())) || n.Has("apiVersion") && n.Has("metadata")
}

// roleOf is the role of one of the file's documents. Hint is what the file as a whole is for.
func (f File) roleOf(n *yamlnode.Node, hint role) role {
	own := roleOf(n)
	switch {
	case f.Stray && own == requestRole && n.Has("kind") && !n.Has("apiVersion") && !n.Has("metadata"):
		return noRole // `kind: pipeline`
	case f.Stray && own == policyRole && policy.IsFragment(n) && !policy.IsMeant(n) && hint != policyRole:
		return noRole
	case own == noRole && (hint == clusterRole || f.Into == report.SourceCluster) && cluster.MayBeValues(n):
		return clusterRole
	case own == noRole && !f.Stray && !f.Placed:
		return hint
	case own == eitherRole && (hint == requestRole || hint == clusterRole):
		return hint
	case f.Placed:
		return placedRole(own, role(f.Into))
	}
	return own
}

// placedRole keeps a document out of a text that its file was not given as. What comes with the
// requests can still tell about the cluster.
func placedRole(own, into role) role {
	switch {
	case own == eitherRole && into == clusterRole:
		return clusterRole
	case into == requestRole && (own == eitherRole || own == clusterRole):
		return own
	case own != into && (own.isText() || own == eitherRole):
		return misplacedRole
	}
	return own
}

var policyHeader = lazy.Regexp(`[\s"'](policies\.)?kyverno\.io/v\d|(?im:^\s*"?kind"?: *"?(ClusterPolicy|PolicyException|\w*(Validat|Mutat|Generat)ing(Admission)?Policy(Binding)?)\b)`)

var requestKey = lazy.Regexp(`\b(apiVersion|metadata|object|oldObject|objectRef)"?:`)

// roleOfBrokenText keeps a file with a mistake in it where its author will look for it.
func (f File) roleOfBrokenText() role {
	switch hint := f.hint(nil); {
	case f.Placed && !f.Stray:
		return role(f.Into)
	case HasPolicyHeader(f.Text) && (!f.Placed || f.Into == report.SourcePolicy):
		return policyRole
	case f.Stray && requestKey().MatchString(f.Text):
		return brokenRole
	case f.Stray:
		return noRole
	case hint != noRole:
		return hint
	case strings.Contains(f.Text, "match:"):
		return policyRole
	}
	return requestRole
}

// hint is the text that the user meant a file for, by its name or by where it was dropped.
func (f File) hint(objects []*yamlnode.Node) role {
	name := path.Base(strings.ReplaceAll(f.Name, `\`, "/"))
	if stem := role(strings.TrimSuffix(name, path.Ext(name))); stem.isText() && !f.Placed {
		return stem
	}
	for _, object := range objects {
		if own := roleOf(object); own != eitherRole && own != noRole {
			return noRole
		}
	}
	return role(f.Into)
}
