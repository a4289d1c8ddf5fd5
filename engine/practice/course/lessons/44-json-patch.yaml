title: JSON patches
competency: json-patches
summary: "`patchesJson6902` lists operations on paths: `add`, `replace`, `remove`. `/-` appends, and `~1` is a `/` in a key. Only `replace` fails on a missing key."
text: |
  `patchesJson6902` is a string, usually written after `|-`. It holds a list of operations, which run in order.
  The table has the usual three. Each has an `op`, a `path` and, except for `remove`, a `value`. There are no anchors and no wildcards.

  A path is keys joined by `/`. In a list, it takes a position from 0, or `-` for the end. A `/` that is part
  of a key is written `~1`, and a `~` is `~0`.

  Kyverno is more lenient about missing paths than RFC 6902, which gives the field its name. Where an operation does fail, the rule
  gives `error`, and by default the request is denied.
table:
- ["`op`", On a key that is there, On a missing key, At a position in a list]
- ["`add`", Overwrites it, "Adds it, and its parents", Inserts before that item]
- ["`replace`", Overwrites it, An error, Overwrites that item]
- ["`remove`", Removes it, Does nothing, "Removes that item, and the rest move up"]
scenario:
  common: {name: note-team, rule: annotate-team, match: {any: [{resources: {kinds: [Service]}}]}}
  policy:
    mutate:
      patchesJson6902: |-
        - op: add
          path: /metadata/annotations/example.com/team
          value: platform
  requests:
  - {do: CREATE Service shop/web, want: denied}
predict:
  ask: The Service has no annotations. What happens to it?
  answer: It is denied, since the patch makes `example.com` a map.
  wrong: ["It is denied, since `annotations` is not there to add to.", It gets the annotation `example.com/team`., It is stored unchanged.]
task:
  goal: "Give every Service the annotation `example.com/team: platform`, and keep its other annotations."
  hints: [The slash in the key is read as a step down., "Write `example.com~1team`."]
  requests:
  - {do: CREATE Service shop/web, has: {metadata.annotations: {example.com/team: platform}}, must: "Must get `example.com/team: platform`."}
  - {do: UPDATE Service shop/api, annotations: {example.com/team: search, note: keep}, has: {metadata.annotations: {example.com/team: platform, note: keep}}, must: "Must keep `note`, and `example.com/team` must become `platform`."}
  solution:
    mutate:
      patchesJson6902: |-
        - op: add
          path: /metadata/annotations/example.com~1team
          value: platform
questions:
- id: patch-escape-slash
  swap: true
  ask: How is the label `app.kubernetes.io/name` written at the end of a JSON patch's `path`?
  answer: "`app.kubernetes.io~1name`"
  wrong: ["`app.kubernetes.io~0name`", "`app.kubernetes.io%2Fname`", "`app~1kubernetes~1io/name`"]
  why: "`~1` stands for `/`, and `~0` for `~`. A dot needs no escape, since only `/` divides a path."
  scenario:
    common: {name: name-services, rule: add-name, match: {any: [{resources: {kinds: [Service]}}]}}
    policy:
      mutate:
        patchesJson6902: |-
          - op: add
            path: /metadata/labels/app.kubernetes.io~1name
            value: web
    requests: [{do: CREATE Service shop/web, has: {metadata.labels: {app.kubernetes.io/name: web}}}]
- id: patch-replace-missing
  ask: "A Service with the one label `app: web` is created. What happens?"
  show: true
  answer: The rule gives `error`, and the request is denied.
  wrong: ["The rule gives `skip`, and the request is allowed.", "The rule gives `pass`, and the label is added.", "The rule gives `fail`, and a report records it."]
  why: "`replace` needs its path to exist, and an error blocks under the default `failurePolicy: Fail`. `add` works whether or not the key is there."
  scenario:
    common: {name: set-tier, rule: set-tier, match: {any: [{resources: {kinds: [Service]}}]}}
    policy:
      mutate:
        patchesJson6902: |-
          - op: replace
            path: /metadata/labels/tier
            value: edge
    requests: [{do: CREATE Service shop/web, labels: {app: web}, want: error denied}]
- id: patch-positions-shift
  ask: A container has the arguments `[a, b, c, d]`. Which does it have after this patch?
  show: true
  answer: "`[b, d]`"
  wrong: ["`[c, d]`", "`[a, d]`", "`[b, c, d]`"]
  why: Each operation sees what the last has left. Once `a` is gone, position 1 holds `c`. To remove several items, start from the end.
  scenario:
    common: {name: trim-arguments, rule: drop-two, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
    policy:
      mutate:
        patchesJson6902: |-
          - op: remove
            path: /spec/containers/0/args/0
          - op: remove
            path: /spec/containers/0/args/1
    requests:
    - do: CREATE Pod shop/web
      about: with the arguments `[a, b, c, d]`
      pod: {containers: [{name: app, image: "nginx:1.27", args: [a, b, c, d]}]}
      has: {"spec.containers[0].args": [b, d]}
