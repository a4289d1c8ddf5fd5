title: Digests and `required`
competency: verify-images
summary: "`mutateDigest` adds the digest, `verifyDigest` demands one, and `required` demands that the image was verified. All are on by default, and `skipImageReferences` lifts neither of the first two."
text: |
  A signature is for a digest, and a tag can be moved after it was checked. So an entry of
  `verifyImages` has three switches beside its `attestors`. All three are on by default, and hold for
  each image that fits `imageReferences`.

  Kyverno meets an image twice. In the mutating webhook, after the mutate rules, it checks signatures
  and adds digests. In the validating webhook it enforces `verifyDigest` and `required`.

  `skipImageReferences` spares an image only the check of its signature, with a warning. It is still
  given a digest, or refused for having none.

  An entry needs no `attestors`. With `mutateDigest: false` and `required: false`, it simply demands
  a digest, and asks no registry.

  An entry has its own `failureAction`, and the default is `Audit`. An audit must change nothing, so
  Kyverno refuses such a policy unless it has `mutateDigest: false`.
table:
- [Switch, When it is on]
- ["`mutateDigest`", "An image with only a tag gets its digest from the registry, and the object is stored with it"]
- ["`verifyDigest`", An image that still has no digest fails]
- ["`required`", An image fails unless Kyverno has verified or skipped it]
scenario:
  common: {name: signed-images, rule: check-signature, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy:
    verifyImages:
    - imageReferences: ["registry.example.com/*"]
      skipImageReferences: ["registry.example.com/vendor/*"]
      mutateDigest: false
      failureAction: Enforce
      attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]
  requests:
  - {do: CREATE Pod shop/cache, image: "registry.example.com/vendor/cache:7", want: fail denied, says: missing digest}
predict:
  ask: This Pod's image fits `skipImageReferences`. What happens?
  answer: It is refused for having no digest.
  wrong: ["It is let in, and the result is `skip`.", It is refused unless it is signed., It is let in with a digest added.]
task:
  goal: Have the rule skip the vendor's images, and let them in as they are written, with a tag or a digest. The registry's other images must still be signed.
  hints: ["`verifyDigest` is on although it is not written. Set it to `false`."]
  requests:
  - {do: CREATE Pod shop/cache, image: "registry.example.com/vendor/cache:7", want: skip allowed}
  - {do: CREATE Pod shop/cache, image: "registry.example.com/vendor/cache@sha256:…", want: allowed}
  - {do: CREATE Pod shop/web, image: "registry.example.com/shop/web:1.4", want: undecided}
  - {do: CREATE Pod billing/ledger, image: "registry.example.com/billing/ledger@sha256:…", want: undecided}
  - {do: CREATE Pod shop/web, image: "nginx:1.27", want: allowed}
  solution:
    verifyImages:
    - imageReferences: ["registry.example.com/*"]
      skipImageReferences: ["registry.example.com/vendor/*"]
      mutateDigest: false
      verifyDigest: false
      failureAction: Enforce
      attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]
questions:
- id: audit-and-mutate-digest
  ask: You want to try this entry out before you enforce it. What happens when you apply the policy?
  show: true
  answer: "It is refused, because `mutateDigest` is on."
  wrong: ["It installs, and adds digests but blocks nothing.", "It installs, and only writes reports.", "It is refused, because images cannot be audited."]
  why: "`mutateDigest` is on by default, and Kyverno does not allow that under `Audit`. Set it to `false` for the trial."
  scenario:
    common: {name: signed-images, rule: check-signature, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy:
      verifyImages: [{imageReferences: ["registry.example.com/*"], failureAction: Audit, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
    requests: [{do: CREATE Pod shop/web, image: "registry.example.com/shop/web:1.4", want: invalid-policy}]
- id: required-without-attestors
  ask: A Pod has the image `ghcr.io/shop/web@sha256:…`. What does this entry do with it?
  show: true
  answer: It refuses it as unverified.
  wrong: ["It lets it in, since it has a digest.", It lets it in if anyone at all has signed it., It skips it.]
  why: "`required` is on by default, and with no `attestors` nothing ever verifies the image. To demand only a digest, add `required: false`."
  scenario:
    common: {name: pinned-images, rule: require-digest, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy:
      verifyImages: [{imageReferences: ["*"], mutateDigest: false, verifyDigest: true, failureAction: Enforce}]
    requests: [{do: CREATE Pod shop/web, image: "ghcr.io/shop/web@sha256:…", want: fail denied, says: unverified image}]
- id: why-add-digest
  ask: A Pod names a signed image by its tag, and the entry has its defaults. What keeps a node from pulling other content under that tag later?
  answer: Kyverno writes the digest into the Pod's `image`.
  wrong: [Kyverno checks the signature again at each pull., Kyverno locks the tag in the registry., Kyverno refuses images that have only a tag.]
  why: That is `mutateDigest`. Kyverno sees requests and not pulls, so it pins the Pod to what it has verified. `verifyDigest` is then met as well.
  scenario:
    policy:
      name: signed-images
      rule: check-signature
      match: {any: [{resources: {kinds: [Pod]}}]}
      verifyImages: [{imageReferences: ["registry.example.com/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
    requests: [{do: CREATE Pod shop/web, image: "registry.example.com/shop/web:1.4", want: undecided}]
- id: mutate-then-verify
  ask: A mutate rule moves every image to `mirror.example.com`. Which name must a `verifyImages` rule's patterns fit?
  answer: The name in the mirror.
  wrong: [The name as it was sent., Either of the two., Whichever the order of the policies gives.]
  why: Images are verified after all mutate rules have run, so what is checked is what will be stored.
  scenario:
    common: {match: {any: [{resources: {kinds: [Pod]}}]}}
    policy:
    - name: use-mirror
      rule: rewrite-image
      mutate: {patchStrategicMerge: {spec: {containers: [{name: app, image: "mirror.example.com/{{ images.containers.app.path }}:{{ images.containers.app.tag }}"}]}}}
    - name: pinned-images
      rule: require-digest
      verifyImages: [{imageReferences: ["mirror.example.com/*"], mutateDigest: false, required: false, failureAction: Enforce}]
    requests: [{do: CREATE Pod shop/web, image: "nginx:1.27", of: pinned-images, want: fail denied, says: "mirror.example.com/nginx:1.27"}]
