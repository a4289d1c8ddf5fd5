title: Anchors in a mutation
competency: mutation
summary: "`+(key)` adds a field only if it is absent. In a list, `(key)` picks the items to patch, while `<(key)` is a condition on the whole patch."
text: |
  A plain key in `patchStrategicMerge` always writes its value. An anchor makes that depend on the
  object. A mutation has three, and only `+()` writes its own value. The other two are conditions, which may
  use `*`, `?` and `!`.

  `+()` looks at its own key alone. `+(labels)` does nothing to an object that has any label, so put
  the anchor on the label itself.

  In a list, `()` speaks only for its own item. `(name): "*"` patches every container, and never adds one.
  If no item fits, the rest of the patch is still applied. To make a field elsewhere depend on a list, use `<()`.
table:
- [Anchor, Name, Means]
- ["`+(tier): edge`", Add if not present, "Write this, unless the object has a `tier`"]
- ["`(type): NodePort`", "Conditional, outside a list", Apply the patch only if this fits]
- ["`- (image): \"nginx:*\"`", "Conditional, in a list", Apply the fields beside it to each item that fits]
- ["`- <(image): \"nginx:*\"`", Global, Apply the rest of the patch only if some item fits]
scenario:
  common: {name: mark-unpinned, rule: mark-latest, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
  policy: {mutate: {patchStrategicMerge: {metadata: {labels: {unpinned: "true"}}, spec: {containers: [{(image): "*:latest"}]}}}}
  requests:
  - {do: CREATE Pod shop/web, image: "nginx:1.27", has: {metadata.labels.unpinned: "true"}}
predict:
  ask: What happens to the Pod?
  answer: It gets the label.
  wrong: [It is stored unchanged., Its image becomes `*:latest`., It is denied.]
task:
  goal: "Label a new Pod `unpinned: \"true\"` only if one of its containers has an image that ends in `:latest`."
  hints: [The condition is in a list, and must govern a field outside it., "Write `<(image)`."]
  requests:
  - {do: CREATE Pod shop/web, image: "nginx:1.27", has: {metadata.labels.unpinned: null}, must: "Must not get the label."}
  - {do: CREATE Pod shop/api, image: "nginx:latest", has: {metadata.labels.unpinned: "true"}, must: "Must get `unpinned: \"true\"`."}
  - do: CREATE Pod shop/cart
    about: with the images `nginx:1.27` and `envoy:latest`
    pod: {containers: [{name: app, image: "nginx:1.27"}, {name: proxy, image: "envoy:latest"}]}
    has: {metadata.labels.unpinned: "true"}
    must: "Must get `unpinned: \"true\"`."
  solution: {mutate: {patchStrategicMerge: {metadata: {labels: {unpinned: "true"}}, spec: {containers: [{<(image): "*:latest"}]}}}}
differences:
- id: condition-in-a-list
  ideas: [mutate-anchors/whole-patch]
  guides: One conditional anchor that is false stops the whole patch.
  kyverno: "True outside a list. In a list, a conditional anchor that no item fits drops only its own item, and the rest of the patch is applied."
  safe: Use `<()` or a precondition when a list decides about a field outside it.
  scenario:
    common: {name: mark-cache, rule: mark-redis, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
    policy: {mutate: {patchStrategicMerge: {metadata: {labels: {tier: cache}}, spec: {containers: [{(image): "redis:*"}]}}}}
    requests: [{do: CREATE Pod shop/web, image: "nginx:1.27", has: {metadata.labels.tier: cache}}]
questions:
- id: anchor-for-a-default
  swap: true
  ask: Which key gives a Service a default `tier` label, and keeps a value that its author has set?
  answer: "`+(tier)`"
  wrong: ["`(tier)`", "`<(tier)`", "`tier`"]
  why: "`+()` writes only where the key is absent. `()` and `<()` are conditions that write nothing, and a plain key overwrites."
  scenario:
    common: {name: defaults, rule: add-default, match: {any: [{resources: {kinds: [Service]}}]}}
    policy: {mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): backend}}}}}
    requests:
    - {do: CREATE Service shop/web, has: {metadata.labels.tier: backend}}
    - {do: CREATE Service shop/api, labels: {tier: edge}, has: {metadata.labels.tier: edge}}
- id: add-anchor-on-a-map
  ask: "A Service with the one label `app: web` is created. Which labels is it stored with?"
  show: true
  answer: Only `app`.
  wrong: [Only `tier`., Both `app` and `tier`., None at all.]
  why: The anchor is on `labels`, which is present, so nothing under it is written. `+(tier)` would add the label.
  scenario:
    common: {name: defaults, rule: add-default, match: {any: [{resources: {kinds: [Service]}}]}}
    policy: {mutate: {patchStrategicMerge: {metadata: {+(labels): {tier: backend}}}}}
    requests: [{do: CREATE Service shop/web, labels: {app: web}, want: skip, has: {metadata.labels: {app: web}}}]
- id: false-anchor-in-a-mutation
  ask: A Service of the type `ClusterIP` is created. What does this rule do?
  show: true
  answer: It gives `skip`, and changes nothing.
  wrong: ["It gives `fail`, and denies the request.", "It gives `pass`, and adds the label.", "It gives `pass`, and changes the type."]
  why: Outside a list, a conditional anchor that does not fit stops the whole patch. That is no violation.
  scenario:
    common: {name: mark-exposed, rule: mark-node-ports, match: {any: [{resources: {kinds: [Service]}}]}}
    policy: {mutate: {patchStrategicMerge: {metadata: {labels: {exposed: "true"}}, spec: {(type): NodePort}}}}
    requests:
    - {do: CREATE Service shop/web, type: ClusterIP, want: skip allowed, has: {metadata.labels: null}}
    - {do: CREATE Service shop/api, type: NodePort, want: pass, has: {metadata.labels.exposed: "true"}}
