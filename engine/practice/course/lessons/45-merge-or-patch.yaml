title: Strategic merge or JSON patch?
competency: json-patches
summary: Merge for maps and lists with a `name`. Use a JSON patch to remove, or to append to a list with no merge key. An append runs again on every update, so guard it.
text: |
  A strategic merge says what the object should look like, so with fixed values it can run twice and do no harm. A JSON
  patch says what to do, and does it each time. A mutate rule also gets updates, whose object already holds
  the last change. So `add` at `/-` makes the list longer with every update.

  `operations: [CREATE]` is not a full cure. A copied manifest may have the item already, and the API server may call
  Kyverno twice for one request. Merge where you can. Where you must append, add a precondition that the item is absent:
  its name is `AnyNotIn` the names in the list. If the list may be missing, end the value with `|| ''`. A bare `|| []` gives `null` there.

  A rule cannot have both `patchStrategicMerge` and `patchesJson6902`. A JSON patch in any rule turns autogen off for the whole policy.
table:
- [To, Use]
- [Set a field or a label, "Either. Only a merge has `+()`"]
- ["Change an item of `containers` or `env`", "A merge, which finds it by `name` wherever it stands"]
- ["Add to `tolerations` or `args`", "A JSON patch, since a merge would replace the list"]
- [Remove a label or an argument, A JSON patch]
- [Have a Pod rule cover Deployments too, A merge]
scenario:
  common: {name: set-time-zone, rule: add-tz, match: {any: [{resources: {kinds: [Deployment]}}]}}
  policy:
    mutate:
      patchesJson6902: |-
        - op: add
          path: /spec/template/spec/containers/0/env/-
          value: {name: TZ, value: UTC}
  requests:
  - do: UPDATE Deployment shop/web
    about: whose container got `TZ=UTC` when it was created
    labels: {release: "2"}
    oldLabels: {release: "1"}
    pod: {containers: [{name: app, image: "nginx:1.27", env: [{name: TZ, value: UTC}]}]}
    has: {"spec.template.spec.containers[0].env[].name": [TZ, TZ]}
predict:
  ask: The update changes only a label. What happens?
  answer: The container gets a second `TZ`.
  wrong: ["The rule is skipped, since `TZ` is there.", The rule does not match an update., The update is denied.]
task:
  goal: The container `app` of a Deployment must end up with `TZ=UTC` exactly once, wherever it stands in the list. Keep its other variables, and leave other containers alone.
  hints:
  - "`containers` and `env` are both merged by `name`."
  - "Write a `patchStrategicMerge` that goes down through `spec`, `template` and `spec` to `containers: [{name: app, env: […]}]`."
  requests:
  - do: UPDATE Deployment shop/web
    about: whose container has `TZ=UTC`
    pod: {containers: [{name: app, image: "nginx:1.27", env: [{name: TZ, value: UTC}]}]}
    has: {"spec.template.spec.containers[0].env": [{name: TZ, value: UTC}]}
    must: "Must still have `TZ=UTC`, once."
  - do: CREATE Deployment shop/api
    about: whose second container is `app`, with the variable `MODE=fast`
    pod: {containers: [{name: proxy, image: "envoy:1.31"}, {name: app, image: "nginx:1.27", env: [{name: MODE, value: fast}]}]}
    has: {"sort(spec.template.spec.containers[?name=='app'].env[].value)": [UTC, fast], "spec.template.spec.containers[?env].name": [app]}
    must: "Only `app` must change: it keeps `MODE`, and gets `TZ=UTC`."
  - do: UPDATE Deployment shop/cart
    about: whose container has `TZ=CET`
    pod: {containers: [{name: app, image: "nginx:1.27", env: [{name: TZ, value: CET}]}]}
    has: {"spec.template.spec.containers[0].env": [{name: TZ, value: UTC}]}
    must: "Must have `TZ=UTC` in place of `TZ=CET`."
  solution: {mutate: {patchStrategicMerge: {spec: {template: {spec: {containers: [{name: app, env: [{name: TZ, value: UTC}]}]}}}}}}
questions:
- id: patch-stops-autogen
  ask: This rule matches only the kind `Pod`. A Deployment is created. What gets the label?
  show: true
  answer: Its Pods, as each one is created.
  wrong: ["Its Pod template, and so its Pods.", The Deployment's own metadata., "Nothing, not even its Pods."]
  why: A JSON patch turns autogen off, so no rule is made for the Deployment. Its Pods are requests of their own, and the rule matches those.
  scenario:
    common: {name: mark-pods, rule: add-label, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy:
      mutate:
        patchesJson6902: |-
          - op: add
            path: /metadata/labels/managed
            value: "true"
    requests:
    - {do: CREATE Deployment shop/web, want: spared, has: {spec.template.metadata.labels.managed: null}}
    - {do: CREATE Pod shop/web-6d4b9-x7k2p, by: kube-system/replicaset-controller, has: {metadata.labels.managed: "true"}}
- id: patch-needed-for
  ask: Which of these calls for a JSON patch, since a fixed strategic merge cannot do it?
  answer: Adding a toleration beside those that a Pod has.
  wrong: [Adding a container beside those that a Pod has., Adding a label only if a Pod lacks it., Setting one field in every container.]
  why: "`tolerations` has no merge key, so a merge replaces the list. Containers are merged by name, and anchors do the other two."
  scenario:
    common: {name: tolerate-spot, rule: add-toleration, match: {any: [{resources: {kinds: [Deployment]}}]}}
    policy: {mutate: {patchStrategicMerge: {spec: {template: {spec: {tolerations: [{key: spot, operator: Exists}]}}}}}}
    requests:
    - do: CREATE Deployment shop/web
      about: that tolerates `gpu`
      pod: {tolerations: [{key: gpu, operator: Exists}], containers: [{name: app, image: "nginx:1.27"}]}
      has: {"spec.template.spec.tolerations[].key": [spot]}
- id: both-patches-in-one-rule
  ask: One mutate rule has both `patchStrategicMerge` and `patchesJson6902`. What happens?
  answer: The policy is refused when it is applied.
  wrong: [The merge is applied first., The JSON patch is applied first., They run in the order written.]
  why: A rule has one of `patchStrategicMerge`, `patchesJson6902` and `foreach`. Write two rules, which run from top to bottom.
  scenario:
    common: {name: tidy-labels, rule: swap-labels, match: {any: [{resources: {kinds: [Service]}}]}}
    policy:
      mutate:
        patchStrategicMerge: {metadata: {labels: {tier: edge}}}
        patchesJson6902: |-
          - op: remove
            path: /metadata/labels/legacy
    requests: [{do: CREATE Service shop/web, want: invalid-policy}]
