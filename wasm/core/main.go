//go:build js

// Command core is the engine that most scenarios need: everything but CEL, Pod Security and x509_decode.
package main

import (
	"whymatch/engine"
	"whymatch/wasm/bridge"
)

func main() { bridge.New(engine.New()).Serve() }
