title: "Optional and forbidden fields: `=()` and `X()`"
competency: validation
summary: "`=(field)` must fit if it is there, and passes if it is absent. `X(field)` must be absent, whatever its value. Neither gives a `skip`."
text: |
  A plain field in a pattern is required. An anchor, written around the field's name, changes that.

  The equality anchor `=(field)` means “if it is there, it must fit”. If it is absent, nothing under it is checked, and the
  result can still be `pass`. It covers one level only, so anchor every optional step of the path:
  `=(securityContext)`, and under it `=(privileged): false`.

  You need it more often than you would think. The API server drops `hostNetwork: false` before Kyverno
  sees the Pod, so a pattern with a plain `hostNetwork: false` fails every Pod.

  The negation anchor `X(field)` means “it must be absent”. Its value is never read, and by custom is
  `"null"`, in quotes. To forbid one value and not the field, write `=(field): "!value"`.
table:
- [The field is, "`field: a`", "`=(field): a`", "`X(field): \"null\"`"]
- ["`a`", "`pass`", "`pass`", "`fail`"]
- [something else, "`fail`", "`fail`", "`fail`"]
- [absent, "`fail`", "`pass`", "`pass`"]
scenario:
  common: {name: no-privilege, rule: not-privileged, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{=(securityContext): {privileged: false}}]}}}}
  requests:
  - do: CREATE Pod shop/web
    pod: {containers: [{name: app, image: "nginx:1.27", securityContext: {runAsNonRoot: true}}]}
    about: with a container that sets only `runAsNonRoot`
    want: fail denied
predict:
  ask: The container is not privileged. What is the rule's result?
  answer: "`fail`"
  wrong: ["`pass`", "`skip`", "`error`"]
task:
  goal: Deny a Pod if one of its `containers` is privileged, or if it sets `spec.nodeName`. Let every other Pod in.
  hints: ["`privileged` is optional too, so it needs an anchor of its own.", "Put `X(nodeName): \"null\"` beside `containers`."]
  requests:
  - {do: CREATE Pod shop/web, pod: {containers: [{name: app, image: "nginx:1.27", securityContext: {runAsNonRoot: true}}]}, about: with a container that sets only `runAsNonRoot`, want: allowed}
  - {do: CREATE Pod shop/api, about: with no `securityContext`, want: allowed}
  - {do: CREATE Pod shop/cart, pod: {containers: [{name: app, image: "nginx:1.27", securityContext: {privileged: false}}]}, about: "with `privileged: false`", want: allowed}
  - do: CREATE Pod shop/debug
    pod: {containers: [{name: app, image: "nginx:1.27"}, {name: tools, image: "busybox:1.36", securityContext: {privileged: true}}]}
    about: with a privileged second container
    want: denied
  - {do: CREATE Pod shop/pinned, pod: {nodeName: node-3, containers: [{name: app, image: "nginx:1.27"}]}, about: "with `nodeName: node-3`", want: denied}
  solution: {validate: {failureAction: Enforce, pattern: {spec: {X(nodeName): "null", containers: [{=(securityContext): {=(privileged): false}}]}}}}
questions:
- id: equality-absent
  ask: A Pod has no `initContainers`. What is this rule's result?
  show: true
  answer: "`pass`"
  wrong: ["`fail`", "`skip`", "`error`"]
  why: An absent field satisfies `=()`. Nothing under it is checked, and that is a `pass`, not a `skip`.
  scenario:
    common: {name: own-images, rule: init-images, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {pattern: {spec: {=(initContainers): [{image: "registry.example.com/*"}]}}}}
    requests: [{do: CREATE Pod shop/web, want: pass}]
- id: negation-ignores-value
  ask: Which Pods fail this pattern?
  show: true
  answer: All that set `runtimeClassName`, to anything.
  wrong: [Those whose runtime class is `kata`., Those that set a runtime class other than `kata`., All that leave `runtimeClassName` out.]
  why: "`X()` forbids the field, and its value is never read. To forbid only `kata`, write `=(runtimeClassName): \"!kata\"`."
  scenario:
    common: {name: runtimes, rule: no-kata, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {pattern: {spec: {X(runtimeClassName): kata}}}}
    requests:
    - {do: CREATE Pod shop/web, pod: {runtimeClassName: gvisor, containers: [{name: app, image: "nginx:1.27"}]}, want: fail}
    - {do: CREATE Pod shop/web, pod: {runtimeClassName: kata, containers: [{name: app, image: "nginx:1.27"}]}, want: fail}
    - {do: CREATE Pod shop/web, want: pass}
- id: plain-false
  ask: "A Pod's manifest says `hostPID: false`, and this rule is enforced in a cluster. What happens?"
  show: true
  answer: It is denied, since Kyverno is sent no `hostPID`.
  wrong: ["It is allowed, since the two values are equal.", "It is allowed, and the rule gives `skip`.", "It is denied, since `false` must be put in quotes."]
  why: "The API server drops this field when it is `false`, and a plain field is required. Write `=(hostPID): false`."
  scenario:
    common: {name: host-namespaces, rule: no-host-pid, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {failureAction: Enforce, pattern: {spec: {hostPID: false}}}}
    requests: [{do: CREATE Pod shop/web, pod: {hostPID: false, containers: [{name: app, image: "nginx:1.27"}]}, want: fail denied}]
