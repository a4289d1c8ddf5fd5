package lint

import (
	"strings"

	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

// longestPatch is the most bytes of a JSON patch that the lints read.
const longestPatch = 32 << 10

// operation is one of a JSON patch.
type operation struct {
	op, path string
	at       report.Range
	// patch is the string that holds it.
	patch *yamlnode.Node
	loop  *yamlnode.Node
}

// jsonPatch adds each operation, and a site for each step of its path and each field of its value.
func (b *body) jsonPatch(written *yamlnode.Node, top site) {
	if written.Str() == "" || len(written.Str()) > longestPatch {
		return
	}
	// Without its variables the text is YAML, and with as many characters for them it keeps its places.
	text := variable.Replace(written.Str(), func(found variable.Match) string { return strings.Repeat("$", found.End-found.Start) })
	top.form = inJSONPatch
	offset := 0
	for _, document := range yamlnode.Read(report.SourcePolicy, text).Objects {
		for _, item := range document.Items() {
			path := item.Get("path").Str()
			found := strings.Index(text[offset:], path)
			if found < 0 || !strings.HasPrefix(path, "/") || len(b.sites) >= mostSites {
				continue
			}
			top.at = written.Span(offset+found, offset+found+len(path))
			offset += found + len(path)
			b.operations = append(b.operations, operation{item.Get("op").Str(), path, top.at, written, top.loop})
			b.follow(path, item.Get("value"), top)
		}
	}
}

func (b *body) follow(path string, value *yamlnode.Node, at site) {
	steps := strings.Split(path[1:], "/")
	for i, step := range steps[:min(len(steps), yamlnode.MaxDepth)] {
		if isIndex(step) || strings.Contains(step, "$") && at.isAlways(kubetype.List) {
			at = at.item()
			continue
		}
		if at.isAlways(kubetype.List) { // the path takes it for a map
			b.sites[len(b.sites)-1].value = yamlnode.Object(step, "")
		}
		at = at.field(step)
		if i == len(steps)-1 {
			at.value = value
		}
		b.sites = append(b.sites, at)
	}
	b.walk(value, at)
}

func isIndex(step string) bool { return step != "" && strings.Trim(step, "-0123456789") == "" }
