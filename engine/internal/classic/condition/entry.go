package condition

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// entry is a variable that is loaded when an expression first names it.
type entry struct {
	name string
	// pattern is set for a name that is more than a word: Kyverno reads it as a regular expression.
	pattern string
	// node is nil for `images`.
	node     *yamlnode.Node
	tried    bool
	isLoaded bool
	reads    report.Facts
}

func newEntry(node *yamlnode.Node) *entry {
	e := &entry{name: node.Get("name").Str(), node: node}
	if !isWord(e.name) {
		e.pattern = `(?:\A|\z|[^.0-9A-Za-z])` + e.name + `\b`
	}
	return e
}

func isWord(name string) bool {
	for i := range len(name) {
		if !jmespath.IsWordByte(name[i]) && (name[i] != '-' || i == len(name)-1) {
			return false
		}
	}
	return name != ""
}

// isNamedIn looks at the text alone, so a name inside a quoted string counts, and one after a dot
// does not. Kyverno: NewDeferredLoader in pkg/engine/context/deferred.go.
func (e *entry) isNamedIn(query string, budget *jmespath.Budget) (bool, error) {
	if e.pattern != "" {
		return budget.Regex(e.pattern, query)
	}
	for from := 0; ; from++ {
		offset := strings.Index(query[from:], e.name)
		if offset < 0 {
			return false, budget.SpendBytes(len(query))
		}
		from += offset
		end := from + len(e.name)
		starts := from == 0 || query[from-1] == '_' || (query[from-1] != '.' && !jmespath.IsWordByte(query[from-1]))
		if starts && (end == len(query) || !jmespath.IsWordByte(query[end])) {
			return true, budget.SpendBytes(len(query))
		}
		if err := budget.SpendBytes(len(e.name)); err != nil {
			return false, err
		}
	}
}
