title: The label that got skipped
topic: conditional-anchors
level: hard
goal: Every Pod needs a `team` label that is not empty. Each container that runs a tag of `envoy` also needs a memory limit. Pods without the label are getting in. Deny all that break either demand, and no others.
common: {name: team-and-proxy}
start:
  rules:
  - name: team-and-limit
    match: {any: [{resources: {kinds: [Pod]}}]}
    validate:
      failureAction: Enforce
      pattern: {metadata: {labels: {team: "?*"}}, spec: {containers: [{(image): "envoy:*", resources: {limits: {memory: "?*"}}}]}}
hints: ["What is the result for a Pod with no `envoy`?", A condition that picks nothing skips the whole pattern., Give each demand a rule of its own.]
moral: A `skip` takes the whole rule with it. What is always required does not belong in a pattern that has a condition.
requests:
- {do: CREATE Pod shop/web, labels: {app: web}, image: "nginx:1.27", want: denied}
- {do: CREATE Pod shop/api, labels: {team: search}, image: "nginx:1.27", want: allowed}
- {do: CREATE Pod shop/cart, labels: {team: ""}, image: "nginx:1.27", want: denied}
- do: CREATE Pod shop/edge
  labels: {team: search}
  pod: {containers: [{name: app, image: "nginx:1.27"}, {name: proxy, image: "envoy:1.31", resources: {limits: {memory: 128Mi}}}]}
  about: with an `nginx` that has no limits, and an `envoy` that has a memory limit
  want: allowed
- do: CREATE Pod shop/gateway
  labels: {team: search}
  pod: {containers: [{name: app, image: "nginx:1.27"}, {name: proxy, image: "envoy:1.30", resources: {limits: {cpu: 500m}}}]}
  about: with an `envoy` that has only a CPU limit
  want: denied
- {do: UPDATE Pod shop/api, labels: {app: api}, oldLabels: {team: search}, want: denied}
- {do: CREATE Service shop/web, want: allowed}
solution:
  rules:
  - name: team
    match: {any: [{resources: {kinds: [Pod]}}]}
    validate: {failureAction: Enforce, pattern: {metadata: {labels: {team: "?*"}}}}
  - name: proxy-limit
    match: {any: [{resources: {kinds: [Pod]}}]}
    validate: {failureAction: Enforce, pattern: {spec: {containers: [{(image): "envoy:*", resources: {limits: {memory: "?*"}}}]}}}
cheats:
- rules:
  - name: team-and-limit
    match: {any: [{resources: {kinds: [Pod]}}]}
    validate: {failureAction: Enforce, pattern: {metadata: {labels: {team: "?*"}}, spec: {containers: [{resources: {limits: {memory: "?*"}}}]}}}
- rules:
  - name: team-and-limit
    match: {any: [{resources: {kinds: [Pod]}}]}
    validate: {failureAction: Enforce, pattern: {metadata: {labels: {team: "?*"}}, spec: {containers: [{<(image): "envoy:*", resources: {limits: {memory: "?*"}}}]}}}
