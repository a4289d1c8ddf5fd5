//go:build js

// Command full is the core with CEL, Pod Security, x509_decode, Kyverno's tests and comparisons. The loader fetches it on first need.
package main

import (
	"whymatch/engine/full"
	"whymatch/wasm/bridge"
	"whymatch/wasm/bridge/larger"
)

func main() {
	bridge.NewFull(full.New(), larger.Methods()).Serve()
}
