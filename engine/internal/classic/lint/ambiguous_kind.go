package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/advice/lint"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/report"
)

var ambiguousKind = Check{Code: "ambiguous-kind", Run: findAmbiguousKind}

// namesakes are the API groups in which well-known projects use the same name for different kinds.
var namesakes = map[string][]string{
	"NetworkPolicy": {"networking.k8s.io", "crd.projectcalico.org", "crd.antrea.io"},
	"Gateway":       {"gateway.networking.k8s.io", "networking.istio.io"},
	"Certificate":   {"cert-manager.io", "networking.internal.knative.dev"},
	"Application":   {"argoproj.io", "core.oam.dev"},
	"Cluster":       {"cluster.x-k8s.io", "postgresql.cnpg.io", "management.cattle.io"},
	"Backup":        {"velero.io", "postgresql.cnpg.io", "longhorn.io"},
	"Route":         {"route.openshift.io", "serving.knative.dev"},
	"Subscription":  {"operators.coreos.com", "messaging.knative.dev"},
	"Provider":      {"pkg.crossplane.io", "notification.toolkit.fluxcd.io"},
}

func findAmbiguousKind(p *pass) {
	for _, kind := range kindsOf(p.written.filters()...) {
		text := kind.Str()
		var groups, spellings []string
		for _, r := range p.cluster.Discovery.Named(text) {
			// A custom group has a dot. Any other that is not built in comes from a request's mistake.
			exists := strings.Contains(r.Group, ".") || isBuiltIn(r)
			if exists && !slices.Contains(groups, r.Group) {
				groups = append(groups, r.Group)
				spellings = append(spellings, inGroup(r))
			}
		}
		var problem *lint.Finding
		switch {
		case text == "Event" && len(groups) == 2: // two views of the same objects
			continue
		case len(groups) > 1 && every(p.cluster.Discovery.Named(text), isBuiltIn): // Kyverno's own, in its two dialects
			problem = p.Advise(kind.Range(), "%s matches in %s, whose fields differ. If you mean only one, write %s.", report.Code(text), report.Join(schema.Quoted(groups), "and"), schema.Choice(spellings))
		case len(groups) > 1:
			problem = p.Warn(kind.Range(), "%s matches a different kind in each of %d API groups here. Name the one that you mean: %s.", report.Code(text), len(groups), schema.Choice(spellings))
		case namesakes[text] != nil:
			problem = p.Advise(kind.Range(), "%s matches in every API group that has a kind of that name, as %s do. Name the one that you mean, as `group/version/%s`.",
				report.Code(text), report.Join(schema.Quoted(namesakes[text]), "and"), text)
		default:
			continue
		}
		for _, spelt := range spellings {
			problem.Fix("Write", report.Code(spelt), edit.Replace(kind, spelt))
		}
	}
}

// inGroup spells a kind so that no other group's fits. `v1/Service` would fit any group's v1.
func inGroup(r *kube.Resource) string { return r.Group + "/" + r.Version + "/" + r.Kind }
