need: "Copy each ConfigMap and LimitRange of `$tools1` that is labelled `$mark1: \"true\"` into every Namespace."
point: "`cloneList` copies each object that is in its `namespace`, is of one of its `kinds`, and fits its `selector`. With no selector, that is all of them."
forms: [made, made, choose]
words: {mark: [share, copy, starter], source: [proxy, ca-bundle, endpoints, log-format]}
common:
  name: starter-kit
  rule: copy-kit
  match: {any: [{resources: {kinds: [Namespace]}}]}
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: $source1, namespace: $tools1, labels: {$mark1: "true"}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: $source2, namespace: $tools1, labels: {$mark1: "false"}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: $source3, namespace: $tools2, labels: {$mark1: "true"}}
    ---
    apiVersion: v1
    kind: LimitRange
    metadata: {name: limits, namespace: $tools1, labels: {$mark1: "true"}}
    spec:
      limits: [{type: Pod, max: {cpu: "$count1"}}]
right:
  generate: {namespace: "{{ request.object.metadata.name }}", cloneList: {namespace: $tools1, kinds: [v1/ConfigMap, v1/LimitRange], selector: {matchLabels: {$mark1: "true"}}}}
mistakes:
- breaks: 0
  policy:
    generate: {namespace: "{{ request.object.metadata.name }}", cloneList: {namespace: $tools1, kinds: [v1/ConfigMap, v1/LimitRange]}}
- breaks: 0
  policy:
    generate: {namespace: "{{ request.object.metadata.name }}", cloneList: {namespace: $tools1, kinds: [v1/ConfigMap], selector: {matchLabels: {$mark1: "true"}}}}
- breaks: 1
  policy:
    generate: {namespace: "{{ request.object.metadata.name }}", cloneList: {namespace: $tools1, kinds: [v1/ConfigMap, v1/LimitRange], selector: {matchExpressions: [{key: $mark1, operator: Exists}]}}}
- breaks: 1
  policy:
    generate: {namespace: $tools1, cloneList: {namespace: "{{ request.object.metadata.name }}", kinds: [v1/ConfigMap, v1/LimitRange], selector: {matchLabels: {$mark1: "true"}}}}
requests:
- {do: CREATE Namespace $ns1, by: $user1, makes: {ConfigMap $ns1/$source1: {}, LimitRange $ns1/limits: {}}}
- {do: CREATE Namespace $ns2, by: $user2, labels: {$mark1: "false"}, makes: {ConfigMap $ns2/$source1: {}, LimitRange $ns2/limits: {}}}
- {do: DELETE Namespace $ns3, by: $user1, makes: {}}
- {do: CREATE Service $ns1/$app1, by: $user2, labels: {$mark1: "true"}, makes: {}}
