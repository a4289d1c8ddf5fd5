need: In each new Pod, the first container gets `$flag1` as its last argument, and keeps those that it has.
point: "`add` at `-` appends, and at a number it inserts before that item. `add` on the list's own key overwrites the whole list. `replace` overwrites one item, which must be there."
forms: [object, choose]
look: [spec.containers.name, spec.containers.args]
words: {flag: [--verbose, --metrics, --port=8080, --workers=4, --log=json]}
common: {name: add-argument, rule: append-flag, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
right:
  mutate:
    patchesJson6902: |-
      - op: add
        path: /spec/containers/0/args/-
        value: $flag1
mistakes:
- policy:
    mutate:
      patchesJson6902: |-
        - op: add
          path: /spec/containers/0/args/0
          value: $flag1
- policy:
    mutate:
      patchesJson6902: |-
        - op: add
          path: /spec/containers/0/args
          value: [$flag1]
- policy:
    mutate:
      patchesJson6902: |-
        - op: replace
          path: /spec/containers/0/args/0
          value: $flag1
- policy:
    mutate:
      patchesJson6902: |-
        - op: replace
          path: /spec/containers/0/args/1
          value: $flag1
requests:
- do: CREATE Pod $ns1/$app1
  about: with the arguments `$flag2` and `$flag3`
  pod: {containers: [{name: app, image: "$app1:1.4", args: [$flag2, $flag3]}]}
  has: {"spec.containers[0].args": [$flag2, $flag3, $flag1]}
- do: CREATE Pod $ns1/$app2
  about: with the argument `$flag4`
  pod: {containers: [{name: app, image: "$app2:3.1", args: [$flag4]}]}
  has: {"spec.containers[0].args": [$flag4, $flag1]}
- do: CREATE Pod $ns2/$app3
  about: with the arguments `serve`, `$flag3` and `$flag5`
  pod: {containers: [{name: app, image: "$app3:1.0", args: [serve, $flag3, $flag5]}]}
  has: {"spec.containers[0].args": [serve, $flag3, $flag5, $flag1]}
- {do: CREATE Pod $ns2/$app4, about: with no arguments, has: {"spec.containers[0].args": [$flag1]}}
