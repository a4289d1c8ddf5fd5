need: "Label each Service `example.com/tier: $tier1`, and take its label `$old1` away. No Service may be denied."
point: "`add` works with or without the key, and `remove` passes over a missing one. `replace` needs it. A `/` in a key must be `~1`, or the patch writes a map where the API server wants a string."
forms: [object, decide, denied, choose]
look: [metadata.labels]
words: {old: [legacy, canary, trial, debug]}
common: {name: tidy-labels, rule: set-tier, match: {any: [{resources: {kinds: [Service]}}]}}
right:
  mutate:
    patchesJson6902: |-
      - op: add
        path: /metadata/labels/example.com~1tier
        value: $tier1
      - op: remove
        path: /metadata/labels/$old1
mistakes:
- policy:
    mutate:
      patchesJson6902: |-
        - op: replace
          path: /metadata/labels/example.com~1tier
          value: $tier1
        - op: remove
          path: /metadata/labels/$old1
- policy:
    mutate:
      patchesJson6902: |-
        - op: add
          path: /metadata/labels/example.com/tier
          value: $tier1
        - op: remove
          path: /metadata/labels/$old1
- policy:
    mutate:
      patchesJson6902: |-
        - op: add
          path: /metadata/labels
          value: {example.com/tier: $tier1}
- policy:
    mutate:
      patchesJson6902: |-
        - op: add
          path: /metadata/labels/example.com~1tier
          value: $tier1
        - op: replace
          path: /metadata/labels/$old1
          value: ""
requests:
- {do: CREATE Service $ns1/$app1, labels: {app: $app1, $old1: "true"}, has: {metadata.labels: {app: $app1, example.com/tier: $tier1}}}
- {do: CREATE Service $ns1/$app2, labels: {app: $app2, example.com/tier: $tier2}, has: {metadata.labels: {app: $app2, example.com/tier: $tier1}}}
- {do: UPDATE Service $ns2/$app3, labels: {env: $env1, example.com/tier: $tier3, $old1: "true"}, has: {metadata.labels: {env: $env1, example.com/tier: $tier1}}}
- {do: CREATE Service $ns2/$app4, about: with no labels, has: {metadata.labels: {example.com/tier: $tier1}}}
