//go:build js

// Command full is the core with CEL, Pod Security, x509_decode and Kyverno's tests. The loader fetches it on first need.
package main

import (
	"whymatch/engine/full"
	"whymatch/wasm/bridge"
	"whymatch/wasm/bridge/suites"
)

func main() {
	bridge.NewFull(full.New(), suites.Methods).Serve()
}
