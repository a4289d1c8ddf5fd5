package main

import (
	"bytes"
	"fmt"
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Strikethrough),
	goldmark.WithParserOptions(parser.WithAutoHeadingID()),
)

// A box that scrolls must be reachable by keyboard.
var scrollable = strings.NewReplacer("<pre>", `<pre tabindex="0">`, "<table>", `<table tabindex="0">`)

// renderMarkdown turns the repository's file name into HTML. Published gives each file's path in
// the site, and a link to any other file becomes its text.
func renderMarkdown(name string, source []byte, published map[string]string) (string, error) {
	context := parser.NewContext(parser.WithIDs(anchors{}))
	document := markdown.Parser().Parse(text.NewReader(source), parser.WithContext(context))
	var dead []ast.Node
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if target := destination(node); entering && target != nil && !retarget(target, name, published) {
			dead = append(dead, node)
		}
		return ast.WalkContinue, nil
	})
	for _, link := range dead {
		unwrap(link)
	}
	var html bytes.Buffer
	err := markdown.Renderer().Render(&html, source, document)
	return scrollable.Replace(html.String()), err
}

func destination(node ast.Node) *[]byte {
	switch node := node.(type) {
	case *ast.Link:
		return &node.Destination
	case *ast.Image:
		return &node.Destination
	}
	return nil
}

func retarget(target *[]byte, from string, published map[string]string) (alive bool) {
	address, err := url.Parse(string(*target))
	if err != nil || address.IsAbs() || address.Path == "" {
		return err == nil
	}
	inSite, alive := published[path.Join(path.Dir(from), address.Path)]
	address.Path = rootFrom(published[from]) + inSite
	*target = []byte(address.String())
	return alive
}

// rootFrom leads from a file of the site to the site's own folder.
func rootFrom(file string) string { return "./" + strings.Repeat("../", strings.Count(file, "/")) }

func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}

// anchors names headings as GitHub does, so that one link works in the repository and in the site.
type anchors map[string]int

func (a anchors) Generate(heading []byte, _ ast.NodeKind) []byte {
	id := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, string(heading))
	a[id]++
	if a[id] > 1 {
		return fmt.Appendf(nil, "%s-%d", id, a[id]-1)
	}
	return []byte(id)
}

func (a anchors) Put(id []byte) { a[string(id)]++ }
