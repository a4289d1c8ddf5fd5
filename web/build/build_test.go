package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestMarkdownLinksLeadIntoTheSite(t *testing.T) {
	published := map[string]string{
		"README.md": "docs/index.html", "docs/a.md": "docs/a.html", "docs/b.md": "docs/b.html", "docs/shot.png": "docs/shot.png",
	}
	for _, c := range []struct{ file, source, want string }{
		{"docs/a.md", "[b](b.md#top)", `<a href="./../docs/b.html#top">b</a>`},
		{"docs/a.md", "[home](../README.md)", `<a href="./../docs/index.html">home</a>`},
		{"README.md", "![shot](docs/shot.png)", `<img src="./../docs/shot.png" alt="shot">`},
		{"docs/a.md", "[here](#top) [there](https://example.org/x.md)", `<a href="#top">here</a> <a href="https://example.org/x.md">`},
		{"docs/a.md", "see [`main.go` first](../main.go).", "<p>see <code>main.go</code> first.</p>"},
		{"docs/a.md", "## `x509_decode`, again?\n## x509_decode again", `id="x509_decode-again">`},
		{"docs/a.md", "## Same\n## Same", `id="same-1">`},
		{"docs/a.md", "<script>alert(1)</script>", "<!-- raw HTML omitted -->"},
	} {
		if got, err := renderMarkdown(c.file, []byte(c.source), published); err != nil || !strings.Contains(got, c.want) {
			t.Errorf("%q gave %q, %v; want %q in it", c.source, got, err, c.want)
		}
	}
}

func TestWritingAFolderRemovesWhatIsNoLongerInIt(t *testing.T) {
	dir := t.TempDir()
	for _, f := range []files{{"a": []byte("1"), "assets/old": nil}, {"a": []byte("2"), "assets/new": nil}} {
		if err := f.writeTo(dir); err != nil {
			t.Fatal(err)
		}
	}
	got, err := readFolder(dir)
	if names := slices.Sorted(maps.Keys(got)); err != nil || !slices.Equal(names, []string{"a", "assets/new"}) || string(got["a"]) != "2" {
		t.Errorf("the folder holds %q, %v", got, err)
	}
}

func TestOnlySourcesCauseARebuild(t *testing.T) {
	root := t.TempDir()
	for name, rebuilds := range map[string]bool{
		"web/src/a.ts": true, "engine/a.go": true, "index.html": true,
		"dist/index.html": false, generatedDir + "/types.ts": false, ".cache/core.wasm": false, "node_modules/a/a.js": false,
	} {
		before := fingerprint(root)
		if err := writeFile(filepath.Join(root, name), nil); err != nil {
			t.Fatal(err)
		}
		if changed := fingerprint(root) != before; changed != rebuilds {
			t.Errorf("writing %s: rebuilds = %t", name, changed)
		}
	}
}

func TestPreviewImageHasTheSitesAddress(t *testing.T) {
	page, err := os.ReadFile("../../index.html")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("WHYMATCH_SITE", "https://example.org/whymatch")
	if tags := previewTags(string(page)); !strings.Contains(tags, `content="https://example.org/whymatch/docs/screenshot.png"`) {
		t.Errorf("the tags are:\n%s", tags)
	}
}

func TestDataSegmentsAreJoinedWithZerosBetween(t *testing.T) {
	const header, other = "\x00asm\x01\x00\x00\x00", "\x00\x02\x01x"
	got, err := shrinkData([]byte(header + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab" + other))
	if want := header + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c" + other; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	passive := header + "\x0b\x07\x01" + "\x01\x04abcd"
	if _, err := shrinkData([]byte(passive)); err == nil {
		t.Error("a segment of another kind was accepted")
	}
}
