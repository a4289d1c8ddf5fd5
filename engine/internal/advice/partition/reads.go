package partition

import (
	"regexp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// read is a part of the request that a JMESPath expression looks at. Through a list it takes the first item.
type read struct {
	path []any
	// filters make that item one that the expression keeps.
	filters []report.Change
}

var (
	chain = lazy.Regexp(`\b(request|serviceAccountName|serviceAccountNamespace)\b((?:\.\w+|\."[^"]*"|\.?\[(?:[^\[\]]|\[[^\[\]]*\])*\])*)`)
	link  = lazy.Regexp(`\.(\w+)|\."([^"]*)"|\.\[ *(\w+)[^\]]*\]|\[((?:[^\[\]]|\[[^\[\]]*\])*)\]`)
	// A filter's tests: `name == 'app'`, `contains(image, 'x')`, and `hostPath` alone.
	filterTest = lazy.Regexp("([A-Za-z][\\w.]*) *(?:(?:==|,) *('[^']*'|`[^`]*`)|$)")
)

// readsOf finds paths by their spelling. It need not be exact, because each change is confirmed by an evaluation.
func readsOf(text string) (reads []read) {
	for _, found := range chain().FindAllStringSubmatch(text, -1) {
		var r read
		if found[1] != "request" {
			r.path = []any{found[1]}
		}
		isChoice := false
		for _, step := range link().FindAllStringSubmatch(found[2], -1) {
			key := step[1] + step[2] + step[3]
			if key != "" {
				r.path = append(r.path, key)
			} else if _, isItem := r.last().(int); !isItem || isChoice {
				r.path = append(r.path, 0)
			}
			isChoice = step[3] != ""
			if filter, isFilter := strings.CutPrefix(step[4], "?"); isFilter {
				reads = append(reads, r.filterBy(strings.TrimSpace(filter))...)
			}
		}
		if len(r.path) > 0 {
			reads = append(reads, r)
		}
	}
	return reads
}

func (r *read) last() any {
	if len(r.path) == 0 {
		return nil
	}
	return r.path[len(r.path)-1]
}

// filterBy adds what a filter asks of the item. It returns the item's fields that the filter reads.
func (r *read) filterBy(filter string) (reads []read) {
	for _, test := range filterTest().FindAllStringSubmatch(filter, -1) {
		path := slices.Clone(r.path)
		for key := range strings.SplitSeq(test[1], ".") {
			path = append(path, key)
		}
		reads = append(reads, read{path, slices.Clip(r.filters)})
		for _, value := range literalsOf(test[2]) {
			r.filters = append(slices.Clip(r.filters), report.Change{Path: path, Value: value})
		}
	}
	return reads
}

// longestExpansion keeps variables that use each other many times from filling the memory.
const longestExpansion = 4 << 10

// withVariables writes out the context's variables that are expressions over the request.
func withVariables(text string, context *yamlnode.Node) string {
	for _, entry := range slices.Backward(context.Items()) {
		name := entry.Get("name").Str()
		definition := entry.Get("variable", "jmesPath").Str()
		if value := strings.TrimSpace(textOf(entry.Get("variable", "value"))); value != "" {
			definition = strings.Trim(value, "{} ") + " " + definition
		}
		if definition != "" && strings.Contains(text, name) && len(text)+len(definition) < longestExpansion {
			use := regexp.MustCompile(`(^|[^\w.'"])` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `\b`)
			text = use.ReplaceAllLiteralString(text, " "+strings.TrimSpace(definition))
		}
	}
	return text
}
