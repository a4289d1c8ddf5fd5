package mutated

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// These end a runaway that goes from rule to rule, each of which has a budget of its own. The API
// server takes 3 MiB in one request.
const (
	largestObject = 4 << 20
	mostLevels    = 200
	mostPatchedIn = 20_000
)

// PastLimit returns a clause about the patch that has made an object unwieldy, or "".
func PastLimit(before, after *yamlnode.Node) string {
	if after == before {
		return ""
	}
	if size := after.Size(); size > largestObject && size > before.Size() {
		return "it makes the object larger than 4 MiB"
	}
	if isDeeperThan(mostLevels, after) {
		return "it gives the object more than 200 levels"
	}
	patchedIn := 0
	after.Walk(func(n *yamlnode.Node) {
		if n.Source() == report.SourcePolicy {
			patchedIn++
		}
	})
	if patchedIn > mostPatchedIn {
		return "mutations have then written more than 20,000 of the object's values"
	}
	return ""
}

func isDeeperThan(levels int, n *yamlnode.Node) bool {
	for _, item := range n.Items() {
		if levels == 0 || isDeeperThan(levels-1, item) {
			return true
		}
	}
	for _, field := range n.Fields() {
		if levels == 0 || isDeeperThan(levels-1, field.Value) {
			return true
		}
	}
	return false
}
