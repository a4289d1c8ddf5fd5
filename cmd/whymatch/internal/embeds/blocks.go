package embeds

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	controlTags = []string{"aside", "button", "nav", "script", "style", "svg"}
	// Line numbers and copy buttons, as Chroma, Pygments, Rouge, Prism, highlight.js and Hexo name them.
	decorationClass = regexp.MustCompile(`^(lnt?|linenos?|linenodiv|line-number|line-numbers-rows|(rouge-)?gutter|hljs-ln-numbers|codeLineNumber_.*|copy(btn|-?button|-code.*)?)$`)
	unselectable    = regexp.MustCompile(`user-select:\s*none`)
	onlyNumbers     = regexp.MustCompile(`^[\d\s]*$`)

	lineTags  = []string{"div", "p", "tr"}
	lineClass = regexp.MustCompile(`^(line|token-line|.*code-line)$`)
)

// codeBlocks reads the text of each code block back out of the markup that site generators and highlighters make.
func codeBlocks(element *html.Node) (texts []string) {
	for _, child := range contentOf(element) {
		if child.Data != "pre" {
			texts = append(texts, codeBlocks(child)...)
			continue
		}
		text := blockText(child)
		if isGutter := element.Data == "td" && onlyNumbers.MatchString(text); !isGutter {
			texts = append(texts, text)
		}
	}
	return texts
}

func contentOf(element *html.Node) []*html.Node {
	return slices.DeleteFunc(elementsIn(element), func(child *html.Node) bool { return hasClass(child, decorationClass) })
}

func blockText(pre *html.Node) string {
	block := pre
	// Beside a single <code> there are only captions and toolbars.
	codes := slices.DeleteFunc(contentOf(pre), func(child *html.Node) bool { return child.Data != "code" })
	if len(codes) == 1 {
		block = codes[0]
	}
	return strings.TrimLeft(strings.ReplaceAll(textOf(block), "\u00a0", " "), "\n")
}

func textOf(node *html.Node) string {
	if isText(node) {
		return node.Data
	}
	if node.Data == "br" {
		return "\n"
	}
	var whole strings.Builder
	children := slices.DeleteFunc(childrenOf(node), isDecoration)
	for i, child := range children {
		text := textOf(child)
		whole.WriteString(text)
		breakFollows := i+1 < len(children) && isBreak(children[i+1])
		if isLine(child) && !strings.HasSuffix(text, "\n") && !breakFollows {
			whole.WriteString("\n")
		}
	}
	return whole.String()
}

func isDecoration(node *html.Node) bool {
	return hasTag(node, controlTags...) || hasClass(node, decorationClass) ||
		attribute(node, "aria-hidden") == "true" || unselectable.MatchString(attribute(node, "style"))
}

func isLine(node *html.Node) bool { return hasTag(node, lineTags...) || hasClass(node, lineClass) }

func isBreak(node *html.Node) bool {
	return hasTag(node, "br") || isText(node) && strings.HasPrefix(node.Data, "\n")
}

func hasTag(node *html.Node, tags ...string) bool {
	return !isText(node) && slices.Contains(tags, node.Data)
}
