package lint

import "whymatch/engine/internal/input/policy"

var identitiesAnded = Check{Code: "identities-anded", Run: findIdentitiesAnded}

func findIdentitiesAnded(p *pass) {
	for _, filter := range p.written.filters() {
		if lists := policy.Identities(filter); len(lists) > 1 {
			p.Advise(lists[1].HeadRange(), "In one entry `%s` and `%s` must both hold, so a requester who fits only one of them does not count. For either, give each its own entry under `any`.",
				lists[0].Key().Str(), lists[1].Key().Str())
		}
	}
}
