package main

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

const serviceWorker = "service-worker.js"

// release is what the service worker keeps.
type release struct {
	ID     string   `json:"id"`
	Files  []string `json:"files"`
	OnNeed []string `json:"onNeed"`
}

// addServiceWorker comes after every other file of the site.
func (s *site) addServiceWorker() error {
	r := release{ID: s.files.hash(), OnNeed: []string{}}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		if name == s.assets["full"].Path {
			r.OnNeed = append(r.OnNeed, name)
			continue
		}
		r.Files = append(r.Files, name)
		s.files[name] = stamp(name, s.files[name], r.ID)
	}
	s.constants.set("RELEASE", r)
	script, err := s.whole(serviceWorker, "web/src/offline/worker/index.ts")
	s.files[serviceWorker] = script
	return err
}

func (f files) hash() string {
	var listing []byte
	for _, name := range slices.Sorted(maps.Keys(f)) {
		listing = fmt.Appendln(listing, name, contentHash(f[name]))
	}
	return contentHash(listing)
}

// stamp writes the release into a file whose name does not tell it. A checksum would not do,
// because some hosts rewrite the pages that they serve.
func stamp(name string, content []byte, id string) []byte {
	switch {
	case strings.HasPrefix(name, assetsDir+"/"):
		return content
	case path.Ext(name) == ".html":
		return bytes.Replace(content, []byte("</head>"), fmt.Appendf(nil, "<meta name=\"release\" content=%q>\n</head>", id), 1)
	case path.Ext(name) == ".js":
		return fmt.Appendf(slices.Clip(content), "// release %s\n", id)
	}
	return content
}
