title: Restart the readers
topic: mutate-existing
level: hard
goal: "When the ConfigMap `settings` of a namespace is updated, the Deployments there that are labelled `reads: settings` must restart. Copy its `data.version` to the annotation `settings-version` of their Pod template. Change no other Deployment."
common: {name: restart-readers, rule: copy-version, match: {any: [{resources: {kinds: [ConfigMap], names: [settings], operations: [UPDATE]}}]}}
cluster: |
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: kyverno-update-deployments
    labels: {rbac.kyverno.io/aggregate-to-background-controller: "true"}
  rules: [{apiGroups: [apps], resources: [deployments], verbs: [get, list, update]}]
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop, labels: {reads: settings}}
  spec:
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "nginx:1.27"}]}}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: cache, namespace: shop}
  spec:
    selector: {matchLabels: {app: cache}}
    template: {metadata: {labels: {app: cache}}, spec: {containers: [{name: app, image: "redis:7.4"}]}}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ledger, namespace: billing, labels: {reads: settings}}
  spec:
    selector: {matchLabels: {app: ledger}}
    template: {metadata: {labels: {app: ledger}}, spec: {containers: [{name: app, image: "nginx:1.27"}]}}
start:
  mutate:
    targets: [{apiVersion: apps/v1, kind: Deployment}]
    patchStrategicMerge: {metadata: {annotations: {settings-version: "{{ request.object.data.version }}"}}}
hints:
- A target with only a kind is every Deployment of the cluster.
- "A target takes a `namespace`, which may be a variable, and a `selector` with `matchLabels`."
- Only a change under `spec.template` makes a Deployment replace its Pods.
moral: "`match` says when, and `targets` say what. Nothing carries over from one to the other."
requests:
- do: UPDATE ConfigMap shop/settings
  about: from version `v1` to `v2`
  content: {data: {version: v2}}
  oldContent: {data: {version: v1}}
  makes: {Deployment shop/web: {spec.template.metadata.annotations: {settings-version: v2}}}
  must: "Only the Deployment `shop/web` must change: its Pod template gets `settings-version: v2`."
- do: UPDATE ConfigMap billing/settings
  about: from version `v6` to `v7`
  content: {data: {version: v7}}
  oldContent: {data: {version: v6}}
  makes: {Deployment billing/ledger: {spec.template.metadata.annotations: {settings-version: v7}}}
  must: "Only the Deployment `billing/ledger` must change: its Pod template gets `settings-version: v7`."
- {do: UPDATE ConfigMap shop/rates, about: to version `v3`, content: {data: {version: v3}}, makes: {}, must: "No Deployment may change."}
solution:
  mutate:
    targets: [{apiVersion: apps/v1, kind: Deployment, namespace: "{{ request.namespace }}", selector: {matchLabels: {reads: settings}}}]
    patchStrategicMerge: {spec: {template: {metadata: {annotations: {settings-version: "{{ request.object.data.version }}"}}}}}
cheats:
- mutate:
    targets: [{apiVersion: apps/v1, kind: Deployment, namespace: shop, name: web}]
    patchStrategicMerge: {spec: {template: {metadata: {annotations: {settings-version: "{{ request.object.data.version }}"}}}}}
- mutate:
    targets: [{apiVersion: apps/v1, kind: Deployment, namespace: "{{ request.namespace }}", selector: {matchLabels: {reads: settings}}}]
    patchStrategicMerge: {metadata: {annotations: {settings-version: "{{ request.object.data.version }}"}}}
