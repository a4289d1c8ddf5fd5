package lint

import (
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/report"
)

var identityForNamespace = Check{Code: "identity-for-namespace", Run: findIdentityForNamespace}

// A subject that names a namespace and nobody in it may have been meant as the namespace.
func findIdentityForNamespace(p *pass) {
	for _, excluded := range p.written.excluded {
		if len(excluded.region.With(region.Namespaces)) > 0 {
			continue
		}
		for _, subjects := range excluded.region.With(region.Subjects) {
			for i, subject := range subjects.Values {
				namespace, found := strings.CutPrefix(subject[1], groupPrefix)
				if rest, isAccount := strings.CutPrefix(subject[1], accountPrefix); isAccount {
					namespace, found = strings.CutSuffix(rest, ":*")
				}
				if found && kube.IsDNSLabel(namespace) && namespace != "kube-system" { // whose accounts are the controllers
					p.Advise(subjects.Node.Items()[i].HeadRange(),
						"This spares what the ServiceAccounts of %s send to any namespace, and not what others put in that one. To spare the objects there, list it under `resources.namespaces`.", report.Code(namespace))
				}
			}
		}
	}
}
