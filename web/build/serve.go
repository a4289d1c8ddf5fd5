package main

import (
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

const pollInterval = 400 * time.Millisecond

// serve offers dist/ on loopback and rebuilds it when a source changes. A request waits for a
// build in progress, so a reload never gets half of one.
func serve(port int) error {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return fmt.Errorf("%w; choose another port with --port", err)
	}
	var building sync.RWMutex
	go watch(".", func() {
		building.Lock()
		defer building.Unlock()
		if _, err := buildSite(); err != nil {
			log.Print(err)
			return
		}
		log.Print("Rebuilt. Reload the page.")
	})
	log.Printf("whymatch is at http://%s/", listener.Addr())
	dist := http.FileServer(http.Dir(distDir))
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		building.RLock()
		defer building.RUnlock()
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		dist.ServeHTTP(w, r)
	}))
}

func watch(root string, changed func()) {
	before := fingerprint(root)
	for range time.Tick(pollInterval) {
		if now := fingerprint(root); now != before {
			before = now
			changed()
		}
	}
}

// fingerprint changes when a source under root is written, added or removed.
func fingerprint(root string) string {
	var listing []byte
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return nil //nolint:nilerr // a file can vanish while an editor saves it
		}
		name := entry.Name()
		if entry.IsDir() && (strings.HasPrefix(name, ".") || slices.Contains([]string{distDir, "node_modules", "generated"}, name)) {
			return filepath.SkipDir
		}
		if info, err := entry.Info(); err == nil && !entry.IsDir() {
			listing = fmt.Appendln(listing, path, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return contentHash(listing)
}
