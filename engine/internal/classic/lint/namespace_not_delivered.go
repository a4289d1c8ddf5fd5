package lint

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/report"
)

var namespaceNotDelivered = Check{Code: "namespace-not-delivered", Run: findNamespaceNotDelivered}

func findNamespaceNotDelivered(p *pass) {
	for _, matched := range p.written.matched {
		for _, list := range matched.region.With(region.Namespaces) {
			for _, namespace := range list.Node.Items() {
				if kube.HasWildcard(namespace.Str()) {
					continue
				}
				if used := p.stoppingPart(matched, region.OneOf(region.Namespaces, namespace, namespace.Str())); used != nil {
					p.sayUndelivered(used)(namespace.Range(), "No request in %s reaches this rule: %s", report.Code(namespace.Str()), used)
				}
			}
		}
	}
}

// stoppingPart returns what stops the requests with one value of a list because of that value,
// unless the rule gets none at all, which never-delivered says.
func (p *pass) stoppingPart(matched part, value region.Constraint) stops {
	if !p.spec.Get("admission").BoolOr(true) {
		return nil
	}
	there := append(matched.region.Premise(), value)
	used := slices.DeleteFunc(p.stopping(there), func(s stop) bool { return s.subject != value.Subject })
	if len(used) == 0 || p.conflictIn(there) != nil || p.stoppedBy() != nil {
		return nil
	}
	return used
}
