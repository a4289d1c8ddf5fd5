package embeds

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// childrenOf gives the texts and the elements in a node. As in a browser, a template has none.
func childrenOf(parent *html.Node) (children []*html.Node) {
	if parent.Data == "template" {
		return nil
	}
	for child := range parent.ChildNodes() {
		if child.Type == html.ElementNode || child.Type == html.TextNode {
			children = append(children, child)
		}
	}
	return children
}

func elementsIn(parent *html.Node) []*html.Node { return slices.DeleteFunc(childrenOf(parent), isText) }

func isText(node *html.Node) bool { return node.Type == html.TextNode }

func lookUp(element *html.Node, name string) (string, bool) {
	for _, a := range element.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

func attribute(element *html.Node, name string) string {
	value, _ := lookUp(element, name)
	return value
}

func hasClass(element *html.Node, pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(strings.Fields(attribute(element, "class")), pattern.MatchString)
}
