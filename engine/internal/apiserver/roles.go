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

func withBuiltInRoles(r *request.Request) *request.Request {
	if r.Background {
		return r
	}
	subjects := []string{"User " + r.Username.Str()}
	for _, group := range r.Groups.Strings() {
		subjects = append(subjects, "Group "+group)
	}
	held := map[string][]*yamlnode.Node{}
	for _, subject := range subjects {
		for _, role := range builtInBindings()[subject] {
			kind, name, _ := strings.Cut(role, " ")
			held[kind] = append(held[kind], yamlnode.From(name))
		}
	}
	return r.WithRoles(held["Role"], held["ClusterRole"])
}
