package condition

import (
	"maps"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// The variables in Kyverno's CLI. Kyverno: cmd/cli/kubectl-kyverno/store/contextloader.go.

// builtInOfCLI has little of a request. On a DELETE, the CLI takes the namespace from an empty object.
func (v *Variables) builtInOfCLI() map[string]any {
	r := v.request
	known := yamlnode.Object("operation", r.Operation, "namespace", r.Object.Get("metadata", "namespace").Str(), "object", r.Object, "oldObject", r.OldObject)
	values := map[string]any{}
	if v.env.evaluation.Cluster.UserInfo != nil || r.Username != nil {
		known = known.With("userInfo", r.Fields().Get("userInfo")).With("roles", r.Roles).With("clusterRoles", r.ClusterRoles)
		values["serviceAccountNamespace"], values["serviceAccountName"] = serviceAccount(r.Username.Str())
	}
	values["request"] = asFloats(known.Value())
	return values
}

// addAllGiven makes a variable of every value, whether or not the rule has a context entry for it.
func (s *Scope) addAllGiven() {
	var given *yamlnode.Node
	for _, field := range s.env.evaluation.Cluster.GivenInCLI(s.asker()) {
		if path := cluster.KeyPath(field.Name); path != nil && len(path) <= jmespath.MaxDepth {
			given = yamlnode.Merge(given, yamlnode.Nested(path, field.Value))
		}
	}
	for _, variable := range given.Fields() {
		value := variable.Value
		origin := value
		if variable.Name == "request" {
			value = s.request.WithoutOwn(value)
			if !s.request.Is(kube.Delete) && s.hasNoValueOfRule("request") { // the object has those, and may have changed since
				value = value.Without("object")
			}
			origin = yamlnode.Merge(s.request.Fields(), value)
		}
		s.budget.Allow(value.Size())
		s.setOrigin(variable.Name, origin)
		s.root[variable.Name] = merged(s.root[variable.Name], asFloats(value.Value()))
	}
}

func (s *Scope) hasNoValueOfRule(variable string) bool {
	c, to := s.env.evaluation.Cluster, s.asker()
	ofRule := c.GivenBuiltIns(to).Get(variable)
	to.Rule = ""
	return yamlnode.Compare(ofRule, c.GivenBuiltIns(to).Get(variable)) == nil
}

// loadInCLI loads an entry that is no `variable`. Most are left to the values.
func (s *Scope) loadInCLI(e *entry, query string, step *report.Step) error {
	c := s.env.evaluation.Cluster
	switch {
	case e.node.Has("configMap") && c.HasClusterResources():
		return s.loadConfigMap(e, step)
	case e.node.Has("globalReference") && c.MocksGlobalEntries():
		return s.loadGlobalEntry(e, query, step)
	case e.node.Has("apiCall", "service") && c.HasClusterResources():
		return s.needOutsideData(e, query, step)
	case e.node.Has("apiCall") && c.HasClusterResources():
		return s.loadAPICall(e, query, step)
	}
	given := s.givenValues(e.name)
	if _, isGiven := s.root[e.name]; isGiven || len(given) > 0 {
		for _, key := range slices.Sorted(maps.Keys(given)) {
			step.Got.At = given[key].HeadRange()
		}
		s.loaded(e, ", as given in `Values`", step)
		return nil
	}
	step.Text = "Kyverno's CLI does not load the context entry " + report.Code(e.name) + ", and no value is given for it"
	step.Notes = []report.Note{s.addValues(e, query, step.Want.At)}
	return nil
}

// callMocks is what the CLI does with a list of entries as soon as a test mocks any call. It
// resolves every `apiCall` at once, before it knows the list's other entries.
func (s *Scope) callMocks(context *yamlnode.Node) (rest []*yamlnode.Node, failure *report.Step) {
	for _, node := range context.Items() {
		isMocked := false
		if node.Has("apiCall") {
			var err error
			step := report.Step{Kind: report.StepContext}
			if isMocked, err = s.loadMockedCall(newEntry(node), &step); err != nil {
				return nil, new(failed(step, node.Nearest("name"), entryError{node.Get("name").Str(), err}))
			}
		}
		if !isMocked {
			rest = append(rest, node)
		}
	}
	return rest, nil
}

// oneNamespace is a path that the CLI's fake cluster takes for a list with no resource.
// Kyverno: rawAbsPathForFakeClient in pkg/clients/dclient/client.go.
var oneNamespace = lazy.Regexp(`^/api/v1/namespaces/[^/]*$`)
