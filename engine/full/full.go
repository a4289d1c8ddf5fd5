// Package full adds to the engine what is too large for every visitor to download: CEL, and
// JMESPath's x509_decode.
package full

import (
	"whymatch/engine"
	"whymatch/engine/internal/base/x509"
	"whymatch/engine/internal/celpolicy"
)

// New returns an engine that lacks nothing.
func New() *engine.Engine {
	return engine.New(engine.WithX509(x509.Decode), engine.WithCEL(celpolicy.Extension{}))
}
