title: How an image is named
competency: oci
summary: An image is `registry/path:tag@digest`. With no registry it is from `docker.io`, and with neither tag nor digest it is `latest`. The variable `images` has the parts, defaults included.
text: |
  An image is named `registry/path:tag@digest`, and only the path, or repository, is required. A tag
  can be moved to other content at any time. A digest is a hash of the image's manifest, so it cannot.
  Where both are written, the digest decides what is pulled.

  What comes before the first `/` is a registry only if it has a dot or a port, or is `localhost`.
  Otherwise the registry is `docker.io`. With neither a tag nor a digest, the tag is `latest`.

  A pattern sees `image` as it was typed. The variable `images` has it taken apart, with those
  defaults: `images.containers.app.tag` is the tag of the container `app`. Beside `tag` are `registry`,
  `path`, `name`, `digest` and the whole `reference`. Beside `containers` are `initContainers` and
  `ephemeralContainers`.

  `images.containers.*.tag` lists the tags of all the ordinary containers, and `images.*.*.tag[]`
  those of all three sorts.
table:
- [Written, "`registry`", "`path`", "`name`", "`tag`"]
- ["`nginx`", "`docker.io`", "`nginx`", "`nginx`", "`latest`"]
- ["`ghcr.io/shop/web:1.4`", "`ghcr.io`", "`shop/web`", "`web`", "`1.4`"]
- ["`mirror:5000/web`", "`mirror:5000`", "`web`", "`web`", "`latest`"]
- ["`ghcr.io/web@sha256:…`", "`ghcr.io`", "`web`", "`web`", none]
scenario:
  common: {name: image-rules, rule: check-images, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy:
    validate:
      failureAction: Enforce
      message: This image is not allowed.
      deny: {conditions: {any: [{key: "{{ images.containers.*.registry }}", operator: AnyIn, value: [docker.io]}]}}
  requests:
  - {do: CREATE Pod shop/web, image: "our-registry/web:1.4", want: fail denied}
predict:
  ask: The rule keeps out images from Docker Hub. What happens to a Pod with `our-registry/web:1.4`?
  answer: "It is refused: its registry is `docker.io`."
  wrong: ["It is let in: its registry is `our-registry`.", "It is let in: its registry is empty."]
task:
  goal: Allow any registry, and make the rule refuse the tag `latest` instead, written or implied, in init containers too.
  hints: ["The key is `{{ images.*.*.tag[] }}`, and the value is `[latest]`."]
  requests:
  - {do: CREATE Pod shop/web, image: "our-registry/web:1.4", want: allowed}
  - {do: CREATE Pod shop/web, image: "ghcr.io/shop/web:latest", want: denied}
  - {do: CREATE Pod shop/web, image: "mirror:5000/web", want: denied}
  - {do: CREATE Pod shop/web, image: "ghcr.io/shop/web:1.4", initImage: busybox, want: denied}
  - {do: CREATE Pod shop/web, image: "ghcr.io/shop/web@sha256:…", want: allowed}
  solution:
    validate:
      failureAction: Enforce
      message: This image is not allowed.
      deny: {conditions: {any: [{key: "{{ images.*.*.tag[] }}", operator: AnyIn, value: [latest]}]}}
differences:
- id: tag-beside-digest
  guides: In `images`, an image has a `tag` or a `digest`, and never both.
  kyverno: "`web:1.4@sha256:…` has both. Only `reference` leaves the tag out."
  safe: To learn whether an image is pinned, test its `digest`. A tag says nothing about that.
  scenario:
    policy:
      name: note-tag
      rule: annotate
      match: {any: [{resources: {kinds: [Pod]}}]}
      mutate: {patchStrategicMerge: {metadata: {annotations: {tag: "{{ images.containers.app.tag }}", digest: "{{ images.containers.app.digest }}"}}}}
    requests: [{do: CREATE Pod shop/web, image: "ghcr.io/shop/web:v1.4@sha256:…", has: {metadata.annotations.tag: v1.4, "starts_with(metadata.annotations.digest, 'sha256:')": true}}]
questions:
- id: image-path
  ask: The container `app` has the image `ghcr.io/shop/tools/migrate:2.1`. What is `images.containers.app.path`?
  answer: "`shop/tools/migrate`"
  wrong: ["`shop/tools`", "`migrate`", "`ghcr.io/shop/tools/migrate`"]
  why: The path is all that stands between the registry and the tag. `name` is its last part, `migrate`.
  scenario:
    policy:
      name: note-path
      rule: annotate
      match: {any: [{resources: {kinds: [Pod]}}]}
      mutate: {patchStrategicMerge: {metadata: {annotations: {path: "{{ images.containers.app.path }}", name: "{{ images.containers.app.name }}"}}}}
    requests: [{do: CREATE Pod shop/web, image: "ghcr.io/shop/tools/migrate:2.1", has: {metadata.annotations.path: shop/tools/migrate, metadata.annotations.name: migrate}}]
- id: implied-latest
  ask: Which image gets past this pattern, and still runs the tag `latest`?
  show: true
  answer: "`ghcr.io/shop/web`"
  wrong: ["`ghcr.io/shop/web:latest`", "`ghcr.io/shop/latest:1.4`", "`web:latest`"]
  why: A pattern sees the text as it was typed, and the API server adds no tag to it. The variable `images` does have the default.
  scenario:
    policy:
      name: pin-images
      rule: no-latest-tag
      validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "!*:latest"}]}}}
    common: {match: {any: [{resources: {kinds: [Pod]}}]}}
    requests:
    - {do: CREATE Pod shop/web, image: ghcr.io/shop/web, want: allowed}
    - {do: CREATE Pod shop/web, image: "ghcr.io/shop/web:latest", want: denied}
    - {do: CREATE Pod shop/web, image: "web:latest", want: denied}
- id: immutable-reference
  ask: Which of these is sure to mean the same content next month?
  answer: "`ghcr.io/shop/web:latest@sha256:…`"
  wrong: ["`ghcr.io/shop/web:1.4.2`", "`ghcr.io/shop/web:sha256-7c1e5a90`", "`ghcr.io/shop/web:1.4.2-build.20250301`"]
  why: Only what follows `@` is a digest, and it decides what is pulled. Anything after `:` alone is a tag, however exact it looks, and a tag can be pushed again.
  scenario:
    policy:
      name: pin-images
      rule: require-digest
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate: {failureAction: Enforce, deny: {conditions: {any: [{key: "{{ images.containers.app.digest || 'none' }}", operator: Equals, value: none}]}}}
    requests:
    - {do: CREATE Pod shop/web, image: "ghcr.io/shop/web:latest@sha256:…", want: allowed}
    - {do: CREATE Pod shop/web, image: "ghcr.io/shop/web:sha256-7c1e5a90", want: denied}
- id: default-registry
  ask: You set `defaultRegistry` to `mirror.example.com` in Kyverno's ConfigMap. What changes for a Pod with the image `nginx:1.27`?
  answer: Rules see that registry in `images`. The Pod stays as it is.
  wrong: [The Pod's `image` is rewritten to name that registry., The node pulls the image from that registry., The Pod is refused for naming no registry.]
  why: The setting tells Kyverno how to read a short name. It should say what your nodes do, and does not make them do it. To change the Pod, write a mutate rule.
  scenario:
    policy:
      name: note-registry
      rule: annotate
      match: {any: [{resources: {kinds: [Pod]}}]}
      mutate: {patchStrategicMerge: {metadata: {annotations: {registry: "{{ images.containers.app.registry }}"}}}}
    cluster: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: kyverno, namespace: kyverno}
      data:
        defaultRegistry: mirror.example.com
    requests: [{do: CREATE Pod shop/web, image: "nginx:1.27", has: {metadata.annotations.registry: mirror.example.com, "spec.containers[0].image": "nginx:1.27"}}]
