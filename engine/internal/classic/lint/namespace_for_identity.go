package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var namespaceForIdentity = Check{Code: "namespace-for-identity", Run: findNamespaceForIdentity}

// deployers are the usual namespaces of tools whose work is to write to other namespaces.
var deployers = []string{
	"argocd", "argo-cd", "openshift-gitops", "flux-system", "cattle-fleet-system", "spinnaker", "jenkins", "gitlab-runner", "tekton-pipelines", "ci", "cicd", "ci-cd",
}

func findNamespaceForIdentity(p *pass) {
	const difference = "`namespaces` is where the object is, not who sends it"
	for _, filter := range p.written.filters() {
		for _, namespace := range filter.Get("resources", "namespaces").Items() {
			if strings.ContainsAny(namespace.Str(), ":@") && !strings.Contains(namespace.Str(), "{{") {
				p.Warn(namespace.Range(), "%s looks like a requester and can be the name of no namespace, so it never fits: %s. List it under `subjects`.", report.Code(namespace.Str()), difference)
			}
		}
	}
	excluded := filtersOf(p.written.excluded...)
	if slices.ContainsFunc(excluded, func(filter *yamlnode.Node) bool { return len(policy.Identities(filter)) > 0 }) {
		return // the author knows both
	}
	// A tool's own kinds do live in its namespace.
	if !slices.ContainsFunc(kindsOf(filtersOf(p.written.matched...)...), func(kind *yamlnode.Node) bool { return slices.ContainsFunc(p.served(kind.Str()), isBuiltIn) }) {
		return
	}
	for _, filter := range excluded {
		namespaces := filter.Get("resources", "namespaces")
		// Among the namespaces of the system and of add-ons, it is plainly meant as a place.
		if slices.ContainsFunc(namespaces.Strings(), func(name string) bool { return !slices.Contains(deployers, name) }) {
			continue
		}
		for _, namespace := range namespaces.Items() {
			p.Advise(namespace.Range(), "This spares the objects in %s, and not what a tool that runs there creates elsewhere: %s. To spare the tool, exclude its ServiceAccount under `subjects`.",
				report.Code(namespace.Str()), difference)
		}
	}
}
