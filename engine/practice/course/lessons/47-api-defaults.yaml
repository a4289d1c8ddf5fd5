title: What the API server fills in
competency: admission
summary: Kyverno gets the object with its defaults filled in. On such a field `+()` never adds, and a check that it is present never fails. Test the value instead.
text: |
  Kyverno never sees your manifest. The API server first fills in defaults, and runs its built-in
  admission plugins. A value that was filled in then looks just like one that you wrote.

  So on such a field, `+()` never adds anything, and `"?*"` never fails. Overwrite the field, or test its value:
  `serviceAccountName: "!default"`.

  The last four rows hold for a Pod, and not for a controller's Pod template. Kyverno's CLI fills in none
  of this, so a policy can pass its tests and still do nothing in a cluster.
table:
- [Left out, What a rule sees]
- ["A container's `imagePullPolicy`", "`Always` for `:latest`, or with neither tag nor digest. Otherwise `IfNotPresent`"]
- ["A Deployment's `replicas`", "`1`"]
- ["A Service's `type`", "`ClusterIP`"]
- ["A Pod's `serviceAccountName`", "`default`"]
- ["A Pod's `volumes`", "A `projected` volume with the account's token, unless `automountServiceAccountToken` is `false`"]
- ["A Pod's `tolerations`", "Two, for nodes that are not ready or unreachable"]
- ["A Pod's `requests`, where it has `limits`", The same as the limits]
scenario:
  common: {name: always-pull, rule: set-pull-policy, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
  policy: {mutate: {patchStrategicMerge: {spec: {containers: [{(name): "*", +(imagePullPolicy): Always}]}}}}
  requests:
  - {do: CREATE Pod shop/web, image: "nginx:1.27", want: skip, has: {"spec.containers[0].imagePullPolicy": IfNotPresent}}
predict:
  ask: The manifest has no `imagePullPolicy`. Which does the stored Pod have?
  answer: "`IfNotPresent`"
  wrong: ["`Always`", None at all]
task:
  goal: "Make every container of a new Pod have `imagePullPolicy: Always`."
  hints: [The field is never absent when Kyverno looks., "Remove the `+()`."]
  requests:
  - {do: CREATE Pod shop/web, image: "nginx:1.27", has: {"spec.containers[].imagePullPolicy": [Always]}, must: "Its container must have `Always`."}
  - do: CREATE Pod shop/api
    about: "with two containers, of which the second has `imagePullPolicy: Never`"
    pod: {containers: [{name: api, image: "nginx:1.27"}, {name: proxy, image: "envoy:1.31", imagePullPolicy: Never}]}
    has: {"spec.containers[].imagePullPolicy": [Always, Always]}
    must: "Both containers must have `Always`."
  solution: {mutate: {patchStrategicMerge: {spec: {containers: [{(name): "*", imagePullPolicy: Always}]}}}}
questions:
- id: required-account
  ask: A Pod is created from a manifest with no `serviceAccountName`. What does this rule give?
  show: true
  answer: "`pass`"
  wrong: ["`fail`", "`skip`", "`error`"]
  why: The API server has set the field to `default` already. To make people choose an account, ask for `"!default"`.
  scenario:
    common: {name: require-account, rule: check-account, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
    policy: {validate: {failureAction: Enforce, message: Name a ServiceAccount., pattern: {spec: {serviceAccountName: "?*"}}}}
    requests: [{do: CREATE Pod shop/web, want: pass allowed, has: {spec.serviceAccountName: default}}]
- id: token-volume
  ask: This rule allows only ConfigMap volumes. A Pod is created from a manifest with no volumes. Why is it denied?
  show: true
  answer: It has been given a token volume.
  wrong: ["`=()` needs its field to be present.", An empty list fits no pattern., Every image counts as a volume.]
  why: The ServiceAccount plugin adds a `projected` volume before any webhook is called. A rule on volume types must allow for it.
  scenario:
    common: {name: config-volumes, rule: check-volumes, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
    policy: {validate: {failureAction: Enforce, message: Mount only ConfigMaps., pattern: {spec: {=(volumes): [{configMap: {name: "?*"}}]}}}}
    requests:
    - {do: CREATE Pod shop/web, want: denied}
    - do: CREATE Pod shop/api
      about: "with `automountServiceAccountToken: false`"
      pod: {automountServiceAccountToken: false, containers: [{name: app, image: "nginx:1.27"}]}
      want: allowed
- id: add-anchor-that-works
  ask: A Pod's manifest leaves all four of these out. On which does `+()` add its value in a cluster?
  answer: "`automountServiceAccountToken`"
  wrong: ["`serviceAccountName`", "`tolerations`", "`restartPolicy`"]
  why: The API server leaves that field unset. It fills in the other three before Kyverno is called.
  scenario:
    common: {name: pod-defaults, rule: add-defaults, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
    policy:
      mutate:
        patchStrategicMerge:
          spec: {+(automountServiceAccountToken): true, +(serviceAccountName): apps, +(tolerations): [{key: spot, operator: Exists}], +(restartPolicy): Never}
    requests:
    - do: CREATE Pod shop/web
      has: {spec.automountServiceAccountToken: true, spec.serviceAccountName: default, "spec.tolerations[?key=='spot']": [], spec.restartPolicy: Always}
