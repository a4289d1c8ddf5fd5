package classic

import (
	"whymatch/engine/internal/classic/body"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
)

// addImageStakes is for a verifyImages rule. Kyverno: NewMutateImageHandler in pkg/engine/handlers/mutation.
func (l *logic) addImageStakes(stakes *rule.Stakes, s *rule.State) {
	node := l.definition.Node
	scope := viewOf(s).variables.Scope(condition.Rule{ImageExtractors: node.Get("imageExtractors")})
	images, err := scope.Images()
	fits, getsDigest := body.Selects(node.Get("verifyImages"), images)
	// Without an image that fits, Kyverno does not even evaluate the preconditions.
	isFault := err != nil && node.Has("imageExtractors")
	if !fits && !isFault && !s.Request.LacksObject {
		stakes.Error = rule.Reported
	}
	stakes.AddsDigest = getsDigest
	stakes.ViolationWebhook = l.webhooks.HookOf(l.Policy, false)
}

// hasImageThatFits is also true if the images cannot be read, since Kyverno then has an error to record.
func hasImageThatFits(s *rule.State, r *policy.Rule) bool {
	images, err := viewOf(s).variables.Scope(condition.Rule{ImageExtractors: r.Node.Get("imageExtractors")}).Images()
	fits, _ := body.Selects(r.Node.Get("verifyImages"), images)
	return fits || err != nil
}
