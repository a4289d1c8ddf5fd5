title: "One of several: `anyPattern`"
competency: validation
summary: "`anyPattern` passes if one of its patterns fits the whole object. Each must be safe alone, and two prohibitions under it forbid only both together."
text: |
  Everything in one `pattern` must fit. For “this or that”, write `anyPattern` in its place: a list of
  whole patterns, of which one must fit. A rule has `pattern` or `anyPattern`, and never both.

  Each pattern is tried alone, against the whole object. They are not mixed item by item. If the first suits one container
  and the second suits the other, neither fits the Pod.

  The rule is as weak as its weakest pattern. The usual case is a setting that may be made on the Pod or on each
  container. A container can override the Pod, so the Pod's pattern must also say that no container does:
  `=(securityContext)`, and under it `=(runAsNonRoot): true`.

  Do not list prohibitions under `anyPattern`. “No `hostPID`, or no `hostIPC`” is true of a Pod that has
  just one of them. Put them side by side in one `pattern`.
scenario:
  common: {name: non-root, rule: pod-or-containers, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy:
    validate:
      failureAction: Enforce
      anyPattern:
      - spec: {securityContext: {runAsNonRoot: true}}
      - spec: {containers: [{securityContext: {runAsNonRoot: true}}]}
  requests:
  - do: CREATE Pod shop/web
    pod: {securityContext: {runAsNonRoot: true}, containers: [{name: app, image: "nginx:1.27", securityContext: {runAsNonRoot: false}}]}
    about: with `runAsNonRoot` true on the Pod, and false on its container
    want: pass allowed
predict:
  ask: The container's setting overrides the Pod's. Does the Pod get in?
  answer: Yes. The first pattern fits.
  wrong: [No. The second pattern does not fit., No. Neither pattern fits., Yes. The rule is skipped.]
task:
  goal: Let a Pod in if `runAsNonRoot` is true on the Pod and false on none of its `containers`, or if it is true on each of them. Deny the rest.
  hints: [Add `containers` to the first pattern., "There, both `securityContext` and `runAsNonRoot` are optional: `=()`."]
  requests:
  - do: CREATE Pod shop/web
    pod: {securityContext: {runAsNonRoot: true}, containers: [{name: app, image: "nginx:1.27", securityContext: {runAsNonRoot: false}}]}
    about: with `runAsNonRoot` true on the Pod, and false on its container
    want: denied
  - do: CREATE Pod shop/api
    pod: {securityContext: {runAsNonRoot: true}, containers: [{name: app, image: "nginx:1.27"}, {name: logs, image: "busybox:1.36", securityContext: {runAsUser: 1000}}]}
    about: with `runAsNonRoot` true on the Pod. One container has no `securityContext`, and one sets only `runAsUser`
    want: allowed
  - {do: CREATE Pod shop/cart, pod: {containers: [{name: app, image: "nginx:1.27", securityContext: {runAsNonRoot: true}}]}, about: with `runAsNonRoot` true on its only container, want: allowed}
  - do: CREATE Pod shop/mailer
    pod: {containers: [{name: app, image: "nginx:1.27", securityContext: {runAsNonRoot: true}}, {name: logs, image: "busybox:1.36", securityContext: {runAsUser: 1000}}]}
    about: with `runAsNonRoot` true on one of its two containers
    want: denied
  - {do: CREATE Pod shop/plain, about: with `runAsNonRoot` nowhere, want: denied}
  solution:
    validate:
      failureAction: Enforce
      anyPattern:
      - spec: {securityContext: {runAsNonRoot: true}, containers: [{=(securityContext): {=(runAsNonRoot): true}}]}
      - spec: {containers: [{securityContext: {runAsNonRoot: true}}]}
questions:
- id: any-pattern-not-mixed
  ask: A Pod has one container from each of these two registries. What does the rule give?
  show: true
  answer: "`fail`, since neither pattern fits both containers."
  wrong: ["`pass`, since each container fits a pattern.", "`pass`, since the first container fits.", "`skip`, since the patterns disagree."]
  why: A pattern must fit the whole object. For a choice in each item, use `|` in the value, or `anyPattern` inside a `foreach`.
  scenario:
    common: {name: own-images, rule: two-registries, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {anyPattern: [{spec: {containers: [{image: "eu.example.com/*"}]}}, {spec: {containers: [{image: "us.example.com/*"}]}}]}}
    requests: [{do: CREATE Pod shop/web, pod: {containers: [{name: app, image: "eu.example.com/web:1.4"}, {name: logs, image: "us.example.com/logs:2.0"}]}, want: fail}]
- id: any-pattern-prohibitions
  ask: Which Pods does this rule fail?
  show: true
  answer: Only those that set both to `true`.
  wrong: [All those that set either to `true`., Those that set neither of them., Those that set `hostPID` alone.]
  why: One pattern that fits is enough, so a Pod fails only if it breaks them all. To forbid each, put both fields in one `pattern`.
  scenario:
    common: {name: host-namespaces, rule: no-sharing, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {anyPattern: [{spec: {=(hostPID): false}}, {spec: {=(hostIPC): false}}]}}
    requests:
    - {do: CREATE Pod shop/web, pod: {hostPID: true, hostIPC: true, containers: [{name: app, image: "nginx:1.27"}]}, want: fail}
    - {do: CREATE Pod shop/web, pod: {hostPID: true, containers: [{name: app, image: "nginx:1.27"}]}, want: pass}
    - {do: CREATE Pod shop/web, want: pass}
- id: pattern-beside-any-pattern
  ask: One rule's `validate` has both a `pattern` and an `anyPattern`. What does Kyverno do?
  answer: It refuses to install the policy.
  wrong: [It requires both of them to fit., It is content if either of them fits., It reads only the `pattern`.]
  why: A validation is of one type. For “this, and one of those”, write two rules, or repeat the common part in each pattern.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Service]}}]}
      validate: {pattern: {metadata: {labels: {app: "?*"}}}, anyPattern: [{metadata: {labels: {owner: "?*"}}}, {metadata: {labels: {team: "?*"}}}]}
    requests: [{do: CREATE Service shop/web, want: invalid-policy}]
