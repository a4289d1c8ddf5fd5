title: A patch that denies
topic: json-patch
level: easy
goal: "Every Ingress gets the annotation `example.com/tls: required`, and loses the annotation `example.com/allow-http`. Its other annotations stay, and none may be denied."
common: {name: require-tls, rule: set-annotations, match: {any: [{resources: {kinds: [Ingress]}}]}}
start:
  mutate:
    patchesJson6902: |-
      - op: replace
        path: /metadata/annotations/example.com/tls
        value: required
      - op: remove
        path: /metadata/annotations/example.com/allow-http
hints: ["A `/` in a key is written `~1`, in both paths.", "Which operation works whether or not the key is there?"]
moral: "`add` also overwrites, so `replace` is seldom needed. A `remove` with a wrong path fails in silence."
requests:
- {do: CREATE Ingress shop/web, annotations: {example.com/tls: optional}, has: {metadata.annotations: {example.com/tls: required}}, must: "`example.com/tls` must become `required`."}
- {do: CREATE Ingress shop/api, has: {metadata.annotations: {example.com/tls: required}}, must: "Must get `example.com/tls: required`."}
- {do: UPDATE Ingress shop/cart, annotations: {example.com/allow-http: "true", owner: dana}, has: {metadata.annotations: {example.com/tls: required, owner: dana}}, must: "Must keep `owner`, lose `example.com/allow-http`, and get `example.com/tls: required`."}
solution:
  mutate:
    patchesJson6902: |-
      - op: add
        path: /metadata/annotations/example.com~1tls
        value: required
      - op: remove
        path: /metadata/annotations/example.com~1allow-http
cheats:
- mutate:
    patchesJson6902: |-
      - {op: replace, path: /metadata/annotations/example.com~1tls, value: required}
      - {op: remove, path: /metadata/annotations/example.com~1allow-http}
- mutate:
    patchesJson6902: |-
      - {op: add, path: /metadata/annotations/example.com~1tls, value: required}
      - {op: remove, path: /metadata/annotations/example.com/allow-http}
- mutate:
    patchesJson6902: |-
      - {op: add, path: /metadata/annotations, value: {example.com/tls: required}}
