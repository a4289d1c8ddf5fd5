// Package images reads container image references and builds Kyverno's `images` variable.
package images

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
	"sync"
)

const longestPath = 255

// Reference is an image reference in its parts. Name is the last segment of Path.
type Reference struct {
	Registry, Path, Name, Tag, Digest string
}

// The OCI distribution specification's grammar for the parts of a reference.
var (
	registryPattern = anchored(`([a-zA-Z0-9]+(-+[a-zA-Z0-9]+)*(\.[a-zA-Z0-9]+(-+[a-zA-Z0-9]+)*)*|\[[0-9a-fA-F:]+\])(:[0-9]+)?`)
	pathPattern     = anchored(`[a-z0-9]+(([./_]|__|-+)[a-z0-9]+)*`)
	tagPattern      = anchored(`\w[\w.-]*`)
)

const longestTag = 128

var digestLengths = map[string]int{"sha256": 64, "sha384": 96, "sha512": 128}

func anchored(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) })
}

// Split reads a reference as written. The first of several segments is the registry if it can be
// a host name. The error is a clause about the reference.
func Split(text string) (Reference, error) {
	var ref Reference
	name, digest, hasDigest := strings.Cut(text, "@")
	if ref.Digest = digest; hasDigest && !isDigest(digest) {
		return Reference{}, errors.New("its digest is not a whole SHA-2 digest in lower case")
	}
	if colon := strings.LastIndexByte(name, ':'); colon > strings.LastIndexByte(name, '/') {
		name, ref.Tag = name[:colon], name[colon+1:]
		if len(ref.Tag) > longestTag || !tagPattern().MatchString(ref.Tag) {
			return Reference{}, errors.New("its tag is empty, too long or has a character that a tag cannot have")
		}
	}
	ref.Path = name
	if host, path, found := strings.Cut(name, "/"); found && registryPattern().MatchString(host) {
		ref.Registry, ref.Path = host, path
	}
	if len(ref.Path) > longestPath || !pathPattern().MatchString(ref.Path) {
		return Reference{}, errors.New("its name is not made of lower-case letters, digits and separators, or is too long")
	}
	ref.Name = ref.Path[strings.LastIndexByte(ref.Path, '/')+1:]
	return ref, nil
}

func isDigest(digest string) bool {
	algorithm, hex, _ := strings.Cut(digest, ":")
	return hex != "" && len(hex) == digestLengths[algorithm] && strings.Trim(hex, "0123456789abcdef") == ""
}

// Registry is Kyverno's setting for references that name no registry.
type Registry struct {
	// Default is `defaultRegistry`. Empty means docker.io.
	Default string
	// Implicit is set when `enableDefaultRegistryMutation` is false: the registry stays unnamed.
	Implicit bool
}

// Parse reads a reference and fills in the default registry and the tag `latest`.
// Kyverno: GetImageInfo in pkg/utils/image/infos.go.
func (r Registry) Parse(text string) (Reference, error) {
	defaulted := !namesRegistry(text)
	if defaulted {
		text = cmp.Or(r.Default, "docker.io") + "/" + text
	}
	ref, err := Split(text)
	if defaulted && r.Implicit {
		ref.Registry = ""
	}
	if ref.Tag == "" && ref.Digest == "" {
		ref.Tag = "latest"
	}
	return ref, err
}

func namesRegistry(text string) bool {
	first, _, found := strings.Cut(text, "/")
	return found && (first == "localhost" || strings.ContainsAny(first, ".:") || first != strings.ToLower(first))
}

// String names the image by its digest if it has one, and by its tag otherwise.
func (r Reference) String() string {
	if r.Digest != "" {
		return r.repository() + "@" + r.Digest
	}
	return r.withTag()
}

func (r Reference) withTag() string { return r.repository() + ":" + r.Tag }

func (r Reference) repository() string {
	if r.Registry == "" {
		return r.Path
	}
	return r.Registry + "/" + r.Path
}

// fields returns the reference as a policy sees it. Empty parts are missing keys.
func (r Reference) fields() map[string]any {
	// A host name cannot have an underscore, and Kyverno takes one that has for a registry all the same.
	if host, path, found := strings.Cut(r.Path, "/"); found && r.Registry == "" && strings.Contains(host, "_") {
		r.Registry, r.Path = host, path
	}
	fields := map[string]any{"name": r.Name, "path": r.Path, "reference": r.String(), "referenceWithTag": r.withTag()}
	for key, part := range map[string]string{"registry": r.Registry, "tag": r.Tag, "digest": r.Digest} {
		if part != "" {
			fields[key] = part
		}
	}
	return fields
}
