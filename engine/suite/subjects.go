package suite

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// subject is what an expectation can be about: a resource, a target that has been changed, or a payload.
type subject struct {
	Resource
	// request is -1 for all but a resource.
	request int
	// changes are those of a target.
	changes []targetChange
}

// targetChange is a target as one rule has left it, for one resource.
type targetChange struct {
	request, rule int
	object        *yamlnode.Node
	reason        string
}

func (s subject) isPayload() bool { return s.Kind == "" }

func (j *judge) allSubjects() (all []subject) {
	for i, r := range j.rehearsal.Requests {
		all = append(all, subject{Resource: document{node: r.WrittenSubject()}.resource(), request: i})
	}
	for _, d := range j.targets {
		target := subject{Resource: d.resource(), request: -1}
		target.changes = j.changesOf(target.Resource)
		isListed := func(s subject) bool { return s.request < 0 && s.Resource == target.Resource }
		if len(target.changes) > 0 && !slices.ContainsFunc(all, isListed) {
			all = append(all, target)
		}
	}
	for _, field := range []string{"jsonPayload", "jsonPayloads", "httpPayloads", "envoyPayloads"} {
		for _, file := range append(j.node.Get(field).Strings(), j.node.Get(field).Str()) {
			if file != "" {
				all = append(all, subject{Resource: Resource{Name: beside("", file)}, request: -1})
			}
		}
	}
	return all
}

// changesOf has, of each policy and each resource, the first rule that has changed the target.
func (j *judge) changesOf(target Resource) (changes []targetChange) {
	rules := j.rehearsal.Rules
	for request, records := range j.rehearsal.Records {
		for i, record := range records {
			for _, changed := range record.Targets {
				last := len(changes) - 1
				isSecond := last >= 0 && changes[last].request == request && rules[changes[last].rule].Document == rules[i].Document
				if changed.Status == report.StatusPass && resourceOf(changed.Object) == target && !isSecond {
					changes = append(changes, targetChange{request, i, changed.Object, changed.Reason})
				}
			}
		}
	}
	return changes
}

// chosen is a subject, and the place that asks for it.
type chosen struct {
	subject
	at Place
}

// subjectsOf finds what an expectation names. Its `kind` does not count, and `resourceSpecs` count
// only beside `resources`. Kyverno: printTestResult in cmd/cli/kubectl-kyverno/commands/test/output.go.
func (j *judge) subjectsOf(x expectation) (found []chosen, isUnnamed bool) {
	var missing []*yamlnode.Node
	choose := func(written *yamlnode.Node, isMeant func(Resource) bool) {
		before := len(found)
		for _, s := range j.subjects {
			if isMeant(s.Resource) {
				found = append(found, chosen{s, j.placeOf(written)})
			}
		}
		if len(found) == before {
			missing = append(missing, written)
		}
	}
	for _, name := range x.names {
		written := x.node.Get("resources").Child(slices.Index(x.node.Get("resources").Strings(), name))
		if written == nil {
			written = x.node.Derive(name)
		}
		choose(written, func(r Resource) bool { return isNamed(r, name) })
	}
	for _, spec := range x.node.Get("resourceSpecs").Items() {
		if x.names != nil || x.node.Has("resources") {
			choose(spec, func(r Resource) bool { return isSpecified(r, spec) })
		} else {
			j.warn(j.placeOf(spec), "`kyverno test` reads `resourceSpecs` only beside `resources`, so it holds this expectation against every resource.")
		}
	}
	consequence := "passes over it"
	if len(found) == 0 {
		consequence = "holds the expectation against every resource instead"
		for _, s := range j.subjects {
			found = append(found, chosen{s, j.placeOf(x.node)})
		}
		isUnnamed = len(missing) > 0
	}
	for _, written := range missing {
		name := written.Str() + written.Get("name").Str()
		j.warn(j.placeOf(written), "The test has no resource and no changed target "+report.Code(name)+", so `kyverno test` "+consequence+".")
	}
	if len(found) == 0 {
		j.warn(j.placeOf(x.node), "The test has no resources, so this expectation is not checked.")
	}
	return found, isUnnamed
}

func isNamed(r Resource, name string) bool {
	return name == r.Name && (r.Kind == "" || !strings.Contains(name, "/")) || name == r.Namespace+"/"+r.Name
}

func isSpecified(r Resource, spec *yamlnode.Node) bool {
	version := kube.GVK{Group: spec.Get("group").Str(), Version: spec.Get("version").Str()}.APIVersion()
	return r.APIVersion == version && r.Namespace == spec.Get("namespace").Str() && r.Name == spec.Get("name").Str()
}
