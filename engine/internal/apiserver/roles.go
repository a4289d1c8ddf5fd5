package apiserver

import (
	_ "embed"
	"strings"
	"sync"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
)

//go:embed bindings.txt
var bindingTable string

// builtInBindings holds the roles of each subject: "Group system:masters" has "ClusterRole cluster-admin".
var builtInBindings = sync.OnceValue(func() map[string][]string {
	bindings := map[string][]string{}
	for line := range strings.Lines(bindingTable) {
		if subject, role, isBinding := strings.Cut(strings.TrimSpace(line), "\t"); isBinding {
			bindings[subject] = append(bindings[subject], role)
		}
	}
	return bindings
})

// WithBuiltInRoles adds what Kyverno finds in the bindings of every cluster.
func WithBuiltInRoles(r *request.Request) *request.Request {
	if r.Background {
		return r
	}
	return r.WithRoles(BuiltInRoles(r.Username.Str(), r.Groups.Strings()))
}

// BuiltInRoles lists what the bindings of every cluster give a requester.
func BuiltInRoles(username string, groups []string) (roles, clusterRoles []*yamlnode.Node) {
	subjects := []string{"User " + username}
	for _, group := range groups {
		subjects = append(subjects, "Group "+group)
	}
	held := map[string][]*yamlnode.Node{}
	for _, subject := range subjects {
		for _, role := range builtInBindings()[subject] {
			kind, name, _ := strings.Cut(role, " ")
			held[kind] = append(held[kind], yamlnode.From(name))
		}
	}
	return held["Role"], held["ClusterRole"]
}
