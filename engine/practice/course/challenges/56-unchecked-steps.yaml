title: The steps that nobody checks
topic: image-references
level: hard
goal: A `Pipeline` names an image in each of its `spec.steps`, and may name one more in `spec.cleanup.image`. Have Kyverno look for a signature on those under `registry.example.com/ci/`, and on those of the Docker Hub account `shopci`. Let all others in.
common: {name: signed-steps, rule: check-signature, match: {any: [{resources: {kinds: [ci.example.com/v1/Pipeline]}}]}}
cluster: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: pipelines.ci.example.com}
  spec:
    group: ci.example.com
    scope: Namespaced
    names: {kind: Pipeline, plural: pipelines}
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
start:
  verifyImages: [{imageReferences: [registry.example.com/ci, "shopci/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
hints:
- Kyverno finds no image in a custom kind until the rule has `imageExtractors`, beside `match`.
- "`imageExtractors: {Pipeline: [{path: /spec/steps/*/image}, {path: /spec/cleanup/image}]}`"
- Neither pattern covers a whole name. One lacks its end, and one its registry.
moral: A verifyImages rule that finds no image, or none that fits, is silent. Test it with an image that must be refused.
requests:
- do: CREATE Pipeline shop/release
  apiVersion: ci.example.com/v1
  content: {spec: {steps: [{name: build, image: "registry.example.com/ci/builder:3"}]}}
  about: with a step that runs `registry.example.com/ci/builder:3`
  want: undecided
- do: CREATE Pipeline shop/nightly
  apiVersion: ci.example.com/v1
  content: {spec: {steps: [{name: fetch, image: "alpine:3.21"}, {name: test, image: "shopci/runner@sha256:…"}]}}
  about: with steps that run `alpine:3.21` and `shopci/runner@sha256:…`
  want: undecided
- do: CREATE Pipeline shop/preview
  apiVersion: ci.example.com/v1
  content: {spec: {steps: [{name: fetch, image: "alpine:3.21"}], cleanup: {image: "registry.example.com/ci/sweeper:1"}}}
  about: with a step that runs `alpine:3.21`, and a cleanup that runs `registry.example.com/ci/sweeper:1`
  want: undecided
- do: CREATE Pipeline shop/lint
  apiVersion: ci.example.com/v1
  content: {spec: {steps: [{name: lint, image: "registry.example.com/circle/lint:2"}]}}
  about: with a step that runs `registry.example.com/circle/lint:2`
  want: allowed
- do: CREATE Pipeline shop/docs
  apiVersion: ci.example.com/v1
  content: {spec: {steps: [{name: render, image: "ghcr.io/shopci/render:5"}]}}
  about: with a step that runs `ghcr.io/shopci/render:5`
  want: allowed
solution:
  imageExtractors: {Pipeline: [{path: /spec/steps/*/image}, {path: /spec/cleanup/image}]}
  verifyImages: [{imageReferences: ["registry.example.com/ci/*", "docker.io/shopci/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
cheats:
- imageExtractors: {Pipeline: [{path: /spec/steps/*/image}]}
  verifyImages: [{imageReferences: ["registry.example.com/ci/*", "docker.io/shopci/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
- imageExtractors: {Pipeline: [{path: /spec/steps/*/image}, {path: /spec/cleanup/image}]}
  verifyImages: [{imageReferences: ["registry.example.com/ci*", "docker.io/shopci/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
- imageExtractors: {Pipeline: [{path: /spec/steps/*/image}, {path: /spec/cleanup/image}]}
  verifyImages: [{imageReferences: ["registry.example.com/ci/*", "*shopci/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
