title: "At least one: `^()`"
competency: validation
summary: "`^(list)` asks that at least one item fits, where a plain list asks it of all. If the list is absent, it passes."
text: |
  A plain list in a pattern is a demand on every item. The existence anchor `^(list)` makes it a demand on at least
  one: some container must be the proxy, some port must be 443. It goes on the list's name, and works only on
  lists of maps.

  One item must fit all the fields at once. A right name in one item and a right image in another do not add up. To ask for two
  different items, write two under the anchor. Each must be found.

  The anchor looks into a list only if the list is there. An object without it passes. If the list is optional, as
  `initContainers` is, require it in a second rule, with `initContainers: "*"`. In the anchor's own pattern, that line would deny the Pod
  with an `error` in place of a `fail`.

  The table has all five anchors of a validation. A sixth, `+()`, is for mutations only.
table:
- [Anchor, Name, Asks]
- ["`(field)`", conditional, "if this fits, its neighbours must"]
- ["`<(field)`", global, "if this fits, the whole pattern must"]
- ["`=(field)`", equality, "if this is there, it must fit"]
- ["`X(field)`", negation, this must be absent]
- ["`^(list)`", existence, at least one item must fit]
scenario:
  common: {name: check-first}
  policy:
    rules:
    - name: needs-preflight
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate: {failureAction: Enforce, pattern: {spec: {^(initContainers): [{name: preflight}]}}}
  requests:
  - {do: CREATE Pod shop/web, about: with no init containers, want: pass allowed}
predict:
  ask: What is the rule's result?
  answer: "`pass`"
  wrong: ["`fail`", "`skip`", "`error`"]
task:
  goal: Deny every Pod that lacks an init container named `preflight`. It may have others beside it. Deny nothing else.
  hints: [Keep the anchor. It is the absent list that gets through., "Copy the rule under another name, with `initContainers: \"*\"` under `spec`."]
  requests:
  - {do: CREATE Pod shop/web, about: with no init containers, want: denied}
  - do: CREATE Pod shop/api
    pod: {initContainers: [{name: migrate, image: "migrate:4.18"}, {name: preflight, image: "preflight:1.0"}], containers: [{name: app, image: "nginx:1.27"}]}
    about: with the init containers `migrate` and `preflight`
    want: allowed
  - do: CREATE Pod shop/cart
    pod: {initContainers: [{name: migrate, image: "migrate:4.18"}], containers: [{name: preflight, image: "preflight:1.0"}]}
    about: with the init container `migrate`, and an ordinary container `preflight`
    want: denied
  - {do: CREATE Service shop/web, want: allowed}
  solution:
    rules:
    - name: needs-preflight
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate: {failureAction: Enforce, pattern: {spec: {^(initContainers): [{name: preflight}]}}}
    - name: needs-init-containers
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate: {failureAction: Enforce, pattern: {spec: {initContainers: "*"}}}
differences:
- id: existence-of-nothing
  guides: The existence anchor checks that at least one item of a list fits the pattern.
  kyverno: It does so only if the list is there. An object that has no such list passes.
  safe: Where the list is optional, require it in a second rule, with a plain `"*"`.
  ideas: [existence-anchor/optional-list]
  scenario:
    policy: {name: pull-secret, rule: needs-secret, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {spec: {^(imagePullSecrets): [{name: registry}]}}}}
    requests: [{do: CREATE Pod shop/web, want: pass}]
questions:
- id: anchor-for-at-least-one
  ask: At least one of a Pod's containers must be named `proxy`. Which key goes above `- name` in the pattern?
  answer: "`^(containers)`"
  wrong: ["`=(containers)`", "`<(containers)`", "`(containers)`"]
  why: Under any other key, every container is held against the item. `=()` then fails a Pod with a second container, and the other two skip it.
  swap: true
  scenario:
    policy: {name: mesh, rule: needs-proxy, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {spec: {^(containers): [{name: proxy}]}}}}
    requests:
    - {do: CREATE Pod shop/web, pod: {containers: [{name: app, image: "nginx:1.27"}, {name: proxy, image: "envoy:1.31"}]}, want: pass}
    - {do: CREATE Pod shop/web, want: fail}
- id: existence-one-item
  ask: A Service has two ports, `https` on 8443 and `web` on 443. What does this rule give?
  show: true
  answer: "`fail`, since no single port has both."
  wrong: ["`pass`, since both values are found in the list.", "`skip`, since no port is picked.", "`fail`, since it has a second port."]
  why: The fields of one item in the pattern must all fit one and the same item of the list. Other items do no harm.
  scenario:
    common: {name: serve-tls, rule: https-port, match: {any: [{resources: {kinds: [Service]}}]}}
    policy: {validate: {pattern: {spec: {^(ports): [{name: https, port: 443}]}}}}
    requests:
    - {do: CREATE Service shop/web, content: {spec: {ports: [{name: https, port: 8443}, {name: web, port: 443}]}}, want: fail}
    - {do: CREATE Service shop/web, content: {spec: {ports: [{name: https, port: 443}, {name: web, port: 80}]}}, want: pass}
- id: add-anchor-in-validate
  ask: Which of these anchors makes Kyverno refuse a validate pattern?
  answer: "`+()`"
  wrong: ["`^()`", "`X()`", "`<()`"]
  why: "`+()` adds a field that is absent, so it has a meaning only in a mutation."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}, validate: {pattern: {metadata: {labels: {+(owner): "?*"}}}}}
    requests: [{do: CREATE Service shop/web, want: invalid-policy}]
