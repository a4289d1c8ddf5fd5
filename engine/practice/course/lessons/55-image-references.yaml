title: Which images are verified
competency: verify-images
summary: "`imageReferences` must fit an image's whole completed name, tag or digest included. An image that fits no pattern is let in unchecked. A custom kind needs `imageExtractors`."
text: |
  A `verifyImages` rule selects twice. `match` picks the request, and each entry's `imageReferences`
  picks images in it, from ordinary, init and ephemeral containers. Those must be signed by its
  `attestors`, such as a key, unless they also fit `skipImageReferences`. An image that fits no pattern is not
  refused: it is not looked at.

  A pattern must cover the whole name, as Kyverno completes it: `registry/path:tag`, or
  `registry/path@digest`, where the digest is a hash that fixes the content. `*` stands for any run of characters,
  slashes included. So end a pattern with `*`, and start it with the registry, even for Docker Hub.

  Kyverno knows where Pods and their controllers keep their images. For another kind, give the rule
  a path: `imageExtractors: {Pipeline: [{path: /spec/steps/*/image}]}`.

  Signatures are kept in the registry, and whymatch asks no registry. Where Kyverno would look for
  one, the result here is `unknown`. In these exercises, that is the sign that an image is checked.
table:
- [Written, Compared as]
- ["`nginx`", "`docker.io/nginx:latest`, with no `library/`"]
- ["`shop/web:1.4`", "`docker.io/shop/web:1.4`"]
- ["`ghcr.io/shop/web:1.4@sha256:…`", "`ghcr.io/shop/web@sha256:…`, without the tag"]
scenario:
  common: {name: signed-images, rule: check-signature, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy:
    verifyImages:
    - imageReferences: [registry.example.com/shop/web]
      failureAction: Enforce
      attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]
  requests:
  - {do: CREATE Pod shop/web, image: "registry.example.com/shop/web:1.4", want: none allowed}
predict:
  ask: Nobody has signed this Pod's image. What happens?
  answer: "It is let in, and no signature is looked for."
  wrong: [It is refused for having no signature., It is refused for fitting no pattern.]
task:
  goal: Have Kyverno look for a signature on every image under `registry.example.com/shop/`, and on no other.
  hints: ["The pattern must cover the rest of the path, and the tag or digest. End it with `/shop/*`."]
  requests:
  - {do: CREATE Pod shop/web, image: "registry.example.com/shop/web:1.4", want: undecided}
  - {do: CREATE Pod shop/api, image: "registry.example.com/shop/api@sha256:…", want: undecided}
  - {do: CREATE Pod shop/db, image: "postgres:17", initImage: registry.example.com/shop/tools/migrate, want: undecided}
  - {do: CREATE Pod shop/web, image: "registry.example.com/shopfloor/web:1.4", want: allowed}
  - {do: CREATE Pod shop/web, image: "ghcr.io/shop/web:1.4", want: allowed}
  solution:
    verifyImages:
    - imageReferences: ["registry.example.com/shop/*"]
      failureAction: Enforce
      attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]
questions:
- id: hub-pattern
  ask: A Pod has the image `redis:7`. Which pattern in `imageReferences` selects it?
  answer: "`docker.io/redis:*`"
  wrong: ["`redis:*`", "`docker.io/redis`", "`docker.io/library/redis:*`"]
  swap: true
  why: Kyverno compares `docker.io/redis:7`. It adds the default registry and no `library/`. A Pod may spell that out, so a careful rule lists both forms.
  scenario:
    policy:
      name: signed-images
      rule: check-signature
      match: {any: [{resources: {kinds: [Pod]}}]}
      verifyImages: [{imageReferences: ["docker.io/redis:*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
    requests: [{do: CREATE Pod shop/cache, image: "redis:7", want: undecided}]
- id: unlisted-image
  ask: A rule enforces signatures on `registry.example.com/*`. How do you also keep out images from every other registry?
  answer: Add a validate rule that allows only that registry.
  wrong: ["Nothing more is needed, since they fit no pattern.", "Set `required: true` in the entry.", "List `*` in `skipImageReferences`."]
  why: "`imageReferences` is no list of what is allowed. Every setting of an entry, `required` included, is about the images that fit it."
  scenario:
    policy:
      name: signed-images
      rule: check-signature
      match: {any: [{resources: {kinds: [Pod]}}]}
      verifyImages: [{imageReferences: ["registry.example.com/*"], required: true, failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
    requests: [{do: CREATE Pod shop/web, image: "ghcr.io/stranger/miner:1", want: none allowed}]
- id: verified-containers
  ask: A `verifyImages` rule matches Pods, and has no `imageExtractors`. Whose images does it check?
  answer: "Those of ordinary, init and ephemeral containers."
  wrong: [Those of ordinary containers only., Those of ordinary and init containers., "Those of each list of containers that a `foreach` names."]
  why: Kyverno takes the images from all three lists, so `kubectl debug` is no way around the rule.
  scenario:
    policy:
      name: signed-images
      rule: check-signature
      match: {any: [{resources: {kinds: [Pod]}}]}
      verifyImages: [{imageReferences: ["registry.example.com/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
    requests:
    - {do: CREATE Pod shop/web, image: "nginx:1.27", initImage: "registry.example.com/setup:2", want: undecided}
    - do: UPDATE Pod/ephemeralcontainers shop/web
      pod: {containers: [{name: app, image: "nginx:1.27"}], ephemeralContainers: [{name: debugger, image: "registry.example.com/shell:2"}]}
      oldPod: {containers: [{name: app, image: "nginx:1.27"}]}
      about: to add one with the image `registry.example.com/shell:2`
      want: undecided
- id: custom-kind-images
  ask: A rule matches the custom kind `Pipeline`, with the pattern `*`. Unsigned images in `spec.steps` are let in. What is missing?
  answer: "`imageExtractors`."
  wrong: [A `foreach` over the steps., An `imageRegistry` context entry., "`Pipeline` in the autogen annotation."]
  why: Kyverno does not search an object for images. In a kind that it does not know, it finds none until the rule gives it a path.
  scenario:
    policy:
      name: signed-images
      rule: check-signature
      match: {any: [{resources: {kinds: [ci.example.com/v1/Pipeline]}}]}
      verifyImages: [{imageReferences: ["*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
    requests:
    - {do: CREATE Pipeline shop/release, apiVersion: ci.example.com/v1, content: {spec: {steps: [{name: build, image: "registry.example.com/builder:3"}]}}, want: none allowed}
