need: All containers and init containers must come from `$registry1`. Containers other than `$sidecar1` need a memory limit and a readiness probe, and init containers may not be privileged.
point: Each loop has its own list and its own preconditions. An element that one loop passes over is still judged by the others.
forms: [line, line, decide]
words: {sidecar: [logs, proxy, metrics], registry: [registry.example.com, images.example.org, hub.example.net]}
common: {name: container-rules, rule: each-container, match: {any: [{resources: {kinds: [Pod]}}]}}
right:
  validate:
    failureAction: Enforce
    foreach:
    - {list: "request.object.spec.[containers, initContainers][]", pattern: {image: "$registry1/*"}}
    - list: request.object.spec.containers
      preconditions: {all: [{key: "{{ element.name }}", operator: NotEquals, value: $sidecar1}]}
      pattern: {resources: {limits: {memory: "?*"}}, readinessProbe: "*"}
    - {list: request.object.spec.initContainers, pattern: {=(securityContext): {=(privileged): false}}}
mistakes:
- policy:
    validate:
      failureAction: Enforce
      foreach:
      - {list: "request.object.spec.[containers, initContainers][]", pattern: {image: "$registry1/*"}}
      - list: request.object.spec.containers
        preconditions: {all: [{key: "{{ element.name }}", operator: Equals, value: $sidecar1}]}
        pattern: {resources: {limits: {memory: "?*"}}, readinessProbe: "*"}
      - {list: request.object.spec.initContainers, pattern: {=(securityContext): {=(privileged): false}}}
requests:
- do: CREATE Pod $ns1/$app1
  pod:
    initContainers: [{name: setup, image: "$registry1/setup:1.0"}]
    containers:
    - {name: app, image: "$registry1/$app1:1.4", resources: {limits: {memory: 1Gi}}, readinessProbe: {tcpSocket: {port: 80}}}
    - {name: $sidecar1, image: "$registry1/$sidecar1:2.0", resources: {limits: {memory: 64Mi}}}
  about: as shown
  want: allowed
- do: CREATE Pod $ns1/$app2
  pod:
    initContainers: [{name: setup, image: "$registry1/setup:1.0"}]
    containers:
    - {name: app, image: "$registry1/$app2:1.4", resources: {limits: {memory: 1Gi}}, readinessProbe: {tcpSocket: {port: 80}}}
    - {name: $sidecar1, image: "$registry2/$sidecar1:2.0"}
  about: as shown
  want: denied
- do: CREATE Pod $ns1/$app3
  pod:
    initContainers: [{name: setup, image: "$registry1/setup:1.0", securityContext: {privileged: false}}]
    containers:
    - {name: $sidecar1, image: "$registry1/$sidecar1:2.0", securityContext: {privileged: true}}
    - {name: app, image: "$registry1/$app3:1.4", resources: {limits: {cpu: "1"}}, readinessProbe: {tcpSocket: {port: 80}}}
  about: as shown
  want: denied
- do: CREATE Pod $ns2/$app4
  pod:
    initContainers: [{name: setup, image: "$registry1/setup:1.0", securityContext: {privileged: true}}]
    containers:
    - {name: app, image: "$registry1/$app4:1.4", resources: {limits: {memory: 1Gi}}, readinessProbe: {tcpSocket: {port: 80}}}
    - {name: $sidecar1, image: "$registry1/$sidecar1:2.0"}
  about: as shown
  want: denied
