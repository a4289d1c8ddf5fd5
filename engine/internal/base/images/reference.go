// Package images reads container image references and builds Kyverno's `images` variable.
package images

import (
	_ "crypto/sha256" // a digest parses only if its algorithm is linked in
	_ "crypto/sha512"
	"path"

	"github.com/distribution/reference"

	"cmp"
	"strings"
)

// Reference is an image reference in its parts. Name is the last segment of Path.
type Reference struct {
	Registry, Path, Name, Tag, Digest string
}

// Split reads a reference as written. The first of several segments is the registry if it can be
// a host name.
func Split(text string) (Reference, error) {
	parsed, err := reference.Parse(text)
	if err != nil {
		return Reference{}, err
	}
	named := parsed.(reference.Named) // Parse takes no text without a name
	ref := Reference{Registry: reference.Domain(named), Path: reference.Path(named)}
	ref.Name = path.Base(ref.Path)
	if tagged, ok := parsed.(reference.Tagged); ok {
		ref.Tag = tagged.Tag()
	}
	if digested, ok := parsed.(reference.Digested); ok {
		ref.Digest = digested.Digest().String()
	}
	return ref, nil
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
	if host, rest, found := strings.Cut(r.Path, "/"); found && r.Registry == "" && strings.Contains(host, "_") {
		r.Registry, r.Path = host, rest
	}
	fields := map[string]any{"name": r.Name, "path": r.Path, "reference": r.String(), "referenceWithTag": r.withTag()}
	for key, part := range map[string]string{"registry": r.Registry, "tag": r.Tag, "digest": r.Digest} {
		if part != "" {
			fields[key] = part
		}
	}
	return fields
}
