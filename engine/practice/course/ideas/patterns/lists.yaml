need: Every one of a Pod's `containers` must have a memory limit. Nothing else matters.
point: The item of a list in a pattern is held against every item of the object's list. A plain field in it is a demand on each, and never picks one.
forms: [decide, denied, choose]
words: {sidecar: [logs, proxy, metrics], memory: [128Mi, 256Mi, 1Gi]}
common: {name: require-limits, rule: memory-limit, match: {any: [{resources: {kinds: [Pod]}}]}}
right: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{resources: {limits: {memory: "?*"}}}]}}}}
mistakes:
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{name: app, resources: {limits: {memory: "?*"}}}]}}}}
- policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: {resources: {limits: {memory: "?*"}}}}}}}
- breaks: 3
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{resources: {limits: "*"}}]}}}}
- policy: {validate: {failureAction: Enforce, pattern: {containers: [{resources: {limits: {memory: "?*"}}}]}}}
requests:
- do: CREATE Pod $ns1/$app1
  pod: {containers: [{name: app, image: "$app1:1.4", resources: {limits: {memory: $memory1}}}]}
  about: with one container, `app`, which has a memory limit
  want: allowed
- do: CREATE Pod $ns1/$app2
  pod: {containers: [{name: app, image: "$app2:1.4", resources: {limits: {memory: $memory1}}}, {name: $sidecar1, image: "$sidecar1:2.0", resources: {limits: {memory: $memory2}}}]}
  about: with the containers `app` and `$sidecar1`, which both have a memory limit
  want: allowed
- do: CREATE Pod $ns1/$app3
  pod: {containers: [{name: app, image: "$app3:1.4", resources: {limits: {memory: $memory1}}}, {name: $sidecar1, image: "$sidecar1:2.0"}]}
  about: with the containers `app`, which has a memory limit, and `$sidecar1`, which has no limits
  want: denied
- do: CREATE Pod $ns2/$app4
  pod: {containers: [{name: app, image: "$app4:1.4", resources: {limits: {cpu: 500m}}}]}
  about: with one container, `app`, which has only a CPU limit
  want: denied
- do: CREATE Pod $ns2/$app5
  pod: {initContainers: [{name: setup, image: "setup:1.0"}], containers: [{name: app, image: "$app5:1.4", resources: {limits: {memory: $memory2}}}]}
  about: with the container `app`, which has a memory limit, and an init container that has none
  want: allowed
