need: "When a Service is created, label the ConfigMap `$map1` of the same namespace `stale: \"true\"`. Change nothing else."
point: "`targets` alone say what is patched, and what they leave out fits everything. Without `targets`, the patch goes to the request's own object, and nothing happens afterwards."
forms: [made, choose]
look: [metadata.labels]
words: {map: [inventory, routes, endpoints, directory]}
common:
  name: mark-stale
  rule: mark-config
  match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}
  cluster: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: $map1, namespace: $ns1}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: $map2, namespace: $ns1}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: $map1, namespace: $ns2}}
right:
  mutate:
    targets: [{apiVersion: v1, kind: ConfigMap, namespace: "{{ request.namespace }}", name: $map1}]
    patchStrategicMerge: {metadata: {labels: {stale: "true"}}}
mistakes:
- policy:
    mutate:
      targets: [{apiVersion: v1, kind: ConfigMap, name: $map1}]
      patchStrategicMerge: {metadata: {labels: {stale: "true"}}}
- policy:
    mutate:
      targets: [{apiVersion: v1, kind: ConfigMap, namespace: "{{ request.namespace }}"}]
      patchStrategicMerge: {metadata: {labels: {stale: "true"}}}
- breaks: 1
  policy:
    mutate:
      targets: [{apiVersion: v1, kind: ConfigMap, namespace: $ns1, name: $map1}]
      patchStrategicMerge: {metadata: {labels: {stale: "true"}}}
- policy: {mutate: {patchStrategicMerge: {metadata: {labels: {stale: "true"}}}}}
requests:
- {do: CREATE Service $ns1/$app1, makes: {ConfigMap $ns1/$map1: {metadata.labels.stale: "true"}}}
- {do: CREATE Service $ns2/$app2, makes: {ConfigMap $ns2/$map1: {metadata.labels.stale: "true"}}}
- {do: CREATE Service $ns1/$app3, by: $tools1/$robot1, makes: {ConfigMap $ns1/$map1: {metadata.labels.stale: "true"}}}
- {do: UPDATE Service $ns1/$app1, makes: {}}
