title: Nobody gets in
topic: equality-anchor
level: medium
goal: This rule denies every Pod. It should deny only one that uses the host's network, has a `hostPath` volume, or has a privileged container or init container.
common: {name: stay-off-the-host, rule: no-host-access, match: {any: [{resources: {kinds: [Pod]}}]}}
start:
  validate:
    failureAction: Enforce
    pattern: {spec: {hostNetwork: false, volumes: [{hostPath: "!*"}], containers: [{securityContext: {privileged: false}}]}}
hints: ["A plain field is required. Which of these may a good Pod leave out?", "`=()` makes one level optional, and `X()` forbids a field.", "`initContainers` is a list of its own, and optional."]
moral: A pattern that forbids is made of anchors, with `=()` on every step that may be absent.
requests:
- {do: CREATE Pod shop/web, about: which sets nothing, want: allowed}
- do: CREATE Pod shop/api
  pod:
    initContainers: [{name: setup, image: "busybox:1.36"}, {name: migrate, image: "migrate:4.18", securityContext: {runAsUser: 1000}}]
    containers: [{name: app, image: "nginx:1.27", securityContext: {runAsUser: 1000}}, {name: logs, image: "busybox:1.36", securityContext: {privileged: false}}]
    volumes: [{name: scratch, emptyDir: {}}]
  about: "with an `emptyDir`, init containers, and containers that set `runAsUser` or `privileged: false`"
  want: allowed
- {do: CREATE Pod shop/quiet, pod: {automountServiceAccountToken: false, containers: [{name: app, image: "nginx:1.27"}]}, about: "with no volume, not even a token's", want: allowed}
- {do: CREATE Pod shop/edge, pod: {hostNetwork: true, containers: [{name: app, image: "nginx:1.27"}]}, about: on the host's network, want: denied}
- {do: CREATE Pod shop/reader, pod: {containers: [{name: app, image: "nginx:1.27"}], volumes: [{name: scratch, emptyDir: {}}, {name: node, hostPath: {path: /etc}}]}, about: with an `emptyDir` and a `hostPath` volume, want: denied}
- {do: CREATE Pod shop/debug, pod: {containers: [{name: app, image: "nginx:1.27", securityContext: {privileged: true}}]}, about: with a privileged container, want: denied}
- do: CREATE Pod shop/tuned
  pod: {initContainers: [{name: tune, image: "busybox:1.36", securityContext: {privileged: true}}], containers: [{name: app, image: "nginx:1.27"}]}
  about: with a privileged init container
  want: denied
solution:
  validate:
    failureAction: Enforce
    pattern:
      spec:
        =(hostNetwork): false
        =(volumes): [{X(hostPath): "null"}]
        =(initContainers): [{=(securityContext): {=(privileged): false}}]
        containers: [{=(securityContext): {=(privileged): false}}]
cheats:
- validate:
    failureAction: Enforce
    pattern: {spec: {=(hostNetwork): false, =(volumes): [{X(hostPath): "null"}], X(initContainers): "null", containers: [{=(securityContext): {=(privileged): false}}]}}
- validate:
    failureAction: Enforce
    pattern:
      spec:
        =(hostNetwork): false
        =(volumes): [{X(hostPath): "null"}]
        =(initContainers): [{=(securityContext): {X(privileged): "null"}}]
        containers: [{=(securityContext): {X(privileged): "null"}}]
