package lint

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"whymatch/docs"
	"whymatch/engine/report"
)

var (
	codeHeading = regexp.MustCompile(`(?m)^### ([a-z][a-z0-9-]*)\n((?:[^#\n].*\n|\n)*)`)
	codeTable   = regexp.MustCompile(`(?m)^\| code \|(.*)\|\n.*\n((?:\|.*\n)*)`)
	quotedCode  = regexp.MustCompile("`([a-z0-9-]+)`")
	pageLink    = regexp.MustCompile(`\[([^\[\]]+)\]\([\w./#-]+\)`)
)

// manual has what the docs say of each code, as Markdown. A heading wins over a row of a table.
var manual = sync.OnceValue(func() map[string]string {
	// What is embedded can be read.
	pages, _ := fs.Glob(docs.Codes, "*.md")
	var whole strings.Builder
	for _, page := range pages {
		content, _ := docs.Codes.ReadFile(page)
		whole.Write(content)
		whole.WriteString("\n")
	}
	text := pageLink.ReplaceAllString(strings.ReplaceAll(whole.String(), "\r\n", "\n"), "$1")
	entries := map[string]string{}
	for _, table := range codeTable.FindAllStringSubmatch(text, -1) {
		for row := range strings.Lines(table[2]) {
			codes, meaning, _ := strings.Cut(strings.Trim(row, "| \n"), " | ")
			for _, code := range quotedCode.FindAllStringSubmatch(codes, -1) {
				entries[code[1]] = report.Sentence(strings.TrimSpace(table[1]) + " " + meaning)
			}
		}
	}
	for _, section := range codeHeading.FindAllStringSubmatch(text, -1) {
		entries[section[1]] = strings.TrimSpace(section[2])
	}
	return entries
})

func isCode(word string) bool { return manual()[word] != "" }

func noSuchCode(word string) string {
	return "There is no code " + report.Code(word) + ". The nearest is " + report.Code(nearest(word, slices.Sorted(maps.Keys(manual())))) + "."
}

func nearest(word string, known []string) string {
	distance := func(other string) int {
		if strings.HasPrefix(other, word) {
			return 0
		}
		return levenshtein.ComputeDistance(strings.ToLower(word), other)
	}
	return slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
}
