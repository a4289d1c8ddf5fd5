package accept

import (
	"fmt"
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

var signatureAlgorithms = []string{"sha224", "sha256", "sha384", "sha512"}

func imageReferences(check *yamlnode.Node) []*yamlnode.Node {
	references := check.Get("imageReferences").Items()
	if check.Has("image") { // the older form
		return append(slices.Clone(references), check.Get("image"))
	}
	return references
}

func validatesAttestations(rule *yamlnode.Node) bool {
	return slices.ContainsFunc(rule.Get("verifyImages").Items(), func(check *yamlnode.Node) bool { return check.Get("validate").Len() > 0 })
}

// withoutAttestationConditions leaves out the conditions whose variables come from an attestation.
func withoutAttestationConditions(rule *yamlnode.Node) *yamlnode.Node {
	if !rule.Has("verifyImages") {
		return rule
	}
	return rule.With("verifyImages", rule.Get("verifyImages").MapItems(func(check *yamlnode.Node) *yamlnode.Node {
		return check.With("attestations", check.Get("attestations").MapItems(func(attestation *yamlnode.Node) *yamlnode.Node { return attestation.Without("conditions") }))
	}))
}

func (c *checker) imageReferenceVariables(rule *yamlnode.Node) {
	for _, check := range rule.Get("verifyImages").Items() {
		for _, reference := range imageReferences(check) {
			if variable.Has(reference.Str()) {
				c.refuse(codeInvalidVariable, reference.Range(), "an image reference cannot hold a variable", "Use a wildcard, and narrow it in a precondition.")
			}
		}
	}
}

// verifyImages checks the body of such a rule. Kyverno: api/kyverno/v1/image_verification_types.go.
func (c *checker) verifyImages(rule *yamlnode.Node) {
	action := c.spec.Get("validationFailureAction").Str()
	needsDeny := validatesAttestations(rule)
	for _, check := range rule.Get("verifyImages").Items() {
		if check.Has("failureAction") { // it also holds for the entries after this one
			action = check.Get("failureAction").Str()
		}
		if check.Get("mutateDigest").BoolOr(true) {
			c.mutateDigest(rule, check, enforces(action))
		}
		if len(imageReferences(check)) == 0 {
			c.require(check.Without("imageReferences"), "this entry", "imageReferences")
		}
		c.attestorSets(check.Get("attestors"))
		c.olderAttestor(check)
		for _, attestation := range check.Get("attestations").Items() {
			c.attestation(attestation)
		}
		if check.Get("type").Str() == "Notary" {
			c.notaryAttestors(check.Get("attestors"))
		}
		if needsDeny && !check.Has("validate", "deny") { // Kyverno's webhook crashes
			c.refuse(schema.CodeMissingField, check.Nearest("validate").HeadRange(), "once an entry of `verifyImages` has `validate`, every entry needs `validate.deny`", "Add it, or give this entry its own rule.")
		}
		c.conditions(check.Get("validate", "deny", "conditions"))
	}
}

func (c *checker) mutateDigest(rule, check *yamlnode.Node, enforced bool) {
	refuse := func(reason, remedy string) {
		c.add(schema.Refusal(schema.CodeConflict, check.Nearest("mutateDigest").HeadRange(), "`mutateDigest` is on, as it is by default, and Kyverno refuses that "+reason, remedy).
			WithFix("Set", "`mutateDigest: false`", edit.Set(check, []string{"mutateDigest"}, false)...))
	}
	if !enforced {
		refuse("under `Audit`, also a default", "Set `mutateDigest: false` or `failureAction: Enforce`.")
	}
	for _, extractors := range rule.Get("imageExtractors").Fields() {
		if slices.ContainsFunc(extractors.Value.Items(), func(extractor *yamlnode.Node) bool { return extractor.Get("jmesPath").Str() != "" }) {
			refuse("beside an image extractor with a `jmesPath`", "Set `mutateDigest: false`.")
		}
	}
}

// olderAttestor checks the attestor that Kyverno makes of `key`, `issuer` and `annotations` in an entry itself.
func (c *checker) olderAttestor(check *yamlnode.Node) {
	switch {
	case check.Has("key") || check.Get("attestations").Len() > 0:
	case check.Has("issuer"):
		c.require(check, "this entry with an `issuer`", "roots")
	case check.Has("image") && check.Get("annotations").Len() > 0:
		c.exactlyOne(check, "this entry with `annotations`", "key", "issuer")
	}
}

func (c *checker) attestation(attestation *yamlnode.Node) {
	c.attestorSets(attestation.Get("attestors"))
	for _, conditions := range attestation.Get("conditions").Items() {
		c.operators(conditions)
	}
	if old := attestation.Get("predicateType"); old != nil {
		problem := warning(codeDeprecatedValue, old.HeadRange(), "`predicateType` is deprecated. Write `type`.")
		if !attestation.Has("type") {
			problem = problem.WithFix("Rename", report.Code(old.Key().Str())+" to `type`", edit.Rename(old, "type")...)
		}
		c.add(problem)
	}
}

func (c *checker) notaryAttestors(sets *yamlnode.Node) {
	for _, set := range sets.Items() {
		for _, entry := range set.Get("entries").Items() {
			if other := entry.Get("keys").HeadRange().Or(entry.Get("keyless").HeadRange()); !other.IsZero() {
				c.refuse(schema.CodeConflict, other, "Notary signatures are checked with `certificates` only", "Use those, or remove `type: Notary`.")
			}
		}
	}
}

func (c *checker) attestorSets(sets *yamlnode.Node) {
	for _, set := range sets.Items() {
		c.attestorSet(set)
	}
}

func (c *checker) attestorSet(set *yamlnode.Node) {
	entries := set.Get("entries").Items()
	c.require(withoutEmpty(set, "entries"), "this set of attestors", "entries")
	if count, _ := set.Get("count").Value().(int64); count > int64(len(entries)) {
		c.refuse(schema.CodeInvalidValue, set.Get("count").Range(), fmt.Sprintf("`count` asks for %d of %d entries", count, len(entries)), "Lower it, or add entries.")
	}
	for _, entry := range entries {
		c.exactlyOne(entry, "this attestor", "keys", "certificates", "keyless", "attestor")
		c.someOf(entry.Get("keys"), "publicKeys", "kms", "secret")
		c.someOf(entry.Get("certificates"), "cert", "certChain")
		c.someOf(entry.Get("keyless"), "rekor", "roots")
		if rekor := entry.Get("keyless", "rekor"); rekor != nil {
			c.require(rekor, "`rekor`", "url")
		}
		if algorithm := entry.Get("keys", "signatureAlgorithm"); algorithm != nil && entry.Has("keys", "publicKeys") && !slices.Contains(signatureAlgorithms, algorithm.Str()) {
			c.add(schema.NotOneOf(algorithm, "`signatureAlgorithm`", signatureAlgorithms))
		}
		if nested := entry.Get("attestor"); nested != nil {
			c.attestorSet(c.decode(nested, specShape().At("rules", "verifyImages", "attestors").Items, true))
		}
	}
}

// someOf refuses a map that is written and has none of the fields.
func (c *checker) someOf(n *yamlnode.Node, names ...string) {
	if n != nil && !slices.ContainsFunc(names, func(name string) bool { return n.Has(name) }) {
		c.refuse(schema.CodeMissingField, n.HeadRange(), report.Code(n.Key().Str())+" needs "+schema.Choice(names), "Add one.")
	}
}
