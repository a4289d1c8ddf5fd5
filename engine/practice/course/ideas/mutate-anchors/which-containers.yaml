need: In each new Pod, give a read-only root filesystem to every container whose image is from `$registry1`, and to no other.
point: In a list, `()` picks the items that the fields beside it are written to. Its pattern must cover the whole value. A plain `name` patches just the container of that name.
forms: [object, choose]
look: [spec.containers.name, spec.containers.image, spec.containers.securityContext]
words: {registry: [registry.example, images.example, hub.example], helper: [proxy, logs, metrics]}
common: {name: read-only-root, rule: set-read-only, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
right: {mutate: {patchStrategicMerge: {spec: {containers: [{(image): "$registry1/*", securityContext: {readOnlyRootFilesystem: true}}]}}}}
mistakes:
- policy: {mutate: {patchStrategicMerge: {spec: {containers: [{(image): "$registry1", securityContext: {readOnlyRootFilesystem: true}}]}}}}
- policy: {mutate: {patchStrategicMerge: {spec: {containers: [{(name): "$registry1/*", securityContext: {readOnlyRootFilesystem: true}}]}}}}
- policy: {mutate: {patchStrategicMerge: {spec: {containers: [{(image): "*/*", securityContext: {readOnlyRootFilesystem: true}}]}}}}
- policy: {mutate: {patchStrategicMerge: {spec: {containers: [{name: app, securityContext: {readOnlyRootFilesystem: true}}]}}}}
requests:
- do: CREATE Pod $ns1/$app1
  about: with the container `app` from `$registry2`, and `$helper1` from `$registry1`
  pod: {containers: [{name: app, image: "$registry2/$app1:1.4"}, {name: $helper1, image: "$registry1/$helper1:2.0"}]}
  has: {"spec.containers[?securityContext.readOnlyRootFilesystem].name": [$helper1]}
- do: CREATE Pod $ns1/$app2
  about: with the containers `app` and `$helper2`, both from `$registry1`
  pod: {containers: [{name: app, image: "$registry1/$app2:3.1"}, {name: $helper2, image: "$registry1/$helper2:2.0"}]}
  has: {"spec.containers[?securityContext.readOnlyRootFilesystem].name": [app, $helper2]}
- do: CREATE Pod $ns2/$app3
  about: with the container `app` from `$registry1`, and `$helper1` from `$registry3`
  pod: {containers: [{name: app, image: "$registry1/$app3:1.0"}, {name: $helper1, image: "$registry3/$helper1:2.0"}]}
  has: {"spec.containers[?securityContext.readOnlyRootFilesystem].name": [app]}
- do: CREATE Pod $ns2/$app4
  about: with the containers `app` and `$helper3`, both from `$registry2`
  pod: {containers: [{name: app, image: "$registry2/$app4:1.0"}, {name: $helper3, image: "$registry2/$helper3:2.0"}]}
  has: {"spec.containers[?securityContext.readOnlyRootFilesystem].name": []}
