need: In a new Pod, the container `app` gets a memory request of `$small1` if it has neither a request nor a limit for memory.
point: A Pod's container that has a limit and no request reaches Kyverno with a request equal to the limit. `resources` is always there, if only as `{}`, so `+()` on it never adds.
forms: [status, choose]
words: {small: [32Mi, 64Mi, 96Mi], large: [256Mi, 512Mi, 1Gi]}
common: {name: default-requests, rule: add-memory, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
right: {mutate: {patchStrategicMerge: {spec: {containers: [{(name): app, resources: {requests: {+(memory): $small1}}}]}}}}
mistakes:
- policy: {mutate: {patchStrategicMerge: {spec: {containers: [{(name): app, +(resources): {requests: {memory: $small1}}}]}}}}
- breaks: 1
  policy: {mutate: {patchStrategicMerge: {spec: {containers: [{(name): app, resources: {requests: {memory: $small1}}}]}}}}
- breaks: 2
  policy: {mutate: {patchStrategicMerge: {spec: {containers: [{(name): app, resources: {+(requests): {memory: $small1}}}]}}}}
requests:
- {do: CREATE Pod $ns1/$app1, about: with no `resources`, has: {"spec.containers[0].resources.requests": {memory: $small1}}}
- do: CREATE Pod $ns1/$app2
  about: with limits on CPU and memory, and no requests
  pod: {containers: [{name: app, image: "$app2:1.4", resources: {limits: {cpu: 500m, memory: $large1}}}]}
  has: {"spec.containers[0].resources.requests": {cpu: 500m, memory: $large1}}
- do: CREATE Pod $ns2/$app3
  about: with a limit on CPU, and no requests
  pod: {containers: [{name: app, image: "$app3:2.0", resources: {limits: {cpu: 250m}}}]}
  has: {"spec.containers[0].resources.requests": {cpu: 250m, memory: $small1}}
- do: CREATE Pod $ns2/$app4
  about: with a limit on CPU, and a request for `$large2` of memory
  pod: {containers: [{name: app, image: "$app4:1.0", resources: {limits: {cpu: 500m}, requests: {memory: $large2}}}]}
  has: {"spec.containers[0].resources.requests": {cpu: 500m, memory: $large2}}
