title: Strategic merge
competency: mutation
summary: "`patchStrategicMerge` is a piece of the object. Maps merge by key, and `containers`, `env` and `volumes` by `name`. A list with no merge key, such as `args`, is replaced."
text: |
  A mutate rule changes an object before it is stored. Its `patchStrategicMerge` is a piece of that
  object, written from the top, with only the fields to change. The rule gives `pass` if it changes
  something, and `skip` if there is nothing to change.

  Maps are merged key by key, and what the patch leaves out stays. A list is merged only if Kubernetes
  gives it a merge key. For `containers`, `env`, `volumes` and `imagePullSecrets`, that is `name`.
  The items that a patch names move to the front.

  Any other list, such as `args` or `tolerations`, is replaced as a whole. So is every list of a custom kind.

  `null` removes a field, with two catches. Kyverno refuses it as the value of a label or an annotation,
  and `kubectl apply` drops it from your policy. A JSON patch, which has its own lesson, is the safer way to remove.
table:
- [In the patch, Effect]
- ["`labels: {tier: edge}`", "Adds or overwrites `tier`, and keeps the other labels"]
- ["`data: {mode: null}`", "Removes `mode`"]
- ["`env: [{name: TZ, value: UTC}]`", "Merges into the item named `TZ`, or adds it"]
- ["`args: [--quiet]`", Replaces all the arguments]
- ["`$patch: replace`, as a key of a map or an item of a list", "Replaces that map or list, and does not merge"]
scenario:
  common: {name: json-logs, rule: log-as-json, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
  policy: {mutate: {patchStrategicMerge: {spec: {containers: [{name: app, args: [--log=json]}]}}}}
  requests:
  - do: CREATE Pod shop/web
    about: whose container `app` has the argument `--port=8080`
    pod: {containers: [{name: app, image: "nginx:1.27", args: [--port=8080]}]}
    has: {"spec.containers[].args": [[--log=json]]}
predict:
  ask: Which arguments does the container `app` run with?
  answer: "`--log=json` alone"
  wrong: ["`--port=8080` and `--log=json`", "`--port=8080` alone"]
task:
  goal: Leave the arguments alone. Give the container `app` the variable `LOG_FORMAT` with the value `json`, and keep its other variables.
  hints: ["`env` has a merge key, and `args` has none.", "Put `env: [{name: LOG_FORMAT, value: json}]` in place of `args`."]
  requests:
  - do: CREATE Pod shop/web
    about: whose container `app` has the argument `--port=8080`
    pod: {containers: [{name: app, image: "nginx:1.27", args: [--port=8080]}]}
    has: {"spec.containers[].args": [[--port=8080]], "spec.containers[0].env": [{name: LOG_FORMAT, value: json}]}
    must: "Must keep its argument, and get `LOG_FORMAT=json`."
  - do: CREATE Pod shop/api
    about: whose second container is `app`, with the variables `TZ` and `LOG_FORMAT=text`
    pod: {containers: [{name: proxy, image: "envoy:1.31"}, {name: app, image: "nginx:1.27", env: [{name: TZ, value: UTC}, {name: LOG_FORMAT, value: text}]}]}
    has: {"sort(spec.containers[].name)": [app, proxy], "sort(spec.containers[].env[].value)": [UTC, json]}
    must: "Only `app` must change: it keeps `TZ`, and `LOG_FORMAT` becomes `json`."
  solution: {mutate: {patchStrategicMerge: {spec: {containers: [{name: app, env: [{name: LOG_FORMAT, value: json}]}]}}}}
questions:
- id: merge-new-name
  ask: A Pod has one container, named `app`. What does this patch do to it?
  show: true
  answer: It adds a second container.
  wrong: [It replaces the container `app`., It changes the image of `app`., "Nothing, since no name fits."]
  why: Containers are merged by `name`. An item whose name is not in the list is added, which is how a sidecar is injected.
  scenario:
    common: {name: add-proxy, rule: add-proxy, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
    policy: {mutate: {patchStrategicMerge: {spec: {containers: [{name: proxy, image: "envoy:1.31"}]}}}}
    requests: [{do: CREATE Pod shop/web, has: {"sort(spec.containers[].image)": ["envoy:1.31", "nginx:1.27"]}}]
- id: merge-nothing-to-change
  ask: "A Service that already has the label `tier: edge` is created. What is this rule's result?"
  show: true
  answer: "`skip`"
  wrong: ["`pass`", "`fail`", "`error`"]
  why: A mutate rule passes only when it changes the object. The request is allowed either way.
  scenario:
    common: {name: set-tier, rule: set-tier, match: {any: [{resources: {kinds: [Service]}}]}}
    policy: {mutate: {patchStrategicMerge: {metadata: {labels: {tier: edge}}}}}
    requests: [{do: CREATE Service shop/web, labels: {tier: edge}, want: skip allowed}]
- id: merge-replaced-list
  ask: A strategic merge patch has one item in each of these lists. Which list loses the items that the object had?
  answer: "`tolerations`"
  wrong: ["`imagePullSecrets`", "`volumes`", "`initContainers`"]
  why: "`tolerations` has no merge key, so the patch's list takes its place. The other three are merged by `name`."
  scenario:
    common: {name: add-items, rule: add-items, match: {any: [{resources: {kinds: [Deployment]}}]}}
    policy:
      mutate:
        patchStrategicMerge:
          spec:
            template:
              spec:
                tolerations: [{key: added, operator: Exists}]
                imagePullSecrets: [{name: added}]
                volumes: [{name: added, configMap: {name: added}}]
                initContainers: [{name: added, image: "busybox:1.37"}]
    requests:
    - do: CREATE Deployment shop/web
      about: with an item named `own` in each of the four lists
      pod:
        tolerations: [{key: own, operator: Exists}]
        imagePullSecrets: [{name: own}]
        volumes: [{name: own, configMap: {name: own}}]
        initContainers: [{name: own, image: "busybox:1.37"}]
        containers: [{name: app, image: "nginx:1.27"}]
      has:
        spec.template.spec.tolerations[].key: [added]
        spec.template.spec.imagePullSecrets[].name: [added, own]
        spec.template.spec.volumes[].name: [added, own]
        spec.template.spec.initContainers[].name: [added, own]
