package lint

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

var execMetadata = Check{Code: "exec-metadata", Run: findExecMetadata}

func findExecMetadata(p *pass) {
	if !p.isOfConnections() {
		return
	}
	b := p.body()
	lead := "The object of this request is a " + report.Code(b.resources[0].Object.Kind) + ", which has no `metadata`"
	for _, s := range b.sites {
		switch {
		case s.isElement || len(s.path) != 2 || s.path[0] != "metadata":
		case s.form != inPattern:
			p.Warn(s.at, "%s, so a patch there never reaches its parent.", lead)
		case s.name != "namespace": // which Kyverno adds to the object that a pattern sees
			p.Warn(s.at, "%s, so the pattern finds no %s. Test `request.name` in a `deny`, or fetch the parent with an `apiCall`.", lead, report.Code(s.name))
		}
	}
	p.rule.Walk(func(text *yamlnode.Node) {
		if mentions(text, "request.name") || mentions(text, "request.namespace") { // it has the right fallback
			return
		}
		for _, u := range usesIn(text) {
			for _, path := range u.parsed.Paths() {
				if inObject(path) && path[2] == "metadata" {
					p.reportMetadataVariable(lead, u, path)
				}
			}
		}
	})
}

func (p *pass) reportMetadataVariable(lead string, u use, path jmespath.Path) {
	field := path[len(path)-1]
	if len(path) != 4 || field != "name" && field != "namespace" {
		p.Warn(u.at(), "%s, so this is an error or takes its fallback. Fetch the parent with an `apiCall`.", lead)
		return
	}
	meant := "request." + field.(string)
	p.Warn(u.at(), "%s, so this is an error or takes its fallback. Use `%s`.", lead, meant).
		Fix("Write", "`"+meant+"`", u.replace(show.Path(path), meant))
}

// isOfConnections reports whether the body runs only on such requests as `Pod/exec`.
func (p *pass) isOfConnections() bool {
	return every(p.body().resources, func(r *kube.Resource) bool { return slices.Equal(r.Operations, []string{kube.Connect}) })
}
