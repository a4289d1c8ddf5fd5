need: In each new Pod, every container that does not set `runAsUser` gets `$id1`. The others keep theirs.
point: "A loop that names its container asks `+()` of each one. With `(name): \"*\"` alone, the first container answers for all. `+(securityContext)` passes over a container that has any such setting."
forms: [object, choose]
look: [spec.containers.name, spec.containers.securityContext.runAsUser]
words: {id: ["1000", "2000", "10001", "65532"], helper: [proxy, logs, metrics]}
common: {name: default-user, rule: add-user, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
right:
  mutate:
    foreach:
    - list: request.object.spec.containers
      patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", securityContext: {+(runAsUser): $id1}}]}}
mistakes:
- policy: {mutate: {patchStrategicMerge: {spec: {containers: [{(name): "*", securityContext: {+(runAsUser): $id1}}]}}}}
- policy:
    mutate:
      foreach:
      - list: request.object.spec.containers
        patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", securityContext: {runAsUser: $id1}}]}}
- breaks: 1
  policy:
    mutate:
      foreach:
      - list: request.object.spec.containers
        patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", +(securityContext): {runAsUser: $id1}}]}}
requests:
- do: CREATE Pod $ns1/$app1
  about: whose first container, `app`, runs as $id2, and whose second has no `securityContext`
  pod: {containers: [{name: app, image: "$app1:1.4", securityContext: {runAsUser: $id2}}, {name: $helper1, image: "$helper1:2.0"}]}
  has: {"spec.containers[?name=='app'].securityContext.runAsUser": [$id2], "spec.containers[?name=='$helper1'].securityContext.runAsUser": [$id1]}
- do: CREATE Pod $ns1/$app2
  about: whose first container, `app`, sets only `runAsNonRoot`, and whose second runs as $id3
  pod: {containers: [{name: app, image: "$app2:3.1", securityContext: {runAsNonRoot: true}}, {name: $helper2, image: "$helper2:2.0", securityContext: {runAsUser: $id3}}]}
  has: {"spec.containers[?name=='app'].securityContext.runAsUser": [$id1], "spec.containers[?name=='$helper2'].securityContext.runAsUser": [$id3]}
- do: CREATE Pod $ns2/$app3
  about: whose first container, `app`, runs as $id3, and whose second sets only `runAsNonRoot`
  pod: {containers: [{name: app, image: "$app3:1.0", securityContext: {runAsUser: $id3}}, {name: $helper1, image: "$helper1:2.0", securityContext: {runAsNonRoot: true}}]}
  has: {"spec.containers[?name=='app'].securityContext.runAsUser": [$id3], "spec.containers[?name=='$helper1'].securityContext.runAsUser": [$id1]}
- {do: CREATE Pod $ns2/$app4, about: whose one container has no `securityContext`, has: {"spec.containers[].securityContext.runAsUser": [$id1]}}
