package assist

import (
	"embed"
	"strings"
	"sync"

	"whymatch/engine/internal/base/yamlnode"
)

//go:embed vocabulary/*.yaml
var vocabularyFiles embed.FS

// table is one file of the vocabulary, read when it is first needed.
type table func() *yamlnode.Node

func tableOf(name string) table {
	return sync.OnceValue(func() *yamlnode.Node {
		text, _ := vocabularyFiles.ReadFile("vocabulary/" + name + ".yaml") // a test reads each
		return yamlnode.Read("", string(text)).Objects[0]
	})
}

var (
	policyFields      = tableOf("policy-fields")
	requestFields     = tableOf("request-fields")
	fieldValues       = tableOf("values")
	variables         = tableOf("variables")
	jmesPathFunctions = tableOf("jmespath")
	celFunctions      = tableOf("cel")
	overlays          = tableOf("overlays")
	policyTemplates   = tableOf("policy-templates")
	templates         = tableOf("templates")
)

// at returns the entry that is named by the longest end of a path, as "resources.kinds" or "kinds".
func (t table) at(path []string) *yamlnode.Node {
	for i := range path {
		if entry := t().Get(strings.Join(path[i:], ".")); entry != nil {
			return entry
		}
	}
	return nil
}
