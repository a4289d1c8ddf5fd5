package partition

import (
	"slices"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/apiserver"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

const anonymous, unauthenticated = "system:anonymous", "system:unauthenticated"

// set changes groups or roles until they meet the demands.
func (d demands) set(values []string) ([]string, bool) {
	values = slices.DeleteFunc(slices.Clone(values), d.forbid)
	for _, patterns := range d.wanted() {
		if hasMatch(patterns, values) {
			continue
		}
		value, found := find(nil, [][]string{patterns}, func(value string) bool { return value != "" && !d.forbid(value) })
		if !found {
			return nil, false
		}
		values = slices.Insert(values, 0, value)
	}
	return values, true
}

func (s solver) requester(r *sample.Request, literals []literal) bool {
	names, groups := s.on(report.FieldUsername, literals), s.on(report.FieldGroup, literals)
	roles, clusterRoles := s.on(report.FieldRole, literals), s.on(report.FieldClusterRole, literals)
	usual := []string{s.start.Username, request.DefaultUser, "bob", "carol", anonymous}
	for _, patterns := range groups.wanted() {
		if !hasMatch(patterns, groupsOf(s.start.Requester)) {
			usual = slices.Insert(usual, 0, sample.Member(instance(patterns[0])).Username)
		}
	}
	_, found := find(usual, names.wanted(), func(name string) bool {
		if name == "" || !names.take(name) {
			return false
		}
		who := sample.Requester{Username: name}
		switch name {
		case s.start.Username:
			who = s.start.Requester
		case anonymous:
			who.Groups = []string{unauthenticated}
		}
		held, hasGroups := groups.set(groupsOf(who))
		// The API server gives a ServiceAccount and a node their groups, always.
		given := kube.DefaultGroups(name)
		if !hasGroups || len(given) > 1 && slices.ContainsFunc(given, groups.forbid) {
			return false
		}
		if len(held) == 0 {
			held = []string{unauthenticated}
		}
		if !slices.Equal(held, groupsOf(who)) {
			who.Groups = held
		}
		bound, boundInCluster := s.cluster.Roles(name, held, r.Namespace)
		builtIn, builtInCluster := apiserver.BuiltInRoles(name, held)
		var hasRoles, hasClusterRoles bool
		who.Roles, hasRoles = roles.beside(slices.Concat(bound, builtIn), who.Roles)
		who.ClusterRoles, hasClusterRoles = clusterRoles.beside(slices.Concat(boundInCluster, builtInCluster), who.ClusterRoles)
		r.Requester = who
		return hasRoles && hasClusterRoles && !slices.ContainsFunc(held, groups.forbid)
	})
	return found
}

// beside is set for roles, of which those from bindings cannot be taken away.
func (d demands) beside(bound []*yamlnode.Node, written []string) ([]string, bool) {
	if slices.ContainsFunc(bound, func(role *yamlnode.Node) bool { return d.forbid(role.Str()) }) {
		return nil, false
	}
	unmet := slices.DeleteFunc(slices.Clone(d), func(l literal) bool { return l.holds && hasMatch(l.Values, yamlnode.From(bound).Strings()) })
	return unmet.set(written)
}

func groupsOf(who sample.Requester) []string {
	if len(who.Groups) > 0 {
		return who.Groups
	}
	return kube.DefaultGroups(who.Username)
}
