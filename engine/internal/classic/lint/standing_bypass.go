package lint

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var standingBypass = Check{Code: "standing-bypass", Run: findStandingBypass}

// members says who is in the groups and ClusterRoles that are given out widely.
var members = map[string]string{
	"system:authenticated":   "everyone who can sign in",
	"system:unauthenticated": "everyone who has not signed in",
	"system:serviceaccounts": "every ServiceAccount in the cluster",
	"system:masters":         "everyone with an administrator's credentials",
}

var broadClusterRoles = []string{"admin", "edit", "view", "system:basic-user", "system:discovery", "system:public-info-viewer"}

var controlPlane = []string{
	"cluster-admin", "system:masters", "system:nodes", "system:node:*", "system:kube-*", accountPrefix + "kube-system:*", groupPrefix + "kube-system",
}

func findStandingBypass(p *pass) {
	const remedy = "Keep it to a short list of named ServiceAccounts, or exclude a namespace instead."
	if p.isTriggered() {
		return // it guards nothing
	}
	for _, excluded := range p.written.excluded {
		reach := "in every namespace"
		if len(excluded.region.With(region.Namespaces)) > 0 || len(excluded.region.With(region.NamespaceSelector)) > 0 || p.namespace != "" {
			reach = "wherever this entry holds"
		}
		lists := collect.FlatMap(excluded.filters, policy.Identities)
		if len(lists) == 0 || slices.ContainsFunc(lists, func(list *yamlnode.Node) bool { return every(list.Items(), runsTheCluster) }) {
			continue
		}
		switch {
		// The lists must all hold, so one narrow list makes the whole narrow.
		case every(lists, func(list *yamlnode.Node) bool { item, _ := broadest(list); return item != nil }):
			item, who := broadest(lists[0])
			p.Warn(item.Range(), "%s stands for %s, who can then go around the rule %s and leave no record. %s", report.Code(item.Str()), who, reach, remedy)
		case len(lists) == 1 && every(lists[0].Items(), isServiceAccount):
			p.Advise(lists[0].HeadRange(), "Whoever can create a Pod in the namespace of one of these ServiceAccounts can act as it, and so go around the rule %s with no record. Keep that right to a few.", reach)
		default:
			who := "can act as one of these `subjects`"
			if name := lists[0].Key().Str(); name != region.Subjects {
				who = "is ever bound to one of these `" + name + "`"
			}
			p.Advise(lists[0].HeadRange(), "Whoever %s goes around the rule %s, at any time and with no record. %s", who, reach, remedy)
		}
	}
}

// runsTheCluster reports whether an identity is an administrator or the control plane, which no rule holds back.
func runsTheCluster(identity *yamlnode.Node) bool {
	name := cmp.Or(identity.Str(), identity.Get("name").Str())
	if identity.Get("kind").Str() == "ServiceAccount" {
		name = accountPrefix + identity.Get("namespace").Str() + ":" + name
	}
	return kube.FirstMatch(controlPlane, name) >= 0
}

func isServiceAccount(identity *yamlnode.Node) bool {
	return identity.Get("kind").Str() == "ServiceAccount" || strings.HasPrefix(identity.Get("name").Str(), accountPrefix)
}

// broadest returns the first name in a list of identities that stands for many, and who they are.
func broadest(list *yamlnode.Node) (name *yamlnode.Node, who string) {
	for _, item := range list.Items() {
		name, kind := item.Get("name"), item.Get("kind").Str()
		namespace, ofNamespace := strings.CutPrefix(name.Str(), groupPrefix)
		switch {
		case runsTheCluster(item):
		case list.Key().Str() == "clusterRoles" && slices.Contains(broadClusterRoles, item.Str()):
			return item, "everyone who is bound to that ClusterRole in any namespace"
		case kind == "Group" && members[name.Str()] != "":
			return name, members[name.Str()]
		case kind == "Group" && ofNamespace:
			return name, "every ServiceAccount in " + report.Code(namespace)
		case kube.HasWildcard(name.Str()):
			return name, "everyone whose name fits it"
		case kind == "ServiceAccount" && kube.HasWildcard(item.Get("namespace").Str()):
			return item.Get("namespace"), "everyone who can create a ServiceAccount of that name"
		}
	}
	return nil, ""
}
