package lint

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
)

var identityAndPods = Check{Code: "identity-and-pods", Run: findIdentityAndPods}

func findIdentityAndPods(p *pass) {
	if !p.matchesNewPods() {
		return
	}
	var first *yamlnode.Node
	for _, filter := range filtersOf(p.written.excluded...) {
		for _, list := range policy.Identities(filter) {
			if slices.ContainsFunc(list.Items(), mayBeController) {
				return
			}
			first = cmp.Or(first, list)
		}
	}
	if first != nil {
		p.Advise(first.HeadRange(), "A controller, not the excluded requester, creates the Pods of a Deployment or a Job, so the rule still applies to those Pods. To spare them too, exclude their namespace or a label.")
	}
}

func mayBeController(identity *yamlnode.Node) bool {
	text := yamlnode.Inline(identity)
	return strings.Contains(text, "kube-system") || strings.Contains(text, "controller") || members[identity.Get("name").Str()] != ""
}
