// Package full adds to the engine what is too large for every visitor to download: CEL, the
// Pod Security Standards, and JMESPath's x509_decode.
package full

import (
	"whymatch/engine"
	"whymatch/engine/internal/base/x509"
	"whymatch/engine/internal/celpolicy"
	"whymatch/engine/internal/classic/podsecurity"
	"whymatch/engine/internal/rule"
)

// New returns an engine that lacks nothing.
func New() *engine.Engine {
	return engine.Extended(rule.Extensions{CEL: &celpolicy.Dialect{}, DecodeX509: x509.Decode, PodSecurity: podsecurity.Judge})
}
