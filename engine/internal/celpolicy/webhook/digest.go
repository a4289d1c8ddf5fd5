package webhook

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
)

// Kyverno: groupBySelectors in pkg/controllers/webhook/validating.go.

// tellApart ends the names of one kind's shared webhooks with their digests, if there are several
// groups. kubectl prints that name, and mutating webhooks are called in its order.
func tellApart(byDigest map[string]*group) {
	const shownDigits = 8
	for digest, g := range byDigest {
		for _, hook := range []*Hook{g.fail, g.ignore} {
			if hook != nil && len(byDigest) > 1 {
				hook.Name += "-" + digest[:shownDigits]
			}
		}
	}
}

func digestOf(hook *Hook) string {
	sum := sha256.Sum256([]byte("[" + selectorJSON(hook.NamespaceSelector) + "," + selectorJSON(hook.ObjectSelector) + "]"))
	return hex.EncodeToString(sum[:])
}

// selectorJSON has the fields in the order of the Go type, and none that is empty.
func selectorJSON(selector *yamlnode.Node) string {
	if selector == nil {
		return "null"
	}
	var fields []string
	if labels := selector.Get("matchLabels"); labels.Len() > 0 {
		fields = append(fields, `"matchLabels":`+yamlnode.JSON(labels))
	}
	if expressions := selector.Get("matchExpressions"); expressions.Len() > 0 {
		fields = append(fields, `"matchExpressions":[`+strings.Join(collect.Map(expressions.Items(), requirementJSON), ",")+"]")
	}
	return "{" + strings.Join(fields, ",") + "}"
}

func requirementJSON(requirement *yamlnode.Node) string {
	if requirement.Get("values").Len() == 0 {
		requirement = requirement.Without("values")
	}
	return yamlnode.JSON(requirement)
}
