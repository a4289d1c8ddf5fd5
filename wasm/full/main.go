//go:build js

// Command full is the core with CEL and x509_decode. The loader fetches it on first need.
package main

import (
	"whymatch/engine"
	"whymatch/engine/cel"
	"whymatch/engine/x509"
	"whymatch/wasm/bridge"
)

func main() {
	bridge.New(engine.New(engine.WithX509(x509.Decode), engine.WithCEL(cel.Extension{}))).Serve()
}
