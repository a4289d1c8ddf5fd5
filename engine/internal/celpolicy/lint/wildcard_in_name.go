package lint

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/report"
)

var wildcardInName = check{Code: "cel-wildcard-in-name", Run: findWildcardInName}

func findWildcardInName(p *pass) {
	for _, rule := range p.resourceRules() {
		for _, name := range rule.Get("resourceNames").Items() {
			if kube.HasWildcard(name.Str()) {
				p.Warn(name.Range(), "`resourceNames` takes no wildcards, so %s matches no object. Test the name in `matchConditions` instead, as in `request.name.startsWith('web-')`.", report.Code(name.Str()))
			}
		}
	}
}
