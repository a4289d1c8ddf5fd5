//go:build js

// Command full is the core with CEL, Pod Security and x509_decode. The loader fetches it on first need.
package main

import (
	"whymatch/engine/full"
	"whymatch/wasm/bridge"
)

func main() {
	bridge.New(full.New()).Serve()
}
