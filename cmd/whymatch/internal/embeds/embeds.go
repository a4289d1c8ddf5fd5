// Package embeds finds the <why-match> elements of a page, and reads them as web/src/embed does.
package embeds

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/link"
	"whymatch/engine/report"
)

// Embed is one <why-match> element.
type Embed struct {
	// Line is where its tag starts in the file.
	Line    int
	element *html.Node
}

// lineAttribute carries an element's line through Markdown and the HTML parser, which keep no places.
const lineAttribute = "data-whymatch-line"

var (
	htmlFile  = regexp.MustCompile(`(?i)\.html?$`)
	lineBreak = regexp.MustCompile(`\r\n?|\n`)
	tagStart  = regexp.MustCompile(`(?i)((?:<|\{\{[<%]\s*)why-match)([^\w-]|$)`)
	shortcode = regexp.MustCompile(`(?m)^([ \t]*)\{\{[<%]\s*(/?why-match(?:[^\w\n-].*?)??)\s*(/?)[>%]\}\}`)
)

// Find returns the embeds of an HTML or a Markdown file, as a browser would get them.
func Find(name, text string) ([]Embed, error) {
	if !strings.Contains(strings.ToLower(text), "why-match") {
		return nil, nil
	}
	page := withLineNumbers(text)
	if !htmlFile.MatchString(name) {
		var rendered bytes.Buffer
		markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
		if err := markdown.Convert([]byte(withoutShortcodes(page)), &rendered); err != nil {
			return nil, err
		}
		page = rendered.String()
	}
	document, err := html.Parse(strings.NewReader(page))
	if err != nil {
		return nil, err
	}
	return embedsIn(document), nil
}

func withLineNumbers(text string) string {
	lines := lineBreak.Split(text, -1)
	for i, line := range lines {
		lines[i] = tagStart.ReplaceAllString(line, fmt.Sprintf(`$1 %s="%d"$2`, lineAttribute, i+1))
	}
	return strings.Join(lines, "\n")
}

// withoutShortcodes writes the Hugo shortcode of docs/embeds.md as the element that it stands for.
func withoutShortcodes(markdown string) string {
	return shortcode.ReplaceAllStringFunc(markdown, func(written string) string {
		parts := shortcode.FindStringSubmatch(written)
		element := parts[1] + "<" + parts[2] + ">"
		if closesItself := parts[3] != ""; closesItself {
			element += "</why-match>"
		}
		return "\n" + element + "\n"
	})
}

func embedsIn(parent *html.Node) (found []Embed) {
	for _, element := range elementsIn(parent) {
		if element.Data == "why-match" {
			line, _ := strconv.Atoi(attribute(element, lineAttribute))
			found = append(found, Embed{line, element})
		}
		found = append(found, embedsIn(element)...)
	}
	return found
}

// Attribute returns the value of an attribute, and whether the element has it.
func (e Embed) Attribute(name string) (string, bool) { return lookUp(e.element, name) }

// Scenario returns what the embed shows. An error's message is for the page's author.
func (e Embed) Scenario() (report.Scenario, error) {
	example := attribute(e.element, "example")
	address := attribute(e.element, "link")
	switch {
	case example != "" && address != "":
		return report.Scenario{}, cli.Fail("This embed has both example and link. Keep one of them.")
	case example != "":
		return link.OpenExample(example)
	case address != "":
		return link.Open(address)
	}
	var texts [3]string
	blocks := codeBlocks(e.element)
	switch {
	case len(blocks) == 0:
		return report.Scenario{}, cli.Fail("This embed has no code block, example or link. In Markdown, leave a blank line after the tag.")
	case len(blocks) > len(texts):
		return report.Scenario{}, cli.Fail("This embed has %d code blocks, and takes three at most: policy, request and cluster.", len(blocks))
	}
	copy(texts[:], blocks)
	return report.Scenario{Policy: texts[0], Request: texts[1], Cluster: texts[2]}, nil
}
