need: Change each new Pod as the old rule does, in a MutatingPolicy.
point: "`filter` picks the containers, as a conditional anchor did, and `map` makes an item for each, which is merged by its `name`. `==` knows no wildcards. A `JSONPatch` goes by position."
forms: [object, choose]
look: [spec.containers.name, spec.containers.imagePullPolicy]
words: {registry: [registry.example, images.example, hub.example], helper: [proxy, logs, metrics]}
before:
  match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}
  mutate: {patchStrategicMerge: {spec: {containers: [{(image): "$registry1/*", imagePullPolicy: Always}]}}}
common:
  kind: MutatingPolicy
  name: always-pull
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
right:
  mutations:
  - patchType: ApplyConfiguration
    applyConfiguration:
      expression: |-
        Object{spec: Object.spec{containers:
          object.spec.containers
            .filter(c, c.image.startsWith("$registry1/"))
            .map(c, Object.spec.containers{name: c.name, imagePullPolicy: "Always"})
        }}
mistakes:
- policy:
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: |-
          Object{spec: Object.spec{containers:
            object.spec.containers
              .map(c, Object.spec.containers{name: c.name, imagePullPolicy: "Always"})
          }}
- policy:
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: |-
          Object{spec: Object.spec{containers:
            object.spec.containers
              .filter(c, c.image == "$registry1/*")
              .map(c, Object.spec.containers{name: c.name, imagePullPolicy: "Always"})
          }}
- policy:
    mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: |-
          object.spec.containers
            .filter(c, c.image.startsWith("$registry1/"))
            .map(c, JSONPatch{op: "add", path: "/spec/containers/0/imagePullPolicy", value: "Always"})
requests:
- do: CREATE Pod $ns1/$app1
  about: with the container `app` from `$registry2`, and `$helper1` from `$registry1`
  pod: {containers: [{name: app, image: "$registry2/$app1:1.4"}, {name: $helper1, image: "$registry1/$helper1:2.0"}]}
  has: {"spec.containers[?imagePullPolicy=='Always'].name": [$helper1]}
- do: CREATE Pod $ns1/$app2
  about: with the container `app` from `$registry1`, and `$helper2` from `$registry1`
  pod: {containers: [{name: app, image: "$registry1/$app2:1.4"}, {name: $helper2, image: "$registry1/$helper2:2.0"}]}
  has: {"spec.containers[?imagePullPolicy=='Always'].name": [app, $helper2]}
- do: CREATE Pod $ns2/$app3
  about: with the container `app` from `$registry1`, and `$helper1` from `$registry3`
  pod: {containers: [{name: app, image: "$registry1/$app3:1.4"}, {name: $helper1, image: "$registry3/$helper1:2.0"}]}
  has: {"spec.containers[?imagePullPolicy=='Always'].name": [app]}
- do: CREATE Pod $ns2/$app4
  about: with the container `app` from `$registry2`, and `$helper3` from `$registry3`
  pod: {containers: [{name: app, image: "$registry2/$app4:1.4"}, {name: $helper3, image: "$registry3/$helper3:2.0"}]}
  has: {"spec.containers[?imagePullPolicy=='Always'].name": []}
