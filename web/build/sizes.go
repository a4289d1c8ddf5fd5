package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/andybalholm/brotli"
)

const brotliQuality = 9

type sizeRow struct {
	what   string
	budget int
	paths  []string
}

func (s *site) sizeRows() []sizeRow {
	page := s.loadedAtOnce("index.html")
	return []sizeRow{
		{"everything fetched before the first answer", 2_500_000, slices.Concat(page, []string{"index.html", "icon.svg", s.assets["engine-worker"].Path, s.assets["core"].Path})},
		{"of which the page's own script and styles", 200_000, page},
		{"the larger module, fetched on first need", 6_500_000, []string{s.assets["full"].Path}},
		{"embed.js before an embed is in view", 5_000, append(s.loadedAtOnce("embed.js"), "embed.js")},
	}
}

func (s *site) loadedAtOnce(name string) []string {
	b := s.bundles[name]
	return append([]string{b.script, b.styles}, b.chunks...)
}

func (s *site) printSizes(out io.Writer) {
	fmt.Fprintf(out, "%-46s %10s %10s\n", "Brotli at quality 9", "KB", "budget")
	for _, row := range s.sizeRows() {
		total := 0
		verdict := ""
		for _, path := range row.paths {
			total += compressedSize(s.files[path])
		}
		if total > row.budget {
			verdict = "  over budget"
		}
		fmt.Fprintf(out, "%-46s %10.1f %10d%s\n", row.what, float64(total)/1000, row.budget/1000, verdict)
	}
}

// compressedSize remembers its answers, because a module takes seconds to compress.
func compressedSize(content []byte) int {
	if len(content) == 0 {
		return 0
	}
	memo := filepath.Join(cacheDir, "sizes", contentHash(content))
	remembered, _ := os.ReadFile(memo)
	if size, err := strconv.Atoi(string(remembered)); err == nil {
		return size
	}
	var compressed bytes.Buffer
	writer := brotli.NewWriterLevel(&compressed, brotliQuality)
	_, _ = writer.Write(content) // a buffer takes everything
	_ = writer.Close()
	_ = writeFile(memo, []byte(strconv.Itoa(compressed.Len()))) // only saves time
	return compressed.Len()
}
