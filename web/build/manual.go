package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

//go:embed manual.html
var manualHTML string

var manualLayout = template.Must(template.New("").Parse(manualHTML))

// manualPage is a Markdown file of the repository, as a page of the site.
type manualPage struct {
	Title, Path string
	name        string
	source      []byte
}

func newManualPage(name, inSite string, source []byte) manualPage {
	heading, _, _ := strings.Cut(string(source), "\n")
	return manualPage{Title: strings.ReplaceAll(strings.TrimLeft(heading, "# "), "`", ""), Path: inSite, name: name, source: source}
}

// addManual publishes the docs, so that a problem's help opens from the page, also offline.
func (s *site) addManual() error {
	look, err := s.split("manual", "web/src/manual/manual.ts")
	if err != nil {
		return err
	}
	manual, published, err := s.collectManual()
	if err != nil {
		return err
	}
	for _, page := range manual {
		body, err := renderMarkdown(page.name, page.source, published)
		if err != nil {
			return err
		}
		var html bytes.Buffer
		err = manualLayout.Execute(&html, map[string]any{
			"Page": page, "Pages": manual, "Body": template.HTML(body),
			"Root": rootFrom(page.Path), "Styles": look.styles, "Script": look.script,
		})
		if err != nil {
			return err
		}
		s.files[page.Path] = html.Bytes()
	}
	return nil
}

// collectManual adds the pictures to the site. It returns the pages, and the path in the site of
// each file of the repository that is published.
func (s *site) collectManual() ([]manualPage, map[string]string, error) {
	docs, err := readFolder("docs")
	if err != nil {
		return nil, nil, err
	}
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return nil, nil, err
	}
	changelog, err := os.ReadFile("CHANGELOG.md")
	if err != nil {
		return nil, nil, err
	}
	notices, err := s.notices()
	if err != nil {
		return nil, nil, err
	}
	published := map[string]string{}
	var topics []manualPage
	for _, file := range slices.Sorted(maps.Keys(docs)) {
		name := path.Join("docs", file)
		if stem, isPage := strings.CutSuffix(name, ".md"); isPage {
			topics = append(topics, newManualPage(name, stem+".html", docs[file]))
		} else if path.Ext(name) != ".go" {
			published[name] = name
			s.files[name] = docs[file]
		}
	}
	slices.SortStableFunc(topics, func(a, b manualPage) int { return cmp.Compare(mention(readme, a.name), mention(readme, b.name)) })
	manual := slices.Concat(
		[]manualPage{{Title: "Overview", Path: "docs/index.html", name: "README.md", source: readme}},
		topics,
		[]manualPage{newManualPage("CHANGELOG.md", "docs/changelog.html", changelog), newManualPage("NOTICES.md", "notices.html", notices)},
	)
	for _, page := range manual {
		published[page.name] = page.Path
	}
	return manual, published, nil
}

// mention orders the pages as the README's closing table does.
func mention(readme []byte, name string) uint { return uint(bytes.LastIndex(readme, []byte(name))) }
