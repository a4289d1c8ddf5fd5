package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
)

var identityAndPods = Check{Code: "identity-and-pods", Run: findIdentityAndPods}

func findIdentityAndPods(p *pass) {
	if !p.matchesNewPods() {
		return
	}
	lists := collect.FlatMap(filtersOf(p.written.excluded...), policy.Identities)
	if len(lists) > 0 && !slices.ContainsFunc(collect.FlatMap(lists, (*yamlnode.Node).Items), mayBeController) {
		p.Advise(lists[0].HeadRange(), "A controller, not the excluded requester, creates the Pods of a Deployment or a Job, so the rule still applies to those Pods. To spare them too, exclude their namespace or a label.")
	}
}

func mayBeController(identity *yamlnode.Node) bool {
	text := yamlnode.Inline(identity)
	return strings.Contains(text, "kube-system") || strings.Contains(text, "controller") || members[identity.Get("name").Str()] != ""
}
