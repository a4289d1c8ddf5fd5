package lint

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/report"
)

var sharedSubresource = Check{Code: "shared-subresource", Run: findSharedSubresource}

func findSharedSubresource(p *pass) {
	for _, kind := range kindsOf(p.written.filters()...) {
		if len(p.served(kind.Str())) > 0 {
			continue
		}
		carriers := p.carriers(kind.Str())
		if len(carriers) == 0 {
			continue
		}
		choices := []string{carriers[0].Title()}
		if len(carriers) > 1 {
			if i := slices.IndexFunc(carriers, func(r *kube.Resource) bool { return r.Kind == "Deployment" }); i >= 0 {
				choices[0] = carriers[i].Title()
			}
			choices = append(choices, "*/"+carriers[0].SubResource)
		}
		problem := p.Warn(kind.Range(), "%s matches nothing: a subresource is known by its parent's kind, not by its own name or by the object that it carries. Write %s.", report.Code(kind.Str()), schema.Choice(choices))
		for _, choice := range choices {
			p.fixKind(problem, kind, choice)
		}
	}
}

// carriers returns the subresources that a kind names without their parent: `Scale`, `PodExecOptions`, `exec`.
func (p *pass) carriers(text string) []*kube.Resource {
	parsed := kube.ParseKind(text)
	if parsed.SubResource != "" || kube.HasWildcard(parsed.Kind) {
		return nil
	}
	var found []*kube.Resource
	for _, r := range p.cluster.Discovery.All() {
		if r.SubResource != "" && (r.Object != r.GVK && parsed.MatchesKind(r.Object) || text == r.SubResource) {
			found = append(found, r)
		}
	}
	return found
}
