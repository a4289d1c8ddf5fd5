package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
)

const previewImage = "docs/screenshot.png"

var titleAndDescription = regexp.MustCompile(`(?s)<title>(.*?)</title>.*?<meta\s+name="description"\s+content="([^"]*)"`)

// previewTags are what chat tools and social sites show for a link to a page. Most of them want
// the image's whole address, which only WHYMATCH_SITE can tell.
func previewTags(html string) string {
	found := titleAndDescription.FindStringSubmatch(html)
	if found == nil {
		return ""
	}
	site := os.Getenv("WHYMATCH_SITE")
	if site != "" {
		site = strings.TrimSuffix(site, "/") + "/"
	}
	return fmt.Sprintf(`<meta property="og:type" content="website">
<meta property="og:title" content="%s">
<meta property="og:description" content="%s">
<meta property="og:image" content="%s">
<meta name="twitter:card" content="summary_large_image">
`, found[1], found[2], site+previewImage)
}
