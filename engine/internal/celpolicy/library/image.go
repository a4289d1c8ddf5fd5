package library

import (
	_ "crypto/sha256" // a digest parses only if its algorithm is linked in
	"fmt"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/go-containerregistry/pkg/name"
)

// Kyverno's CEL reads references with go-containerregistry, and its JMESPath does not: here the
// registry of `nginx` is index.docker.io and its repository is library/nginx.
var image = opaqueSort(cel.OpaqueType("kyverno.image"), same[name.Reference])

// Images returns Kyverno's functions for image references.
func Images() Library {
	return append(parser("image", "isImage", image, parseImage),
		function("parseImageReference", text, image, parseImage),
		method("registry", image, text, func(r name.Reference) string { return r.Context().RegistryStr() }),
		method("repository", image, text, func(r name.Reference) string { return r.Context().RepositoryStr() }),
		method("tag", image, text, tagOf),
		method("digest", image, text, digestOf),
		method("containsDigest", image, truth, func(r name.Reference) bool { return digestOf(r) != "" }),
		method("identifier", image, text, func(r name.Reference) string {
			return strings.Trim(tagOf(r)+"@"+digestOf(r), "@")
		}),
		method("identifierWithSeparator", image, text, func(r name.Reference) string {
			if digest := digestOf(r); digest != "" {
				return "@" + digest
			}
			return ":" + tagOf(r)
		}),
	)
}

func parseImage(written string) (name.Reference, error) {
	reference, err := name.ParseReference(written)
	if err != nil {
		return nil, fmt.Errorf("%q is not an image reference", written)
	}
	return reference, nil
}

// tagOf is "latest" for a bare name, and empty for a name with only a digest.
func tagOf(r name.Reference) string {
	named, _, pinned := strings.Cut(r.String(), "@")
	if !pinned {
		return r.Identifier()
	}
	if last := strings.LastIndexAny(named, ":/"); last >= 0 && named[last] == ':' {
		return named[last+1:]
	}
	return ""
}

func digestOf(r name.Reference) string {
	_, digest, _ := strings.Cut(r.String(), "@")
	return digest
}
