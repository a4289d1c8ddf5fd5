need: Change each new Pod as the old rule does, in a MutatingPolicy.
point: "An `ApplyConfiguration` may not touch `args`, which has no merge key. A `JSONPatch` appends only to a list that is there, so ask with `has()`, and add the whole list if it is not."
forms: [object, decide, choose]
look: [spec.containers.name, spec.containers.args]
words: {flag: [--verbose, --metrics, --port=8080, --workers=4, --log=json]}
before:
  match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}
  mutate:
    patchesJson6902: |-
      - op: add
        path: /spec/containers/0/args/-
        value: $flag1
common:
  kind: MutatingPolicy
  name: add-argument
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
right:
  mutations:
  - patchType: JSONPatch
    jsonPatch:
      expression: |-
        has(object.spec.containers[0].args) ?
          [JSONPatch{op: "add", path: "/spec/containers/0/args/-", value: "$flag1"}] :
          [JSONPatch{op: "add", path: "/spec/containers/0/args", value: ["$flag1"]}]
mistakes:
- breaks: 3
  policy:
    mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          [JSONPatch{op: "add", path: "/spec/containers/0/args/-", value: "$flag1"}]
- policy:
    mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          [JSONPatch{op: "add", path: "/spec/containers/0/args", value: ["$flag1"]}]
- policy:
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: |-
          Object{spec: Object.spec{containers: [
            Object.spec.containers{name: "app", args: ["$flag1"]}
          ]}}
- breaks: 3
  policy:
    mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          size(object.spec.containers[0].args) > 0 ?
            [JSONPatch{op: "add", path: "/spec/containers/0/args/-", value: "$flag1"}] :
            [JSONPatch{op: "add", path: "/spec/containers/0/args", value: ["$flag1"]}]
requests:
- do: CREATE Pod $ns1/$app1
  about: with the arguments `$flag2` and `$flag3`
  pod: {containers: [{name: app, image: "$app1:1.4", args: [$flag2, $flag3]}]}
  has: {"spec.containers[0].args": [$flag2, $flag3, $flag1]}
- do: CREATE Pod $ns1/$app2
  about: with the argument `$flag4`
  pod: {containers: [{name: app, image: "$app2:3.1", args: [$flag4]}]}
  has: {"spec.containers[0].args": [$flag4, $flag1]}
- {do: CREATE Pod $ns2/$app3, by: $tools1/$robot1, about: with no arguments, has: {"spec.containers[0].args": [$flag1]}}
- {do: CREATE Pod $ns2/$app4, about: with no arguments, has: {"spec.containers[0].args": [$flag1]}}
