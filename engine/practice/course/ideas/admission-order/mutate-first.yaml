need: "A new Service with no `env` gets `env: $env1`. One that names an `env` other than `$env1` or `$env2` is denied."
point: A validate rule judges the object after every mutation, wherever it stands in the policy. A mutation can thus mend a bad request, or spoil a good one.
forms: [decide, denied]
common: {name: env-label}
right:
  rules:
  - {name: check-env, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {env: "$env1 | $env2"}}}}}
  - {name: default-env, match: {any: [{resources: {kinds: [Service]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(env): $env1}}}}}
mistakes:
- breaks: 2
  policy:
    rules:
    - {name: check-env, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {env: "$env1 | $env2"}}}}}
    - {name: default-env, match: {any: [{resources: {kinds: [Service]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {env: $env1}}}}}
- policy:
    rules:
    - {name: check-env, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {env: "$env1 | $env2"}}}}}
    - {name: default-env, match: {any: [{resources: {kinds: [Service]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(env): $env3}}}}}
- breaks: 1
  policy:
    rules:
    - {name: check-env, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {env: "$env1 | $env2"}}}}}
    - {name: default-env, match: {any: [{resources: {kinds: [Service]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {env: $env3}}}}}
requests:
- {do: CREATE Service $ns1/$app1, about: with no labels, want: allowed, has: {metadata.labels.env: $env1}}
- {do: CREATE Service $ns1/$app2, labels: {env: $env2}, want: allowed, has: {metadata.labels.env: $env2}}
- {do: CREATE Service $ns2/$app3, labels: {env: $env3}, want: denied}
- {do: CREATE Service $ns2/$app4, labels: {app: $app4}, want: allowed, has: {metadata.labels.env: $env1}}
- {do: CREATE Service $ns2/$app5, labels: {app: $app5, env: $env4}, want: denied}
