title: "If and then: `()` and `<()`"
competency: validation
summary: "`(field)` is an “if” for the fields beside it, and `<(field)` for the whole pattern. A condition that does not hold gives `skip`, never `fail`."
text: |
  The conditional anchor `(field)` is an “if”, and the fields beside it are the “then”. If its value
  fits, they must fit too. If it does not fit, or is absent, they are not checked. An anchor of this kind
  never fails, so it cannot require anything. That is what sets it apart from `=()`.

  In a list it picks items. `(name): proxy` checks the container `proxy`, and passes the others over.

  If nothing is picked, the result is `skip`, and the request goes in. That ends the whole pattern, so
  a demand elsewhere in it may never be checked. Keep what is always required in a rule of its own.

  The global anchor `<(field)` is for a condition in one place and a demand in another: if some container's
  `<(image)` fits, the Pod must have `imagePullSecrets`. If none fits, the rule is skipped. But if the anchor's
  own field is absent, the rest is checked all the same.
table:
- [The anchor's field, "`(field)`", "`<(field)`", "`=(field)`"]
- [fits, the rest is checked, the rest is checked, the rest is checked]
- [does not fit, "`skip`", "`skip`", "`fail`"]
- [is absent, "`skip`", the rest is checked, the rest is checked]
scenario:
  common: {name: lock-the-proxy, rule: read-only-proxy, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{(name): proxy, securityContext: {readOnlyRootFilesystem: true}}]}}}}
  requests:
  - do: CREATE Pod shop/web
    pod: {containers: [{name: app, image: "nginx:1.27"}, {name: sidecar, image: "envoy:1.31"}]}
    about: with the containers `app` and `sidecar`, which runs `envoy:1.31`. Neither is read-only
    want: skip allowed
predict:
  ask: What is the rule's result?
  answer: "`skip`"
  wrong: ["`pass`", "`fail`", "`error`"]
task:
  goal: "Names are too easy to change. Instead, require `readOnlyRootFilesystem: true` of each container that runs a tag of the image `envoy`, whatever its name, and of no other."
  hints: [Move the anchor from `name` to `image`., "`(image): \"envoy:*\"`"]
  requests:
  - do: CREATE Pod shop/web
    pod: {containers: [{name: app, image: "nginx:1.27"}, {name: sidecar, image: "envoy:1.31"}]}
    about: with the containers `app` and `sidecar`, which runs `envoy:1.31`. Neither is read-only
    want: denied
  - do: CREATE Pod shop/api
    pod: {containers: [{name: app, image: "nginx:1.27"}, {name: sidecar, image: "envoy:1.30", securityContext: {readOnlyRootFilesystem: true}}]}
    about: with a writable `nginx:1.27` and a read-only `envoy:1.30`
    want: allowed
  - {do: CREATE Pod shop/edge, pod: {containers: [{name: proxy, image: "haproxy:3.0"}]}, about: with a writable container `proxy` that runs `haproxy:3.0`, want: allowed}
  - do: CREATE Pod shop/gateway
    pod: {containers: [{name: app, image: "envoy:1.30", securityContext: {readOnlyRootFilesystem: false}}]}
    about: "with `envoy:1.30` and `readOnlyRootFilesystem: false`"
    want: denied
  solution: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{(image): "envoy:*", securityContext: {readOnlyRootFilesystem: true}}]}}}}
questions:
- id: conditional-cannot-require
  ask: This rule is meant to allow only images from one registry. A Pod runs `busybox:1.36`. What happens?
  show: true
  answer: The rule is skipped, and the Pod gets in.
  wrong: ["The rule passes, and the Pod gets in.", "The rule fails, and the Pod is denied.", "The rule errs, and the Pod is denied."]
  why: A conditional anchor only decides whether its neighbours are checked. To require the value, leave the brackets off.
  scenario:
    common: {name: own-images, rule: registry, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{(image): "registry.example.com/*"}]}}}}
    requests: [{do: CREATE Pod shop/web, image: "busybox:1.36", want: skip allowed}]
- id: conditional-some-items
  ask: A Pod has the containers `app`, with no limits, and `proxy`, with a memory limit. What is the result?
  show: true
  answer: "`pass`"
  wrong: ["`fail`", "`skip`", "`error`"]
  why: "`app` is passed over, and `proxy` is checked and fits. The result is `skip` only if every item is passed over."
  scenario:
    common: {name: proxy-limits, rule: memory, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {pattern: {spec: {containers: [{(name): proxy, resources: {limits: {memory: "?*"}}}]}}}}
    requests:
    - {do: CREATE Pod shop/web, pod: {containers: [{name: app, image: "nginx:1.27"}, {name: proxy, image: "envoy:1.31", resources: {limits: {memory: 128Mi}}}]}, want: pass}
- id: global-anchor-reach-rule
  ask: Which Pods does this pattern require to have a `nodeSelector`?
  show: true
  answer: Those in which some container runs `cuda`.
  wrong: [Those that have only `cuda` images., "All Pods, which must also run `cuda`.", Those whose first container runs `cuda`.]
  why: One item that fits is enough for a global anchor in a list. With none, the whole rule is skipped.
  scenario:
    common: {name: gpu-nodes, rule: selector, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {pattern: {spec: {containers: [{<(image): "cuda:*"}], nodeSelector: {pool: gpu}}}}}
    requests:
    - {do: CREATE Pod shop/train, pod: {containers: [{name: logs, image: "busybox:1.36"}, {name: app, image: "cuda:12.6"}]}, want: fail}
    - {do: CREATE Pod shop/web, want: skip}
- id: skip-takes-all
  ask: A Pod has no `team` label, and no container named `proxy`. What is the result?
  show: true
  answer: "`skip`"
  wrong: ["`pass`", "`fail`", "`error`"]
  why: Kyverno looks at the part with the anchor first. When that picks nothing, the whole pattern is skipped, and the label is never checked.
  scenario:
    common: {name: team-and-proxy, rule: both, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {pattern: {metadata: {labels: {team: "?*"}}, spec: {containers: [{(name): proxy, image: "envoy:*"}]}}}}
    requests: [{do: CREATE Pod shop/web, labels: {app: web}, want: skip}]
