title: Each container on its own
topic: mutate-foreach
level: hard
goal: "In a new Pod, each container and each init container that does not set `readOnlyRootFilesystem` gets `true`. One that sets it keeps its value. No Pod may be denied."
common: {name: read-only-root, rule: default-read-only, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
start: {mutate: {patchStrategicMerge: {spec: {containers: [{(name): "*", securityContext: {+(readOnlyRootFilesystem): true}}]}}}}
hints:
- "Beside `(name): \"*\"`, the first container decides `+()` for all. Ask each in a round of its own."
- "`foreach` takes several entries. Give `containers` one, and `initContainers` another."
- "Name the item with `(name): \"{{ element.name }}\"`, and end the optional list with `|| []`."
moral: Test a mutation on a Pod whose containers differ, and on one that lacks each optional list.
requests:
- do: CREATE Pod shop/web
  about: whose container `app` sets `readOnlyRootFilesystem` to `false`, and whose container `proxy` does not set it
  pod: {containers: [{name: app, image: "nginx:1.27", securityContext: {readOnlyRootFilesystem: false}}, {name: proxy, image: "envoy:1.31"}]}
  has: {"spec.containers[?securityContext.readOnlyRootFilesystem].name": [proxy]}
  must: "`proxy` must get `true`, and `app` must keep `false`."
- do: CREATE Pod shop/api
  about: whose container `app` sets only `runAsNonRoot`, and whose container `cache` sets `readOnlyRootFilesystem` to `false`
  pod: {containers: [{name: app, image: "nginx:1.27", securityContext: {runAsNonRoot: true}}, {name: cache, image: "redis:7.4", securityContext: {readOnlyRootFilesystem: false}}]}
  has: {"spec.containers[?securityContext.readOnlyRootFilesystem].name": [app], "spec.containers[?securityContext.runAsNonRoot].name": [app]}
  must: "`app` must get `true` and keep `runAsNonRoot`. `cache` must keep `false`."
- do: CREATE Pod shop/cart
  about: whose init container `unpack` sets `readOnlyRootFilesystem` to `false`, and whose init container `migrate` does not set it
  pod:
    initContainers: [{name: unpack, image: "busybox:1.37", securityContext: {readOnlyRootFilesystem: false}}, {name: migrate, image: "flyway:11"}]
    containers: [{name: app, image: "nginx:1.27"}]
  has: {"spec.initContainers[?securityContext.readOnlyRootFilesystem].name": [migrate], "spec.containers[?securityContext.readOnlyRootFilesystem].name": [app]}
  must: "`migrate` and the container `app` must get `true`, and `unpack` must keep `false`."
solution:
  mutate:
    foreach:
    - list: request.object.spec.containers
      patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", securityContext: {+(readOnlyRootFilesystem): true}}]}}
    - list: request.object.spec.initContainers || []
      patchStrategicMerge: {spec: {initContainers: [{(name): "{{ element.name }}", securityContext: {+(readOnlyRootFilesystem): true}}]}}
cheats:
- mutate:
    foreach:
    - list: request.object.spec.containers
      patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", securityContext: {+(readOnlyRootFilesystem): true}}]}}
- mutate:
    foreach:
    - list: request.object.spec.containers
      patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", securityContext: {+(readOnlyRootFilesystem): true}}]}}
    - list: request.object.spec.initContainers
      patchStrategicMerge: {spec: {initContainers: [{(name): "{{ element.name }}", securityContext: {+(readOnlyRootFilesystem): true}}]}}
- mutate:
    foreach:
    - list: request.object.spec.containers
      patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", securityContext: {readOnlyRootFilesystem: true}}]}}
    - list: request.object.spec.initContainers || []
      patchStrategicMerge: {spec: {initContainers: [{(name): "{{ element.name }}", securityContext: {readOnlyRootFilesystem: true}}]}}
- mutate:
    foreach:
    - list: request.object.spec.containers
      patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", +(securityContext): {readOnlyRootFilesystem: true}}]}}
    - list: request.object.spec.initContainers || []
      patchStrategicMerge: {spec: {initContainers: [{(name): "{{ element.name }}", +(securityContext): {readOnlyRootFilesystem: true}}]}}
