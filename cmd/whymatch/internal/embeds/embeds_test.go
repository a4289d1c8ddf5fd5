package embeds

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"whymatch/engine/report"
)

// nodeOf builds a text, or an element that is written ["tag.class", {attributes}, children…].
func nodeOf(written any) *html.Node {
	if text, isText := written.(string); isText {
		return &html.Node{Type: html.TextNode, Data: text}
	}
	parts := written.([]any)
	tag, classes, _ := strings.Cut(parts[0].(string), ".")
	element := &html.Node{Type: html.ElementNode, Data: tag, Attr: []html.Attribute{{Key: "class", Val: strings.ReplaceAll(classes, ".", " ")}}}
	for _, part := range parts[1:] {
		attributes, areAttributes := part.(map[string]any)
		for name, value := range attributes {
			element.Attr = append(element.Attr, html.Attribute{Key: name, Val: value.(string)})
		}
		if !areAttributes {
			element.AppendChild(nodeOf(part))
		}
	}
	return element
}

func TestHighlightedBlocksAreReadAsInThePage(t *testing.T) {
	var shared struct {
		Text       string
		Generators map[string]any
	}
	fixture, _ := os.ReadFile("../../../../web/src/embed/testdata/highlighted.json")
	if err := json.Unmarshal(fixture, &shared); err != nil || len(shared.Generators) == 0 {
		t.Fatal("there is no fixture:", err)
	}
	for name, block := range shared.Generators {
		element := nodeOf([]any{"why-match", []any{"p", "The ", []any{"code", "policy"}}, block, "\n", block})
		got, err := Embed{element: element}.Scenario()
		if err != nil || got != (report.Scenario{Policy: shared.Text, Request: shared.Text}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

// describe gives each embed's line, and its texts or its mistake.
func describe(found []Embed) string {
	var lines []string
	for _, e := range found {
		s, err := e.Scenario()
		said := strings.Join([]string{s.Policy, s.Request, s.Cluster}, "|")
		if err != nil {
			said = err.Error()
		}
		lines = append(lines, fmt.Sprintf("%d: %.32s", e.Line, said))
	}
	return strings.Join(lines, "; ")
}

func TestEmbedsAreFoundAsABrowserWouldGetThem(t *testing.T) {
	const fenced = "```yaml\na: <b> &amp;\n```\n"
	for _, c := range []struct{ file, text, want string }{
		{"a.md", "# Title\r\n\r\n<why-match>\r\n\r\n" + fenced + "\n</why-match>", "3: a: <b> &amp;\n||"},
		{"a.md", "- item\n\n  <why-match>\n\n  ~~~\n  p\n  ~~~\n\n      r\n\n  </why-match>", "3: p\n|r\n|"},
		{"a.md", "text\n{{< why-match >}}\n" + fenced + "{{< /why-match >}}\n" + fenced, "2: a: <b> &amp;\n||"},
		{"a.md", "{{% why-match link=\"#policy=p\" /%}}\n{{<why-match/>}}\n" + fenced, "1: p||; 2: This embed has no code block, ex"},
		{"a.md", "`<why-match>`\n\n    <why-match>\n\n<!-- <why-match> -->\n\n```\n{{< why-match />}}\n```\n<why-matches>", ""},
		{"a.md", "<why-match>\n" + fenced + "</why-match>", "1: This embed has no code block, ex"},
		{"a.HTM", "<p>\n<WHY-MATCH\nlink='#policy=p&amp;request=r'><pre>x</pre></why-match>", "2: p|r|"},
		{"a.html", "<why-match><pre>p</pre><pre></pre><pre>c<!-- d --></pre></why-match>", "1: p||c"},
		{"a.html", "<template><why-match></why-match></template><script>'<why-match>'</script>", ""},
		{"a.html", "<why-match>" + strings.Repeat("<pre>a</pre>", 4), "1: This embed has 4 code blocks, an"},
		{"a.html", "<why-match example=a link=#policy=b>", "1: This embed has both example and "},
		{"a.html", "<why-match link=https://example.org/>", "1: This link holds no scenario. Cop"},
	} {
		found, err := Find(c.file, c.text)
		if got := describe(found); err != nil || got != c.want {
			t.Errorf("%q gave %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}
